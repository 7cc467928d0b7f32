import {
  hasStarted,
  type Node,
  nodeLabel,
  nodeWith,
  readClaim,
  RECORD_KEY,
  RECORD_VERSION,
} from "../../../lib/ironic/model";
import { asJson } from "../../../lib/json";
import type { Forecast } from "../../common";
import { type Connection, perConnection } from "../../connection";
import { memory, nodeFacts, type NodeFacts } from "../memory";
import type { DeploymentState } from "./schema";

export interface DeploymentMemory {
  /** No update has run since the import. The next one takes the configuration's word for what is installed. */
  imported: boolean;
  /** `on_destroy` defaults to `keep`. */
  keeps: boolean;
  /** The ID in our claim on the node. A system that something else installed has none. */
  claim: string;
  /** An installation that a run of ours began and did not see through. */
  unfinished: { started: boolean; fingerprint?: string | undefined };
  /** Of the system that a finished claim stands for. */
  fingerprint: string;
  nodeName: string | null;
  node: NodeFacts;
  /** Only from the first plan of a replacement to the second, which has no prior state. */
  replacing: { id: string; sameNode: boolean };
  /** Only from the plan of a replacement on the same node to its destroy half. */
  successor: { node_uuid: string; forecast: Forecast };
}

export const { recall: recallDeployment, remember: rememberDeployment } = memory<DeploymentMemory>();

export function memoryOfDeployment(node: Node): Partial<DeploymentMemory> {
  const claim = readClaim(node);
  const finished = claim?.phase !== "deploying";
  return {
    claim: claim?.id,
    unfinished: finished ? undefined : { started: hasStarted(claim, node), fingerprint: claim.fingerprint },
    fingerprint: finished ? claim?.fingerprint : undefined,
    nodeName: node.name,
    node: nodeFacts(node),
  };
}

/** A deployment that exists, as far as a plan knows it. */
export interface Installed {
  state: DeploymentState;
  memory: Partial<DeploymentMemory>;
}

export function labelOfInstalled({ state, memory }: Installed): string {
  return nodeLabel({ name: memory.nodeName ?? null, uuid: state.id });
}

/** The node as the last refresh saw it, as far as the planner can tell the difference. */
export function nodeUnder({ state, memory }: Installed): Node {
  const { claim: id, unfinished, fingerprint } = memory;
  const progress = unfinished
    ? { phase: "deploying", fingerprint: unfinished.fingerprint, since: unfinished.started ? "earlier" : null }
    : { phase: "ready", fingerprint };
  const claim = asJson({ version: RECORD_VERSION, id, keys: [], ...progress });
  return nodeWith({
    protected: state.protected ?? false,
    ...memory.node,
    uuid: state.id,
    provision_state: state.provision_state || "active",
    instance_info: id === undefined ? {} : { [RECORD_KEY]: claim },
  });
}

/** The deployments that this run has refreshed or planned, by their nodes' UUIDs and names. */
export const installedSystems = perConnection(() => new Map<string, Installed>());

export function noteInstalled(connection: Connection, installed: Installed): void {
  const { state, memory } = installed;
  for (const ident of [state.id, memory.nodeName]) if (ident) installedSystems(connection).set(ident, installed);
}

/**
 * What was planned for the deployments whose predecessors this apply has just destroyed, by `node_uuid`. Terraform
 * plans each of them again, with nothing to tell it from a first deployment, and demands the same answer.
 */
export const successors = perConnection(() => new Map<string, Forecast>());
