import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { exports } from "../../package.json";

/** /cdktn is a copy of /cdktf. */
const SUBPATHS = ["ironic", "raid", "redfish", "bios", "network", "inventory", "conformance", "cdktf"] as const;

/** What a built package promises: the names that each path exports, and every declaration of ours that they reach. */
export function apiReport(projectFolder: string): string {
  const scratch = mkdtempSync(join(projectFolder, "dist", "api-"));
  const entry = join(scratch, "index.d.ts");
  const imports = SUBPATHS.map((name) => `import * as ${name} from "../../${exports[`./${name}`].default}";`);
  writeFileSync(entry, [...imports, `export { ${SUBPATHS.join()} };`].join("\n"));
  const configObject = {
    projectFolder,
    mainEntryPointFilePath: entry,
    newlineKind: "lf" as const,
    compiler: { overrideTsconfig: { compilerOptions: { module: "node20", strict: true }, files: [entry] } },
    apiReport: { enabled: true, includeForgottenExports: true, reportFolder: scratch, reportTempFolder: scratch },
  };
  const packageJsonFullPath = join(projectFolder, "package.json");
  const config = ExtractorConfig.prepare({ configObject, packageJsonFullPath, configObjectFullPath: undefined });
  Extractor.invoke(config, { localBuild: true, messageCallback: (message) => (message.handled = true) });
  const report = readFileSync(config.reportFilePath, "utf8");
  rmSync(scratch, { recursive: true });
  return report.replace(/^ *\/\/ (@public|\(undocumented\)).*\n/gm, "");
}
