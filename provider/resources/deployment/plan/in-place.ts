import { imageUrlIn, instanceInfoOf, isHalfUndeployed, isOverwritten, nodeLabel } from "../../../../lib/ironic/model";
import { harmless, installs, type Preview } from "../../../../lib/ironic/planner";
import { matches, widenMasks } from "../../../../lib/json";
import {
  asText,
  atWorst,
  FINISH_DEPLOYING,
  replaceUnknowns,
  showPreview,
  surelyChanged,
  UNKNOWN_PREVIEW,
  UPDATE,
  warnOfEffects,
  warnOfRefusal,
} from "../../../common";
import { perConnection } from "../../../per-connection";
import { DiagnosticError, isKnown, sameJson, unknown } from "../../../plugin";
import { owesResume, RESUME } from "../../shared/drained";
import { RESTORE } from "../../shared/lost";
import { changeOf, differences, isUnasked, mayBeSameImage, takesNewImage, unaskedError, type Change } from "../change";
import { hasSameDigest, imageFault, plannedInstanceInfo } from "../image";
import { holdsNothing, needsFinishing, strayOf, type Installed } from "../installed";
import type { DeploymentDraftState, DeploymentPlanArgs, DeploymentState } from "../schema";
import { checkBeforeErasing } from "./checks";
import { occupy } from "./creation";
import { warnOfStray } from "./move";
import { previewUpdate, unknownSystemArguments } from "./preview";
import { FINISHES_UNDEPLOY } from "./replacement";

// The plan of an update that stays on its node.

export async function planInPlace(args: DeploymentPlanArgs, installed: Installed): Promise<DeploymentDraftState> {
  const { planned, connection } = args;
  const { state: prior, memory } = installed;
  occupy(connection, prior.id, nodeLabel(installed.node));
  const least = changeOf(installed, planned, { sameImage: mayBeSameImage(installed, planned) });
  const isSettled = least.causes.length === 0 && sameJson(least.pending, prior.pending ?? []);
  if (isSettled && !needsFinishing(installed) && sameJson(prior, planned)) return planned;

  const most = changeOf(installed, planned, { atWorst: true });
  await refuseIfUnasked(args, installed, least);
  warnIfTakenOnTrust(args, installed);
  const undecided = undecidedArguments(installed, planned);
  const result = await previewInPlace(args, installed, { least, most }, undecided);

  const decided = undecided.length === 0 && isKnown(planned.protected) && isKnown(planned.rescue);
  const promised = decided && (!isSettled || needsFinishing(installed) || surelyChanged(prior, planned));
  const effects = memory.lost ? [harmless(RESTORE), ...result.effects] : result.effects;
  const shown = showPreview({ ...result, effects }, leastStepOf(installed));
  const pending = undecided.length === 0 && sameJson(least.pending, most.pending) ? least.pending : unknown;
  return { ...planned, ...(promised ? shown : UNKNOWN_PREVIEW), pending, provision_state: unknown };
}

/** What an update is called that does nothing to the machine. */
function leastStepOf({ state, node }: Installed): string {
  if (isOverwritten(node)) return FINISH_DEPLOYING;
  return owesResume("deployment", state.drain, node) ? RESUME : UPDATE;
}

/** The arguments that decide whether the system is installed again, and that are not known yet. */
function undecidedArguments({ memory }: Installed, planned: DeploymentDraftState): string[] {
  const ofPolicy = (["on_change", "rollout"] as const).filter((name) => planned[name] === unknown);
  return memory.imported ? [] : [...unknownSystemArguments(planned), ...ofPolicy];
}

async function refuseIfUnasked(args: DeploymentPlanArgs, installed: Installed, least: Change): Promise<void> {
  const { planned, diagnostics } = args;
  if (isUnasked(least)) throw unaskedError(installed, least.causes);
  if (takesNewImage(planned) || !mayBeSameImage(installed, planned)) return;
  const isSame = await hasSameDigest(args, installed, planned);
  if (isSame === false) throw unaskedError(installed, changeOf(installed, planned).causes);
  if (isSame) return;
  const detail = "The apply reads the checksum files again, and stops unless they show the same digest.";
  diagnostics.warn(`Node ${nodeLabel(installed.node)} may have been given another image`, detail, ["image"]);
}

/** Previews an update, checks what it would install, and warns of it. */
async function previewInPlace(
  args: DeploymentPlanArgs,
  installed: Installed,
  { least, most }: Record<"least" | "most", Change>,
  undecided: string[],
): Promise<Preview> {
  const { planned, diagnostics } = args;
  const exact = previewUpdate(installed, planned, most);
  const isOpen = undecided.length > 0 || !isKnown(planned.rescue) || least.install !== most.install;
  const result = isOpen ? atWorst(exact) : exact;
  const label = nodeLabel(installed.node);
  const isInstalling = most.install !== "never" && (most.causes.length > 0 || exact.effects.some(installs));
  if (isInstalling) {
    const reuses = most.install === "reinstall" && !isHalfUndeployed(installed.node);
    await checkBeforeErasing(args, installed.state.id, { reuses, rebuilds: most.install === "rebuild" });
    warnIfUnprobed(args, installed);
  }
  // An image that is not there now is no error, because the same apply may publish it.
  const looks = isInstalling || !sameJson(planned.image, installed.state.image);
  const missing = looks ? await imageFault(args, planned, "look") : undefined;
  if (missing && !isInstalling) {
    const detail = `Its system is not touched, but the next installation needs that image.\n${missing.advice}`;
    diagnostics.warn(`Node ${label} ${missing.reason}`, detail, ["image"]);
  }
  if (result.refusal) warnOfRefusal(diagnostics, label, result.refusal);
  else if (missing && isInstalling) warnOfRefusal(diagnostics, label, missing, result.effects);
  else warnOfEffects(diagnostics, label, result.effects, causeOfInstallation(installed, least, most, undecided));

  const stray = strayOf(installed);
  return stray ? { ...result, effects: [...result.effects, ...warnOfStray(diagnostics, stray)] } : result;
}

/** The running systems without a probe that this plan installs again. */
const unprobed = perConnection(() => new Set<string>());

function warnIfUnprobed({ planned, connection, diagnostics }: DeploymentPlanArgs, installed: Installed): void {
  if (planned.ready || holdsNothing(installed) || unprobed(connection).add(installed.state.id).size !== 2) return;
  diagnostics.warn(
    "Nothing tells whether a system has come back",
    "Running systems go down a few at a time, but without a ready block the next one follows as soon as Ironic has " +
      "written an image. One that does not start would reach them all.",
  );
}

function causeOfInstallation({ node }: Installed, least: Change, most: Change, undecided: string[]): string {
  if (isHalfUndeployed(node)) return FINISHES_UNDEPLOY;
  if (undecided.length > 0) return `${undecided.join(", ")} is not known yet. If nothing changes, the system stays.`;
  if (least.install !== most.install) return "If the image at the new address has the same digest, the system stays.";
  return most.causes.length > 0 ? `The change to ${most.causes.join(", ")} needs a new installation.` : "";
}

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
      "If it is what the node runs already, destroy the deployment with -target, which leaves an imported system running. " +
      "Then import it with an import block.",
    ["image"],
  );
}
