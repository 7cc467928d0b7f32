import { nodeLabel } from "../../../../lib/ironic/model";
import { type Effect, type Preview, uncertain } from "../../../../lib/ironic/planner";
import { showPreview, UNKNOWN_PREVIEW, warnOfEffects, warnOfRefusal } from "../../../common";
import { DiagnosticError, type Diagnostics, unknown } from "../../../plugin";
import { knownNodes } from "../../shared/known-nodes";
import { takesNewImage } from "../change";
import { imageFault } from "../image";
import { holdsNothing, type Installed, isKept, strayOf } from "../installed";
import type { DeploymentDraftState, DeploymentPlanArgs } from "../schema";
import { checkBeforeErasing } from "./checks";
import { hasMovedTo, lookUpTarget, mayBeUnprovided } from "./creation";
import { hasUnknownEffects, previewCreation, previewUndeploy } from "./preview";
import { announceReplacement } from "./replacement";

// A new node for a deployment is an update: the new node is installed first, and the old one undeployed last.

/** Whether the system may be given up for one on another node. */
export function mayMove(installed: Installed, planned: DeploymentDraftState): boolean {
  return takesNewImage(planned) || isKept(installed) || holdsNothing(installed);
}

/** `isCertain` is false for a node that is not known yet, and may turn out to be the same. */
export async function planMove(args: DeploymentPlanArgs, old: Installed, isCertain: boolean) {
  const { planned, connection, replace } = args;
  if (!mayMove(old, planned)) throw unaskedMove(old);
  const undeploy = previewUndeploy(old);
  const label = nodeLabel(old.node);
  if (isCertain && undeploy.refusal?.obstacle === "protected")
    throw new DiagnosticError(`Node ${label} ${undeploy.refusal.reason}`, undeploy.refusal.advice, ["protected"]);

  // Terraform destroys a node or an allocation before it makes its successor, and the system cannot outlast that.
  if (planned.node_uuid === unknown && knownNodes(connection).isReplaced(old.node)) {
    replace.push(["node_uuid"]);
    announceReplacement(args, old);
    return { ...planned, provision_state: unknown } satisfies DeploymentDraftState;
  }

  const stray = strayOf(old);
  const target = await lookUpTarget(args, old);
  if (target?.uuid && !hasMovedTo(connection, old, target.uuid))
    await checkBeforeErasing(args, target.uuid, { reuses: false });
  const missing = await imageFault(args, planned, "look");
  if (missing) warnOfRefusal(args.diagnostics, label, missing, undeploy.effects);
  else warnOfMove(args, label, undeploy, isCertain);

  const steps = [
    ...(stray ? previewUndeploy(stray).effects.map(uncertain) : []),
    ...previewCreation(planned).effects,
    ...undeploy.effects,
  ];
  const isOpen = !isCertain || hasUnknownEffects(planned) || mayBeUnprovided(args, target);
  const shown = isOpen ? UNKNOWN_PREVIEW : showPreview({ effects: steps, refusal: undeploy.refusal });
  const ofNewNode = { id: unknown, provision_state: unknown } as const;
  return { ...planned, ...shown, ...ofNewNode, pending: isCertain ? [] : unknown } satisfies DeploymentDraftState;
}

function unaskedMove(old: Installed): DiagnosticError {
  return new DiagnosticError(
    `This change would erase the system on node ${nodeLabel(old.node)}`,
    "The deployment would get another node_uuid, and this node be undeployed, which may clean all of its disks.\n" +
      'Revert the change, or allow it with any on_change, such as on_change = "rebuild_for_image".',
    ["node_uuid"],
  );
}

function warnOfMove({ diagnostics }: DeploymentPlanArgs, label: string, undeploy: Preview, isCertain: boolean): void {
  if (isCertain && undeploy.refusal) return warnOfRefusal(diagnostics, label, undeploy.refusal);
  const cause = isCertain
    ? "Its deployment moves to another node. It is undeployed once that one is up."
    : "node_uuid is not known yet. If it turns out to be the same node, the system stays.";
  const effects = isCertain ? undeploy.effects : undeploy.effects.map(uncertain);
  warnOfEffects(diagnostics, label, effects, cause);
}

export function warnOfStray(diagnostics: Diagnostics, stray: Installed): Effect[] {
  const { effects } = previewUndeploy(stray);
  warnOfEffects(diagnostics, nodeLabel(stray.node), effects, "That undeploys what a move has left on it.");
  return effects;
}
