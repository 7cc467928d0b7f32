import { imageUrlIn, instanceInfoOf, nodeLabel } from "../../../../lib/ironic/model";
import { matches, widenMasks } from "../../../../lib/json";
import { asText, replaceUnknowns } from "../../../common";
import { DiagnosticError } from "../../../plugin";
import { changeOf, differences } from "../change";
import { plannedInstanceInfo } from "../image";
import type { Installed } from "../installed";
import type { DeploymentDraftState, DeploymentPlanArgs, DeploymentState } from "../schema";

/** The first update after an import only records. After a migration that holds for the first-boot settings. */
export function warnIfTakenOnTrust({ planned, diagnostics }: DeploymentPlanArgs, installed: Installed): void {
  const { state, memory } = installed;
  if (!memory.imported && state.operations !== null) return;
  const { causes, install } = changeOf(installed, planned);
  const trusted = differences(installed, replaceUnknowns(planned, state)).filter((name) => !causes.includes(name));
  if (trusted.length === 0 || install !== "never") return;
  if (memory.importedEarlier && isAnotherImage(state, planned)) throw newImageAfterImport(installed);
  diagnostics.warn(
    `The system on node ${nodeLabel(installed.node)} is taken on trust`,
    `${memory.imported ? "An import" : "A migration"} never reinstalls, so ${trusted.join(", ")} is recorded as it is written, and is not applied.`,
  );
}

/** Whether the configuration names another image than Ironic showed at the import, as far as the two can be compared. */
function isAnotherImage(state: DeploymentState, planned: DeploymentDraftState): boolean {
  const [found, wanted] = [instanceInfoOf({ image: state.image }), plannedInstanceInfo(planned) ?? {}];
  const [foundUrl, wantedUrl] = [imageUrlIn(found), imageUrlIn(wanted)];
  if (!foundUrl || !wantedUrl) return false;
  if (!matches(wantedUrl, widenMasks(foundUrl, wantedUrl))) return true;
  // Ironic puts a checksum of its own on an image that it has converted to raw.
  const [before, after] = [asText(found.image_checksum) ?? "", asText(wanted.image_checksum) ?? ""];
  return found.image_disk_format !== "raw" && before.length === after.length && before !== after;
}

function newImageAfterImport(installed: Installed): DiagnosticError {
  return new DiagnosticError(
    `Node ${nodeLabel(installed.node)} was imported with another image`,
    "The first change after an import only records the configuration, so this image would not be installed.\n" +
      "To install it, first apply on_change with the image that the state has, and then change the image.\n" +
      "If it is what the node runs already, remove the deployment from the state, and import it " +
      "with an import block.",
    ["image"],
  );
}
