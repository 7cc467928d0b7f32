import { Report } from "../../../../lib/inventory/hosts";
import { fromFiles } from "../../../../provider/cli/generate/from-hosts";
import { writeBlocks } from "../../../../provider/cli/generate/hcl";
import type { FileOptions } from "../../../../provider/cli/generate/options";

type Files = string | Record<string, string>;

/** The options of `--image`. */
export const WITH_IMAGE = {
  system: {
    image: { url: "http://127.0.0.1/shared.img", checksum: "1".repeat(64) },
    sshKeys: ["ssh-ed25519 AAAA"],
    readyPort: 22,
  },
} satisfies FileOptions;

/** What `generate` makes of these files. `hcl` has no alignment, so that tests can quote single lines. */
export function generate(files: Files, options: FileOptions = {}) {
  const named = Object.entries(typeof files === "string" ? { input: files } : files);
  const report = new Report();
  const inventories = named.map(([file, text]) => ({ file, text }));
  const { variables, text, summary } = fromFiles(inventories, options, report);
  const hcl = [writeBlocks(variables), ...text].join("").replace(/ +=/g, " =");
  return { hcl, said: [...report.notes, ...summary].join("\n") };
}

export function refusal(files: Files, options: FileOptions = {}): string {
  try {
    generate(files, options);
  } catch (error) {
    return (error as Error).message;
  }
  throw new Error("The input was accepted.");
}
