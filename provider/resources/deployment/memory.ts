import { randomUUID } from "node:crypto";
import {
  CLAIM,
  type Claim,
  type Digests,
  fingerprint as digestOf,
  hasStarted,
  holdsSystem,
  type HostNames,
  isAbandoned,
  isHalfUndeployed,
  isIn,
  isOverwritten,
  movedSince,
  type Node,
  nodeLabel,
  nodeWith,
  type ProvisionState,
  readClaim,
  runningRescue,
  UNDEPLOY,
} from "../../../lib/ironic/model";
import { claimedHints, type Owner } from "../../../lib/ironic/planner";
import { isObject, type JsonObject } from "../../../lib/json";
import type { ShownPreview } from "../../common";
import type { Connection } from "../../connection";
import { perConnection } from "../../per-connection";
import type { PrivateState } from "../../plugin";
import { type Drained, drainedOn, owesResume } from "../shared/drained";
import { memory, nodeFacts, type NodeFacts } from "../shared/memory";
import { memoryOfSystem, type SystemMemory } from "../shared/systems";
import type { DeploymentState } from "./schema";

export interface DeploymentMemory extends SystemMemory {
  /** No update has run since the import. The next one takes the configuration's word for what is installed. */
  imported: boolean;
  /** Another run of the CLI has refreshed it since the import, so the configuration may have moved on. */
  importedEarlier: boolean;
  /** `on_destroy` defaults to `keep`. */
  keeps: boolean;
  /** An installation that a run of ours began and did not see through. `first` says that it is the deployment's first. */
  unfinished: { started: boolean; fingerprint?: string | undefined; first?: boolean };
  /** An undeploy that a run of ours began and did not see through. */
  undeploying: boolean;
  /** A rescue of ours. `running` is false while it is being entered or left, and after either has failed. */
  rescue: { revision: number | null; started: boolean; running: boolean };
  /** Its allocation has moved to a spare in a run that did not get to move the deployment. */
  abandoned: boolean;
  /** An undeploy is on record, and was never begun. */
  announcedUndeploy: boolean | undefined;
  /** Who has drained its system and not resumed it, and whether that is up. */
  drained: Drained | undefined;
  /** What the system that runs is called, while the state has other names for the next one. */
  runsAs: HostNames | undefined;
  /** Of the system that a finished claim stands for. */
  fingerprint: string;
  /** What the system with this fingerprint was installed from. Without it, the state tells. */
  installedAs: Digests & { fingerprint?: string | undefined };
  /** What a move that failed has left on another node: the old system, or the attempt at the new one. */
  stray: { id: string; provision_state?: string; memory: Partial<DeploymentMemory> };
  /** Ironic has lost the record of its system. */
  lost: boolean;
  /** The hints that found its root disk, if they were ours to give. */
  rootDevice: JsonObject | undefined;
  /** It is a live ISO, and the provider's role may end it without a cleaning. */
  sparesDisks: boolean;
  nodeName: string | null;
  node: NodeFacts;
  /** Only from the first plan of a replacement to the second, which has no prior state. */
  replacing: { id: string; sameNode: boolean };
  /** Only from the plan of a replacement on another node to its destroy half, as are the nodes that it must not erase. */
  isReplaced: boolean;
  sparing: string[];
  /** Only from the plan of a replacement on the same node to its destroy half. */
  successor: Successor;
}

/** What a replacement's plans have left, and nothing else may find. */
export const NOT_BEING_REPLACED = {
  replacing: undefined,
  successor: undefined,
  isReplaced: undefined,
  sparing: undefined,
};

export interface Successor {
  node_uuid: string;
  /** Undefined if the plan could not promise one. */
  shown: ShownPreview | undefined;
  /** It carries on with the unfinished installation, which is therefore not undeployed. */
  resumes?: boolean;
  /** Its `instance_info` as JSON text, where the plan knows that and leaves the node as it is. */
  instanceInfo?: string | undefined;
}

export const { recall: recallDeployment, remember: rememberDeployment } = memory<DeploymentMemory>();

/** What to remember of a node on which the owner has a system, or has begun to install or remove one. */
export function memoryOfDeployment(node: Node, owner: Owner): Partial<DeploymentMemory> {
  const claim = readClaim(node);
  const finished = claim?.phase !== "deploying";
  const { root_device } = claimedHints(node) ?? {};
  return {
    ...memoryOfSystem(node, owner),
    unfinished: finished ? undefined : unfinishedOn(node, claim),
    undeploying: isHalfUndeployed(node) || undefined,
    rescue: rescueOn(node),
    abandoned: isAbandoned(node) || undefined,
    announcedUndeploy: (holdsSystem(node) && finished && UNDEPLOY.read(node) !== undefined) || undefined,
    drained: drainedOn(node),
    fingerprint: finished ? claim?.fingerprint : undefined,
    lost: undefined,
    // Those of an unfinished claim may be for a system that is never installed.
    ...(finished && {
      rootDevice: isObject(root_device) ? root_device : undefined,
    }),
    nodeName: node.name,
    node: nodeFacts(node),
  };
}

/** Remembers all that, and what the system was installed from if it is another than the one that was known. */
export function rememberSystem(privateState: PrivateState, node: Node, owner: Owner): void {
  const facts = memoryOfDeployment(node, owner);
  const { fingerprint } = facts;
  const digests = readClaim(node)?.digests;
  const isAnother =
    fingerprint !== undefined && fingerprint !== recallDeployment(privateState).installedAs?.fingerprint;
  rememberDeployment(privateState, {
    ...facts,
    ...(isAnother && { installedAs: digests && { ...digests, fingerprint } }),
  });
}

function unfinishedOn(node: Node, claim: Claim): DeploymentMemory["unfinished"] {
  const fingerprint = hasStarted(claim, node) ? claim.fingerprint : undefined;
  return { started: isOverwritten(node), fingerprint, first: claim.change === undefined };
}

function rescueOn(node: Node): DeploymentMemory["rescue"] | undefined {
  const rescue = readClaim(node)?.rescue;
  if (!rescue) return undefined;
  const { revision, since } = rescue;
  return { revision, started: movedSince(node, since), running: runningRescue(node) !== undefined };
}

/** Whether a run of ours began something and did not see it through, so that even an unchanged deployment needs an apply. */
export function needsFinishing({ state, memory }: Installed): boolean {
  const { unfinished, undeploying, announcedUndeploy, rescue, stray, lost, drained } = memory;
  const isOwed = [unfinished, undeploying, announcedUndeploy, stray, lost].some(Boolean);
  return isOwed || rescue?.running === false || owesResume("deployment", state.drain, drained);
}

/** The least that proves whose a system is, for the state. */
export function systemIdOf({ claim, witnessed, mark }: Partial<SystemMemory>): string | null {
  if (mark) return `@${mark.stamp ?? ""}`;
  return claim === undefined ? null : [claim, ...(witnessed ? [witnessed] : [])].join("@");
}

/**
 * What the state alone tells. The destroy half of a tainted deployment gets the memory that the plan of its successor
 * has left, which is none or another's unless that is on the same node. A review gets no memory at all.
 */
export function memoryInState({ system_id, provision_state, rescue }: DeploymentState): Partial<DeploymentMemory> {
  const [claim, stamp] = system_id?.split("@") ?? [];
  // A deployment stays in the state without a system only while its undeploy is unfinished.
  const undeploying = !holdsSystem({ provision_state: provision_state || "active" });
  const rescued = rescue ? { revision: rescue.password_wo_version, started: true, running: true } : undefined;
  if (claim) return { claim, witnessed: stamp, undeploying, rescue: rescued };
  const mark = stamp === undefined ? undefined : { stamp: stamp || null, info: "", instance: null, agent: null };
  return mark ? { claim: randomUUID(), mark } : {};
}

/** A deployment that exists, as far as a plan knows it. */
export interface Installed {
  state: DeploymentState;
  memory: Partial<DeploymentMemory>;
}

export function labelOfInstalled({ state, memory }: Installed): string {
  return nodeLabel({ name: memory.nodeName ?? null, uuid: state.id });
}

/** Whether destroying the deployment leaves the node as it is. An undeploy that has begun is seen through regardless. */
export function isKept({ state, memory }: Installed): boolean {
  return memory.abandoned === true || (state.on_destroy === "keep" && !memory.undeploying);
}

/** Whether its system has failed or is unfinished, so that no change can lose anything. */
export function holdsNothing({ state, memory }: Installed): boolean {
  const hasFailed = isIn({ provision_state: state.provision_state ?? "active" }, "deploy failed", "error");
  return hasFailed || memory.undeploying === true || memory.unfinished?.started === true;
}

/** The ID of the claim that the deployment gets on the node it moves to. A run that was stopped has used the same. */
export function claimAfterMove({ state, memory }: Installed, target: string): string {
  return digestOf([memory.claim ?? null, state.id, target]);
}

/** The stray, as a deployment of its own that is to be destroyed. */
export function strayOf({ state, memory: { stray } }: Installed): Installed | undefined {
  if (!stray) return undefined;
  const { id, provision_state = null, memory } = stray;
  return { state: { ...state, id, provision_state, protected: null, rescue: null, on_destroy: "undeploy" }, memory };
}

/** The node as the last refresh saw it, as far as the planner can tell the difference. */
export function nodeUnder({ state, memory }: Installed): Node {
  const { claim: id, mark, undeploying } = memory;
  const claimed = id !== undefined && !mark && !undeploying;
  return nodeWith({
    protected: state.protected ?? false,
    ...memory.node,
    uuid: state.id,
    provision_state: (state.provision_state || "active") as ProvisionState,
    provision_updated_at: mark?.stamp ?? null,
    last_error: undeploying ? state.last_error : null,
    instance_info: claimed ? CLAIM.entry(rememberedClaim(id, memory)) : {},
    extra: undeploying && id !== undefined ? UNDEPLOY.entry({ phase: "undeploying", id }) : {},
    ...(undeploying && { instance_uuid: null }),
  });
}

function rememberedClaim(id: string, { unfinished, fingerprint, rescue }: Partial<DeploymentMemory>): Claim {
  const claim = { id, keys: [] } satisfies Partial<Claim>;
  const since = ({ started }: { started: boolean }) => (started ? "earlier" : null);
  if (unfinished)
    return { ...claim, phase: "deploying", fingerprint: unfinished.fingerprint, since: since(unfinished) };
  const record = rescue && { revision: rescue.revision, since: since(rescue) };
  return { ...claim, phase: "ready", fingerprint, rescue: record };
}

/** The deployments that this process has imported, by their nodes' UUIDs. */
export const justImported = perConnection(() => new Set<string>());

/** The deployments that this run has refreshed or planned, by their nodes' UUIDs and names. */
export const installedSystems = perConnection(() => new Map<string, Installed>());

export function noteInstalled(connection: Connection, installed: Installed): void {
  const { state, memory } = installed;
  for (const ident of [state.id, memory.nodeName]) if (ident) installedSystems(connection).set(ident, installed);
}

/**
 * What was planned for the deployments whose predecessors this apply has just destroyed, by `node_uuid`. Terraform
 * plans each of them again, with nothing to tell it from a first deployment, and demands the same answer. `owner` is that
 * of an unfinished installation which the successor carries on with.
 */
export const successors = perConnection(
  () => new Map<string, Pick<Successor, "shown"> & { owner?: Owner | undefined }>(),
);
