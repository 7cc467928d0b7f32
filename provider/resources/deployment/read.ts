import {
  bootsLive,
  imageUrlIn,
  isAbandoned,
  isDeployed,
  isHalfUndeployed,
  isUnderWay,
  nodeLabel,
  visibleError,
  type Node,
} from "../../../lib/ironic/model";
import { awaitsItsSystem, owns, type Owner } from "../../../lib/ironic/planner";
import { asText, findNode, NO_PREVIEW, withoutPreview } from "../../common";
import type { Connection } from "../../connection";
import { DiagnosticError, type ImportArgs, type PartialStateOf, type PrivateState, type ReadArgs } from "../../plugin";
import { unsavedIds } from "../../unsaved-ids";
import { nodeToImport } from "../node";
import { knownNodes } from "../shared/known-nodes";
import { wasRemovedByUs } from "../shared/lost";
import { ownerFoundOn, ownerOf, refreshNode } from "../shared/memory";
import { lossOn, warnOfAbandoned, warnOfCondition, warnOfUndeploy } from "./condition";
import { isLeftBehind } from "./failover";
import { firstAttemptOn, holdsNothing, noteInstalled, recallInstalled } from "./installed";
import { observedMember } from "./membership";
import {
  justImported,
  memoryOfDeployment,
  NOT_BEING_REPLACED,
  recallDeployment,
  rememberDeployment,
  rememberSystem,
  systemIdOf,
} from "./memory";
import { observedRescue } from "./request";
import type { DeploymentSchema, DeploymentState } from "./schema";

type Args = ReadArgs<DeploymentSchema, Connection>;

export async function readDeployment(args: Args): Promise<DeploymentState | null> {
  const { prior, connection, privateState, diagnostics } = args;
  if (connection.pending) return prior;
  const memory = recallDeployment(privateState);
  const owner = ownerOf(memory);
  const isThere = (node: Node) => carries(node, owner);
  unsavedIds.saved(memory.claim);
  let node = await refreshNode(args, prior.id, memory.mark);
  // Dropping a deployment leads to a reinstall, so only a live read may do it.
  if (node && !isThere(node)) node = await findNode(args, prior.id);
  if (!node || (awaitsItsSystem(node) && !isThere(node))) return readLost(args);
  knownNodes(connection).saw(node);
  if (!isThere(node)) {
    diagnostics.warn(...lossOn(node, owner));
    return null;
  }
  return readFound(args, node, owner);
}

/** A system that may still run stays in the state, since a new deployment would erase it. */
function readLost({ prior, privateState }: Args): DeploymentState | null {
  const installed = recallInstalled(prior, privateState);
  if (holdsNothing(installed) || isAbandoned(installed.node) || wasRemovedByUs(prior.id)) return null;
  rememberDeployment(privateState, { lost: true, ...NOT_BEING_REPLACED });
  return { ...prior, ...withoutPreview(prior) };
}

async function readFound(args: Args, node: Node, owner: Owner): Promise<DeploymentState | null> {
  const { prior, connection, privateState, diagnostics, signal } = args;
  const memory = recallDeployment(privateState);
  const importedEarlier = (memory.imported && !justImported(connection).has(prior.id)) || undefined;
  const isUndeploying = isHalfUndeployed(node);
  // A first deployment that never finished is usually tainted, and Terraform would try to undeploy it before any move.
  if (firstAttemptOn(node) && isLeftBehind(connection, { state: prior, memory, node })) {
    warnOfAbandoned(nodeLabel(node), diagnostics);
    return null;
  }
  rememberSystem(privateState, node, owner);
  rememberDeployment(privateState, { importedEarlier, ...NOT_BEING_REPLACED });
  const sparesDisks = bootsLive(node.instance_info) && !(await connection.engine.client.session.isRestricted(signal));
  rememberDeployment(privateState, { sparesDisks: sparesDisks || undefined });
  await refreshStray(args);
  if (isUndeploying) warnOfUndeploy(node, diagnostics);
  else if (!isUnderWay(node, "installation")) warnOfCondition(args, prior, node);

  const state = {
    ...prior,
    ...reportedOfDeployment(node, privateState),
    ...withoutPreview(prior),
    name: isUndeploying ? prior.name : prior.name && asText(node.instance_info.display_name),
    rescue: observedRescue(node),
    vifs: prior.vifs && !isUndeploying ? await observedVifs(args, prior.vifs) : prior.vifs,
    protected: prior.protected === null ? null : node.protected,
    ...(!isUndeploying && observedMember(prior, node)),
  };
  noteInstalled(connection, recallInstalled(state, privateState));
  return state;
}

const carries = (node: Node, owner: Owner) => (isDeployed(node) || isHalfUndeployed(node)) && owns(owner, node);

async function refreshStray(args: Args): Promise<void> {
  const { privateState } = args;
  const { stray } = recallDeployment(privateState);
  if (!stray) return;
  const owner = ownerOf(stray.memory);
  const node = await findNode(args, stray.id);
  const memory = node && carries(node, owner) ? memoryOfDeployment(node, owner) : undefined;
  rememberDeployment(privateState, { stray: memory && { id: stray.id, memory } });
}

/** Ironic lists VIFs in the order of its ports, so those that are ours keep their places. */
async function observedVifs({ prior, connection, signal }: Args, ours: string[]): Promise<string[]> {
  const attached = await connection.engine.client.nodes.vifs(prior.id, { signal });
  return [...ours.filter((id) => attached.includes(id)), ...attached.filter((id) => !ours.includes(id))];
}

/** What a read or an apply has to say, once it has remembered the node. */
export function reportedOfDeployment(node: Node, privateState: PrivateState) {
  const system_id = systemIdOf(recallDeployment(privateState));
  return { id: node.uuid, provision_state: node.provision_state, last_error: visibleError(node), system_id };
}

export async function importDeployment(args: ImportArgs<Connection>): Promise<PartialStateOf<DeploymentSchema>> {
  const node = await nodeToImport(args);
  if (!isDeployed(node)) {
    throw new DiagnosticError(
      "Nothing to import",
      `Node ${nodeLabel(node)} is ${node.provision_state}, and runs no system.`,
    );
  }
  rememberDeployment(args.privateState, {
    ...memoryOfDeployment(node, ownerFoundOn(node)),
    imported: true,
    keeps: true,
  });
  justImported(args.connection).add(node.uuid);
  const vifs = await attachedVifs(args, node);
  return {
    id: node.uuid,
    node_uuid: node.uuid,
    name: asText(node.instance_info.display_name),
    image: imageOn(node),
    vifs: vifs.length > 0 ? vifs : null,
    protected: node.protected || null,
    pending: [],
    on_destroy: "keep",
    ...NO_PREVIEW,
  };
}

function imageOn({ instance_info: info }: Node): DeploymentState["image"] {
  const url = asText(imageUrlIn(info));
  if (!url) return null;
  return {
    url,
    checksum: asText(info.image_os_hash_value ?? info.image_checksum),
    format: asText(info.image_disk_format),
    verify: null,
    live_iso: info.image_source ? null : true,
  };
}

async function attachedVifs({ connection, signal }: ImportArgs<Connection>, node: Node): Promise<string[]> {
  const takesVifs = Boolean(node.network_interface) && node.network_interface !== "noop";
  return takesVifs ? connection.engine.client.nodes.vifs(node.uuid, { signal }) : [];
}
