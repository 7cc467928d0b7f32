import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { projectRoot } from "../../scripts/setup/project";
import { clis, executable, until } from "../acceptance/support";
import { codeBlocks } from "../acceptance/support/code-blocks";
import { startCommand } from "../acceptance/support/command";
import { newestPython } from "../acceptance/support/shared";
import { newUser, runIn } from "../acceptance/support/user";

const blocks = codeBlocks(readFileSync(join(projectRoot, "docs/guides/tutorial.md"), "utf8"));
const blocksIn = (wanted) => blocks.flatMap(({ language, code }) => (language === wanted ? code : []));

test("after install, the tutorial's commands work as they are written, and print what it shows", async () => {
  const env = { PATH: [dirname(clis.tofu), "/usr/bin", "/bin"].join(delimiter), NEWEST_IRONIC_PYTHON: newestPython };
  const user = (await newUser({ provider: "", env })).write("", "provider.tf");
  const [firstTerminal, ...secondTerminal] = blocksIn("sh");
  const [path, up] = firstTerminal.split("\n");
  expect((await runIn(user, executable, "install")).stderr).toContain(`Run: ${path}`);

  const running = startCommand("sh", ["-ec", `${path}\nexec ${up}`], user.dir, user.env);
  await until(() => existsSync(join(user.dir, "ironic-up/env")), "up to be ready");
  // The reader answers the questions of the apply and the destroy.
  const script = `set -eo pipefail\nyes yes | {\n${secondTerminal.join("")}echo "All have run."\n} 2>&1`;
  const { stdout } = await runIn(user, "bash", "-c", script);
  await running.interrupt();

  expect(stdout).toContain("All have run.");
  for (const shown of blocksIn("text")) expect(stdout).toContain(shown);
  expect(stdout).toContain("6 destroyed");
  const upgrade = stdout.slice(stdout.indexOf("At most 3 machines erased"), stdout.indexOf("3 of 3 on v2.raw"));
  expect(upgrade).toContain("0 added, 3 changed, 0 destroyed");
});
