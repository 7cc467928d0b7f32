import { Report } from "../../../../lib/inventory/hosts";
import { writeBlocks } from "../../../../provider/cli/generate/hcl";
import { fromFiles } from "../../../../provider/cli/generate/inventories";
import { Variables } from "../../../../provider/cli/generate/variables";

/** What `generate` makes of these files. `hcl` has no alignment, so that tests can quote single lines. */
export function generate(files: string | Record<string, string>, { adopt = false } = {}) {
  const named = Object.entries(typeof files === "string" ? { input: files } : files);
  const [variables, report] = [new Variables(), new Report()];
  const inventories = named.map(([file, text]) => ({ file, text }));
  const { blocks, summary } = fromFiles(inventories, { adopt }, variables, report);
  const hcl = writeBlocks([...variables.usedIn(writeBlocks(blocks)), ...blocks]).replace(/ +=/g, " =");
  return { hcl, said: [...report.notes, ...summary].join("\n") };
}

export function refusal(files: string | Record<string, string>): string {
  try {
    generate(files);
  } catch (error) {
    return (error as Error).message;
  }
  throw new Error("The input was accepted.");
}
