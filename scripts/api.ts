import { writeFileSync } from "node:fs";
import { apiReport } from "./api/report";
import { buildLibrary } from "./build/library";
import { projectRoot, runScript } from "./setup/project";

runScript(() => {
  buildLibrary();
  writeFileSync("api-report.txt", apiReport(projectRoot));
  console.log("Wrote api-report.txt. Read its diff: a line that changes may break users.");
});
