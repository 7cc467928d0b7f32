import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runVisibly, SetupError } from "../../server/host";
import { projectRoot } from "./project";

export const defaultSource = "terraform.local/local/ironic";
export const builtExecutable = join(projectRoot, "dist", "terraform-provider-ironic");

export function buildProvider(): string {
  if (!runVisibly("npm", "--prefix", projectRoot, "run", "--silent", "build", "--", "--executable-only"))
    throw new SetupError("The build failed: see the errors above.");
  return builtExecutable;
}

/** An HCL string that holds exactly this text. */
export const hclString = (text: string) => JSON.stringify(text).replace(/[$%]\{/g, (start) => start[0] + start);

/**
 * Writes a CLI configuration that finds providers only on this machine, and returns the environment that selects it.
 * `overrides` maps source addresses to executables, which then need no `init`.
 */
export function writeCliConfig(file: string, mirror: string, overrides: Record<string, string>) {
  const lines = Object.entries(overrides).map(([source, path]) => `${hclString(source)} = ${hclString(dirname(path))}`);
  writeFileSync(
    file,
    `disable_checkpoint = true
provider_installation {
  dev_overrides {
    ${lines.join("\n    ")}
  }
  filesystem_mirror {
    path = ${hclString(mirror)}
  }
}
`,
  );
  return { TF_CLI_CONFIG_FILE: file, CHECKPOINT_DISABLE: "1" };
}
