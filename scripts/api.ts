import { writeFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../package.json";
import { apiReport } from "./api/report";
import { buildLibrary } from "./build/library";

process.chdir(join(__dirname, ".."));
buildLibrary();
writeFileSync("api-report.txt", apiReport(process.cwd(), manifest.exports));
console.log("Wrote api-report.txt. Read its diff: whatever it holds is promised.");
