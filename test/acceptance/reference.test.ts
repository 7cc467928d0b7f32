import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { examplesFolder } from "../../scripts/docs/pages";
import { workspace } from "./support";

const read = (path) => readFileSync(join(examplesFolder, path), "utf8");

test.concurrent.each([
  ["tofu", /^(resources|data-sources|functions)\/./],
  ["recent terraform", /\/./],
])("%s finds the reference examples formatted and valid", async (cli, supported) => {
  const w = workspace("", { cli });
  const [requirements] = read("provider.tf").split("\nprovider ");
  const examples = readdirSync(examplesFolder, { recursive: true }).filter((path) => supported.test(path));
  const modules = examples.flatMap((path, index) => {
    if (path.endsWith(".tfquery.hcl")) return (w.write(read(path), `${index}.tfquery.hcl`), []);
    w.write(requirements, `m${index}/versions.tf`).write(read(path), `m${index}/main.tf`);
    const inputs = [...read(path).matchAll(/^variable "(\w+)"/gm)].map(([, name]) => [name, "text"]);
    return [[`m${index}`, { source: `./m${index}`, ...Object.fromEntries(inputs) }]];
  });
  w.write(read("provider.tf"), "provider.tf").write(
    JSON.stringify({ module: Object.fromEntries(modules) }),
    "main.tf.json",
  );

  expect(modules.length).toBeGreaterThan(15);
  expect(await w.run(["fmt", "-check", "-diff", "-recursive"])).toMatchObject({ code: 0, stdout: "" });
  expect((await w.run(["get"])).code).toBe(0);
  const query = cli === "tofu" ? [] : ["-query"];
  expect(await w.run(["validate", "-json", ...query])).toMatchObject({ code: 0, diagnostics: [] });
});
