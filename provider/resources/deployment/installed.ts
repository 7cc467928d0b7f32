import {
  CLAIM,
  type Claim,
  FAILOVER,
  fingerprint,
  holdsSystem,
  isAbandoned,
  isHalfUndeployed,
  isIn,
  isOverwritten,
  isUnderWay,
  type Node,
  nodeWith,
  type ProvisionState,
  readClaim,
  runningRescue,
  UNDEPLOY,
} from "../../../lib/ironic/model";
import { Connection } from "../../connection";
import { perConnection } from "../../per-connection";
import type { PrivateState } from "../../plugin";
import { owesResume } from "../shared/drained";
import { type DeploymentMemory, recallDeployment } from "./memory";
import type { DeploymentState } from "./schema";

/** A deployment that exists, as far as a plan knows it. */
export interface Installed {
  state: DeploymentState;
  memory: Partial<DeploymentMemory>;
  /** As it was last seen. */
  node: Node;
}

export function installedOf(state: DeploymentState, memory: Partial<DeploymentMemory>): Installed {
  return { state, memory, node: memory.node?.uuid ? nodeWith(memory.node) : unseenNode(state, memory) };
}

export function recallInstalled(state: DeploymentState, privateState: PrivateState): Installed {
  return installedOf(state, recallDeployment(privateState));
}

/** What earlier releases kept in place of the node's records. */
type EarlierMemory = Partial<{
  unfinished: { started: boolean; fingerprint?: string; first?: boolean };
  rescue: { revision: number | null; started: boolean };
  abandoned: boolean;
  fingerprint: string;
  nodeName: string | null;
}>;

/** The node by the state's account, for a review, a tainted deployment, and one that this release has yet to refresh. */
function unseenNode(state: DeploymentState, memory: Partial<DeploymentMemory> & EarlierMemory): Node {
  const {
    claim: id,
    mark,
    unfinished,
    rescue = state.rescue && { revision: state.rescue.password_wo_version, started: true },
  } = memory;
  const [provision_state, stamp] = [(state.provision_state || "active") as ProvisionState, mark?.stamp ?? null];
  const since = ({ started }: { started: boolean }) => (started ? "earlier" : stamp);
  const node = nodeWith({
    protected: state.protected ?? false,
    ...memory.node,
    ...{ uuid: state.id, name: memory.nodeName ?? null, provision_state, provision_updated_at: stamp },
    extra: FAILOVER.entry(memory.abandoned ? { phase: "abandoned", allocation: "", since: stamp } : undefined),
  });
  if (id === undefined || mark) return node;
  // A deployment stays in the state without a system only while its undeploy is unfinished.
  if (!holdsSystem(node)) {
    const extra = UNDEPLOY.entry({ phase: "undeploying", id });
    return { ...node, extra, instance_uuid: null, last_error: state.last_error };
  }
  const ready = { phase: "ready", fingerprint: memory.fingerprint } as const;
  const change = unfinished?.first ? undefined : "rebuild";
  const claim: Claim = unfinished
    ? { id, keys: [], phase: "deploying", fingerprint: unfinished.fingerprint, since: since(unfinished), change }
    : { id, keys: [], ...ready, rescue: rescue ? { ...rescue, since: since(rescue) } : undefined };
  return { ...node, instance_info: CLAIM.entry(claim) };
}

/** The claim of the deployment's first installation, while that is unfinished. */
export function firstAttemptOn(node: Node): Claim | undefined {
  const claim = readClaim(node);
  return claim?.phase === "deploying" && !claim.change ? claim : undefined;
}

/** Whether a run of ours began something and did not see it through, so that even an unchanged deployment needs an apply. */
export function needsFinishing({ state, memory, node }: Installed): boolean {
  const isBetween = isUnderWay(node, "rescue") && !runningRescue(node);
  const isOwed = isUnderWay(node, "installation", "undeploy") || isBetween || Boolean(memory.stray ?? memory.lost);
  return isOwed || owesResume("deployment", state.drain, node);
}

/** Whether destroying the deployment leaves the node as it is. An undeploy that has begun is seen through regardless. */
export function isKept({ state, node }: Installed): boolean {
  return isAbandoned(node) || (state.on_destroy === "keep" && !isHalfUndeployed(node));
}

/** Whether its system has failed or is unfinished, so that no change can lose anything. */
export function holdsNothing({ node }: Installed): boolean {
  return isIn(node, "deploy failed", "error") || isHalfUndeployed(node) || isOverwritten(node);
}

/** The ID of the claim that the deployment gets on the node it moves to. A run that was stopped has used the same. */
export function claimAfterMove({ state, memory }: Installed, target: string): string {
  return fingerprint([memory.claim ?? null, state.id, target]);
}

/** The stray, as a deployment of its own that is to be destroyed. */
export function strayOf({ state, memory: { stray } }: Installed): Installed | undefined {
  return (
    stray &&
    installedOf({ ...state, id: stray.id, protected: null, rescue: null, on_destroy: "undeploy" }, stray.memory)
  );
}

/** The deployments that this run has refreshed or planned, by their nodes' UUIDs and names. */
export const installedSystems = perConnection(() => new Map<string, Installed>());

export function noteInstalled(connection: Connection, installed: Installed): void {
  for (const ident of [installed.state.id, installed.node.name])
    if (ident) installedSystems(connection).set(ident, installed);
}
