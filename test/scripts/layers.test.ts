import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { projectRoot } from "../../scripts/setup/project";

test("the linter refuses an import past a folder's index", () => {
  const folder = mkdtempSync(join(tmpdir(), "layers-"));
  const files = {
    "eslint.config.mjs": `import layers from ${JSON.stringify(join(projectRoot, "scripts/lint/layers.mjs"))};
      const rules = { "layers/through-index": "error" };
      export default [{ files: ["**/*.ts"], plugins: { layers }, rules }];`,
    "model/index.ts": 'export * from "./inner";',
    "model/inner.ts": "export const a = 1;",
    "good.ts": 'import { a } from "./model";',
    "past.ts": 'import { a } from "./model/inner";',
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const eslint = join(projectRoot, "node_modules/.bin/eslint");
  const { stdout } = spawnSync(eslint, ["--format=json"], { cwd: folder, encoding: "utf8" });
  rmSync(folder, { recursive: true });

  const found = JSON.parse(stdout).flatMap(({ messages }) => messages.map(({ message }) => message));
  expect(found).toEqual(["Import this from the index of model."]);
});
