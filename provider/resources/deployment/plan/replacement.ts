import { stringify } from "lossless-json";
import { getOrMake } from "../../../../lib/cache";
import { hasStarted, isHalfUndeployed, isIn, nodeLabel } from "../../../../lib/ironic/model";
import { canSpare, limitOf, type Preview } from "../../../../lib/ironic/planner";
import { FINISH_DEPLOYING, type ShownPreview, showPreview, warnOfEffects, warnOfRefusal } from "../../../common";
import { perConnection } from "../../../per-connection";
import { DiagnosticError } from "../../../plugin";
import { knownNodes } from "../../shared/known-nodes";
import { imageFault, plannedImage, plannedInstanceInfo } from "../image";
import { firstAttemptOn, holdsNothing, type Installed, isKept } from "../installed";
import { rememberDeployment, type Successor } from "../memory";
import { fingerprintOf } from "../request";
import type { DeploymentPlanArgs } from "../schema";
import { checkBeforeErasing } from "./checks";
import { hasUnknownEffects, previewCreation, previewUndeploy, withDeploymentStandIns } from "./preview";

// Terraform plans a replacement in two calls. The first has the prior state, and does not know of -replace. The second
// is that of a creation, with the old memory, and its warnings are dropped. A tainted deployment gets only the second,
// with its warnings and without the memory.

export const FINISHES_UNDEPLOY = "That finishes the undeploy that an earlier run began.";

/** In the first call, when the deployment's node or allocation is replaced. */
export function announceReplacement(args: DeploymentPlanArgs, installed: Installed): void {
  warnOfReplacement(args, installed, false, "Its node or its allocation is replaced, and so is the deployment.");
}

function refuseIfKept(installed: Installed): void {
  if (!isKept(installed)) return;
  throw new DiagnosticError(
    "A kept deployment cannot be replaced",
    'The old system would stay on the node, and the new one be refused. Apply on_destroy = "undeploy" first.',
    ["on_destroy"],
  );
}

/** The running systems that this plan replaces, by their rollout group. */
const replacedSystems = perConnection(() => new Map<string | undefined, Set<string>>());

/** Terraform may finish all of its destroys before it creates anything, so a destroy can wait for nothing. */
export async function checkReplacement(args: DeploymentPlanArgs, installed: Installed): Promise<void> {
  if (isKept(installed) || holdsNothing(installed)) return;
  const node = `Node ${nodeLabel(installed.node)}`;
  if (!plannedImage(args.planned)) {
    const detail = "The image is not known until the apply. First apply what it comes from, with -target.";
    throw new DiagnosticError(`${node} would be erased before its new image can be checked`, detail, ["image"]);
  }
  const fault = await imageFault(args, args.planned, "verify");
  if (fault) throw new DiagnosticError(`${node} ${fault.reason}`, `${fault.advice}\nIt was not touched.`, ["image"]);
  await refuseIfTooMany(args, installed);
}

async function refuseIfTooMany({ connection, signal }: DeploymentPlanArgs, installed: Installed): Promise<void> {
  const { id, rollout } = installed.state;
  const members = rollout && !connection.pending ? await connection.engine.groupOf(id, signal) : [];
  const replaced = getOrMake(replacedSystems(connection), rollout?.group, () => new Set()).add(id);
  const limit = Math.min(rollout?.max_unavailable ?? 1, limitOf(members.map(({ peer }) => peer)));
  if (canSpare(members, replaced, limit)) return;
  const down = members.filter(({ condition }) => condition !== "up").map(({ peer }) => nodeLabel(peer));
  const rule = rollout
    ? `The group "${rollout.group}" may have ${limit} unavailable, and has ${down.length} now${down.length > 0 ? `: ${down.join(", ")}` : ""}.`
    : "Without a rollout group, one apply replaces one running system.";
  const advice =
    "Replace them in separate applies, each with -target for its deployment, and those that are down first.";
  throw new DiagnosticError(
    `Node ${nodeLabel(installed.node)} would go down together with too many others`,
    `Terraform destroys all that it replaces at once. ${rule}\n${advice}`,
  );
}

/** What happens to the old system's node. */
export function previewReplacement({ planned }: DeploymentPlanArgs, installed: Installed, sameNode: boolean): Preview {
  const undeploy = previewUndeploy(installed, sameNode ? "any system" : undefined);
  if (!sameNode) return undeploy;
  const creation = previewCreation(planned);
  return { effects: [...undeploy.effects, ...creation.effects], refusal: undeploy.refusal };
}

function warnOfReplacement(args: DeploymentPlanArgs, installed: Installed, sameNode: boolean, cause: string): void {
  const { effects, refusal } = previewReplacement(args, installed, sameNode);
  const label = nodeLabel(installed.node);
  if (refusal) warnOfRefusal(args.diagnostics, label, refusal);
  else warnOfEffects(args.diagnostics, label, effects, cause);
}

/** In the second call of a replacement on the same node. */
export async function showReplacement(args: DeploymentPlanArgs, installed: Installed): Promise<ShownPreview> {
  refuseIfKept(installed);
  await checkBeforeErasing(args, installed.state.id, { reuses: !isHalfUndeployed(installed.node) });
  await checkReplacement(args, installed);
  const shown = showPreview(previewReplacement(args, installed, true));
  leaveSuccessor(args, installed, { shown });
  return shown;
}

/**
 * For a creation on a node where this workspace has a deployment: a tainted one, or one that gives way to this one.
 * Returns the preview if the new deployment carries on with an installation that the old one did not finish.
 */
export async function planSuccession(
  args: DeploymentPlanArgs,
  installed: Installed,
): Promise<ShownPreview | undefined> {
  const { planned, privateState, diagnostics } = args;
  // The destroy half of a tainted deployment gets no other memory than what this plan leaves.
  rememberDeployment(privateState, installed.memory);
  const label = nodeLabel(installed.node);
  if (await canResume(args, installed)) {
    const shown = showPreview({ effects: [], refusal: undefined }, FINISH_DEPLOYING);
    leaveSuccessor(args, installed, { shown, resumes: true });
    const detail =
      'It is tainted, but nothing is undeployed: the apply sees that installation through, as after "untaint".';
    diagnostics.warn(`The interrupted deployment on node ${label} is resumed`, detail);
    return shown;
  }

  // A kept installation that never finished is no system to keep, and the new one is written over it.
  const writesOver = isKept(installed) && firstAttemptOn(installed.node) !== undefined;
  if (!writesOver) refuseIfKept(installed);
  await checkBeforeErasing(args, installed.state.id, { reuses: false });
  await checkReplacement(args, installed);
  warnOfReplacement(args, installed, true, "The deployment that it has is tainted, or gives way to this one.");
  const shown = showPreview(previewCreation(planned));
  leaveSuccessor(args, installed, { shown, resumes: writesOver });
  return undefined;
}

async function canResume({ planned, connection }: DeploymentPlanArgs, { node }: Installed): Promise<boolean> {
  const claim = firstAttemptOn(node);
  if (!claim || !hasStarted(claim, node) || isIn(node, "deploy failed")) return false;
  if (fingerprintOf(node.uuid, withDeploymentStandIns(null, planned)) !== claim.fingerprint) return false;
  // A deployment under another address is destroyed by a plan of its own, which knows nothing of this one.
  return !(await knownNodes(connection).willBeUndeployed(node.uuid));
}

function leaveSuccessor(args: DeploymentPlanArgs, { state }: Installed, plan: Pick<Successor, "shown" | "resumes">) {
  const { planned, connection, privateState } = args;
  // The node is updated only after the undeploy, so until then Ironic would judge the new system by the old record.
  const info = knownNodes(connection).isChanging(state.id) ? undefined : plannedInstanceInfo(planned);
  const shown = hasUnknownEffects(planned) ? undefined : plan.shown;
  const successor = { ...plan, shown, node_uuid: planned.node_uuid as string, instanceInfo: info && stringify(info) };
  rememberDeployment(privateState, { successor });
}
