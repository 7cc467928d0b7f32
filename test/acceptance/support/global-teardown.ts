import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "../../../scripts/setup/project";
import { running } from "./global-setup";

export default async function tearDown() {
  const lab = running.sharedLab;
  if (!lab) return;
  // The log explains most failures, so it outlives the lab.
  mkdirSync(join(projectRoot, ".cache"), { recursive: true });
  copyFileSync(join(lab.folder, "ironic.log"), join(projectRoot, ".cache", "ironic.log"));
  await lab.stop();
}
