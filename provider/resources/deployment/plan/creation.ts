import { isBeingLeft, readClaim } from "../../../../lib/ironic/model";
import { show } from "../../../../lib/problem";
import { findNode, showPreview, UNKNOWN_PREVIEW, warnOfEffects, type ShownPreview } from "../../../common";
import type { Connection } from "../../../connection";
import { perConnection } from "../../../per-connection";
import { DiagnosticError, unknown } from "../../../plugin";
import { unsavedIds } from "../../../unsaved-ids";
import { knownNodes, resolveNode, type KnownNode } from "../../shared/known-nodes";
import { ownerFoundOn } from "../../shared/memory";
import { renames } from "../../shared/renames";
import { spareDeadNodes } from "../failover";
import { imageFault } from "../image";
import { claimAfterMove, installedOf, installedSystems, isKept, type Installed } from "../installed";
import { memoryOfDeployment, recallDeployment, rememberDeployment, successors } from "../memory";
import { fingerprintOf } from "../request";
import type { DeploymentDraftState, DeploymentPlanArgs } from "../schema";
import { checkBeforeErasing, refuseIfUndeployable } from "./checks";
import { hasUnknownEffects, previewCreation, withDeploymentStandIns } from "./preview";
import { checkReplacement, planSuccession, previewReplacement, showReplacement } from "./replacement";

type DraftPreview = Pick<DeploymentDraftState, keyof ShownPreview>;

export async function planCreation(args: DeploymentPlanArgs): Promise<DeploymentDraftState> {
  const { planned } = args;
  const shown = await showCreation(args);
  return { ...planned, pending: [], ...(hasUnknownEffects(planned) ? UNKNOWN_PREVIEW : shown) };
}

async function showCreation(args: DeploymentPlanArgs): Promise<DraftPreview> {
  const { planned, connection, privateState } = args;
  const { replacing } = recallDeployment(privateState);
  if (planned.node_uuid === unknown) spareDeadNodes(args);
  const replaced = replacing && installedSystems(connection).get(replacing.id);
  if (replaced) return replacing.sameNode ? showReplacement(args, replaced) : showMove(args, replaced);
  await warnOfFirstImage(args);
  return planned.node_uuid === unknown ? showCreationOn(args, undefined) : showCreationOnNamed(args, planned.node_uuid);
}

async function showCreationOnNamed(args: DeploymentPlanArgs, ident: string): Promise<DraftPreview> {
  const { connection } = args;
  await renames(connection).creates({ type: "deployment", idents: [ident] });

  // The apply repeats the plan once the predecessor is gone.
  const promised = successors(connection).get(ident)?.shown;
  if (promised) return promised;
  const predecessor = installedSystems(connection).get(ident);
  const node = predecessor ? undefined : await lookUpTarget(args);
  occupy(connection, predecessor?.state.id ?? node?.uuid ?? ident, show(ident));
  if (predecessor) return (await planSuccession(args, predecessor)) ?? showCreationOn(args, undefined);

  if (node?.uuid) refuseIfUndeployable(args, node.uuid);
  const own = node?.uuid && node.deployed ? await ownSystemOn(args, node.uuid) : undefined;
  return own ? showPreview(previewReplacement(args, own, true)) : showCreationOn(args, node);
}

/** The nodes on which this plan has a deployment. */
const occupiedNodes = perConnection(() => new Set<string>());

export function occupy(connection: Connection, node: string, label: string): void {
  const nodes = occupiedNodes(connection);
  if (!nodes.has(node)) return void nodes.add(node);
  const detail = "A node runs one system. Give one of them another node_uuid, or remove it.";
  throw new DiagnosticError(`Two deployments are on node ${label}`, detail, ["node_uuid"]);
}

/** Ironic would find out only after it has booted the machine. Hosts share an image, and so one warning. */
async function warnOfFirstImage(args: DeploymentPlanArgs): Promise<void> {
  const missing = await imageFault(args, args.planned, "look");
  if (missing)
    args.diagnostics.warn("A new deployment will fail unless its image is mended", missing.advice, ["image"]);
}

/**
 * With `create_before_destroy`, the apply repeats the plan of a replacement while the old system is still there. An error
 * or another answer would leave that system deposed, to be destroyed by the next apply. So it is recognised here, and
 * only the creation itself is refused.
 */
async function ownSystemOn(args: DeploymentPlanArgs, uuid: string) {
  const node = await findNode(args, uuid);
  const claim = node && readClaim(node);
  if (!node || claim?.phase !== "ready" || unsavedIds.has(claim.id) || isBeingLeft(node)) return undefined;
  const known = withDeploymentStandIns(null, args.planned);
  if (claim.caller !== unsavedIds.caller() && claim.fingerprint !== fingerprintOf(uuid, known)) return undefined;
  const state = { ...known, id: uuid, provision_state: node.provision_state, on_destroy: "undeploy" as const };
  return installedOf(state, memoryOfDeployment(node, ownerFoundOn(node)));
}

/** In the second call of a replacement on another node. */
async function showMove(args: DeploymentPlanArgs, replaced: Installed): Promise<DraftPreview> {
  const node = await lookUpTarget(args);
  const shown = showCreationOn(args, node);
  if (isKept(replaced) || recallDeployment(args.privateState).sparing?.includes(replaced.state.id)) return shown;
  rememberDeployment(args.privateState, { isReplaced: true });
  if (node?.uuid) await checkBeforeErasing(args, node.uuid, { reuses: false });
  await checkReplacement(args, replaced);
  return shown;
}

/** Whether the deployment may first have to make its node available. */
export function mayBeUnprovided({ planned, connection }: DeploymentPlanArgs, node: KnownNode | undefined): boolean {
  return node ? node.unprovided : planned.node_uuid === unknown && knownNodes(connection).anyUnprovided;
}

function showCreationOn(args: DeploymentPlanArgs, node: KnownNode | undefined): DraftPreview {
  const { planned, diagnostics } = args;
  const { node_uuid } = planned;
  const unprovided = mayBeUnprovided(args, node);
  const result = previewCreation(planned, unprovided);
  if (!unprovided) return showPreview(result);

  // The same apply may still make the node available, and the plan that it repeats would then list less.
  const label = node_uuid === unknown ? "of this deployment" : show(node_uuid);
  const note = "An ironic_node_v1 without available = true is made available when it is deployed.";
  warnOfEffects(diagnostics, label, result.effects, note);
  return UNKNOWN_PREVIEW;
}

/** An installer plans before its Ironic has started, so a plan waits no longer than this for an answer. */
const LOOK_UP_MILLISECONDS = 3000;

/** Finds the node to deploy on, and warns if it runs a system. `moving` is the deployment that may have put it there. */
export async function lookUpTarget(args: DeploymentPlanArgs, moving?: Installed): Promise<KnownNode | undefined> {
  const { planned, connection, diagnostics } = args;
  if (planned.node_uuid === unknown) return undefined;
  const signal = AbortSignal.any([args.signal, AbortSignal.timeout(LOOK_UP_MILLISECONDS)]);
  const node = await resolveNode(connection, planned.node_uuid, signal).catch(() => undefined);
  const { uuid } = node ?? {};
  if (node?.deployed && uuid && !knownNodes(connection).undeployed.has(uuid) && !hasMovedTo(connection, moving, uuid)) {
    const detail = "The apply refuses to deploy over it, unless that system has been undeployed by then.";
    diagnostics.warn(`Node ${show(planned.node_uuid)} already runs a system`, detail, ["node_uuid"]);
  }
  return node;
}

/** Whether an earlier attempt at the deployment's move has begun on this node. */
export function hasMovedTo(connection: Connection, moving: Installed | undefined, uuid: string): boolean {
  const node = knownNodes(connection).asPlanned(uuid);
  if (!moving || !node) return false;
  return moving.memory.stray?.id === uuid || readClaim(node)?.id === claimAfterMove(moving, uuid);
}
