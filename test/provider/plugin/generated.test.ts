import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

test("the generated protocol code is what `npm run proto` writes", () => {
  const root = join(__dirname, "../../..");
  const scratch = mkdtempSync(join(tmpdir(), "proto-"));
  const filesUnder = (base) => {
    const folder = join(base, "provider/plugin/generated");
    return readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  };
  try {
    execFileSync("npm", ["run", "--silent", "proto", "--", "--output", scratch], { cwd: root });
    expect(filesUnder(root)).toEqual(filesUnder(scratch));
  } finally {
    rmSync(scratch, { recursive: true });
  }
});
