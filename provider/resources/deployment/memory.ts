import { randomUUID } from "node:crypto";
import {
  installedFingerprint,
  isUnderWay,
  readClaim,
  type Digests,
  type HostNames,
  type Node,
} from "../../../lib/ironic/model";
import { claimedHints, type Owner } from "../../../lib/ironic/planner";
import { isObject, type JsonObject } from "../../../lib/json";
import type { ShownPreview } from "../../common";
import { perConnection } from "../../per-connection";
import type { PrivateState } from "../../plugin";
import { memory, memoryOfSystem, observed, type Observed, type SystemMemory } from "../shared/memory";
import type { DeploymentState } from "./schema";

export interface DeploymentMemory extends SystemMemory {
  /** No update has run since the import. The next one takes the configuration's word for what is installed. */
  imported: boolean;
  /** Another run of the CLI has refreshed it since the import, so the configuration may have moved on. */
  importedEarlier: boolean;
  /** `on_destroy` defaults to `keep`. */
  keeps: boolean;

  /** What the system that runs is called, while the state has other names for the next one. */
  runsAs: HostNames | undefined;

  /** What the system with this fingerprint was installed from. Without it, the state tells. */
  installedAs: Digests & { fingerprint?: string | undefined };
  /** What a move that failed has left on another node: the old system, or the attempt at the new one. */
  stray: { id: string; memory: Partial<DeploymentMemory> };
  /** Ironic has lost the record of its system. */
  lost: boolean;
  /** The hints that found its root disk, if they were ours to give. */
  rootDevice: JsonObject | undefined;
  /** It is a live ISO, and the provider's role may end it without a cleaning. */
  sparesDisks: boolean;

  node: Observed;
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
  const { root_device } = claimedHints(node) ?? {};
  // Those of an unfinished claim may be for a system that is never installed.
  const hints = isUnderWay(node, "installation") ? {} : { rootDevice: isObject(root_device) ? root_device : undefined };
  return { ...memoryOfSystem(node, owner), ...hints, lost: undefined, node: observed(node) };
}

/** Remembers all that, and what the system was installed from if it is another than the one that was known. */
export function rememberSystem(privateState: PrivateState, node: Node, owner: Owner): void {
  const [fingerprint, digests] = [installedFingerprint(node), readClaim(node)?.digests];
  const isAnother =
    fingerprint !== undefined && fingerprint !== recallDeployment(privateState).installedAs?.fingerprint;
  const installedAs = digests && { ...digests, fingerprint };
  rememberDeployment(privateState, { ...memoryOfDeployment(node, owner), ...(isAnother && { installedAs }) });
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
export function memoryInState({ system_id }: DeploymentState): Partial<DeploymentMemory> {
  const [claim, stamp] = system_id?.split("@") ?? [];
  if (claim) return { claim, witnessed: stamp };
  const mark = stamp === undefined ? undefined : { stamp: stamp || null, info: "", instance: null, agent: null };
  return mark ? { claim: randomUUID(), mark } : {};
}

/** The deployments that this process has imported, by their nodes' UUIDs. */
export const justImported = perConnection(() => new Set<string>());

/**
 * What was planned for the deployments whose predecessors this apply has just destroyed, by `node_uuid`. Terraform
 * plans each of them again, with nothing to tell it from a first deployment, and demands the same answer. `owner` is that
 * of an unfinished installation which the successor carries on with.
 */
export const successors = perConnection(
  () => new Map<string, Pick<Successor, "shown"> & { owner?: Owner | undefined }>(),
);
