import {
  DERIVED_KEYS,
  instanceInfoOf,
  isDeployed,
  isIn,
  type Node,
  nodeLabel,
  observedKeys,
  parseCapabilities,
  readClaim,
} from "../../../lib/ironic/model";
import { matches } from "../../../lib/json";
import { asText } from "../../common";
import type { Connection } from "../../connection";
import type { ReadArgs } from "../../plugin";
import { memoryOfDeployment, noteInstalled, recallDeployment, rememberDeployment } from "./memory";
import { deploymentReplaceWarning } from "./preview";
import type { DeploymentSchema, DeploymentState } from "./schema";

export async function readDeployment(args: ReadArgs<DeploymentSchema, Connection>): Promise<DeploymentState | null> {
  const { prior, connection, privateState, diagnostics, signal } = args;
  if (connection.pending) return prior;
  const { claim } = recallDeployment(privateState);
  const isOurs = (node: Node) => claim === undefined || readClaim(node)?.id === claim;
  let node = await connection.snapshot.node(prior.id, signal);
  // Dropping a deployment leads to a reinstall, so only a live read may do it.
  if (node && !(isDeployed(node) && isOurs(node)))
    node = await connection.engine.client.nodes.find(prior.id, { signal });
  if (!node || !isDeployed(node)) return null;
  if (!isOurs(node)) {
    const detail = "Ours was undeployed. The system that runs there now is not managed, and will not be touched.";
    diagnostics.warn(`Node ${nodeLabel(node)} carries somebody else's deployment`, detail);
    return null;
  }
  const facts = memoryOfDeployment(node);
  rememberDeployment(privateState, { ...facts, replacing: undefined, successor: undefined });

  const edited = facts.unfinished ? [] : editedKeys(prior, node);
  const reinstall = "Only a reinstall would put that right, so no plan does it by itself. To reinstall, use -replace.";
  if (edited.length > 0) {
    diagnostics.warn(
      `The deployment on node ${nodeLabel(node)} differs from the state`,
      `Ironic's instance_info has another ${edited.join(", ")}. ${reinstall}`,
    );
  }
  if (!facts.unfinished && isIn(node, "deploy failed", "error")) {
    diagnostics.warn(
      `Node ${nodeLabel(node)} is in ${node.provision_state}`,
      `${node.last_error ?? ""}\n${reinstall}`.trim(),
    );
  }
  const state = {
    ...prior,
    ...reportedOfDeployment(node),
    name: prior.name && asText(node.instance_info.display_name),
    protected: prior.protected === null ? null : node.protected,
  };
  const installed = { state, memory: recallDeployment(privateState) };
  noteInstalled(connection, installed);
  return { ...state, replace_warning: deploymentReplaceWarning(installed) };
}

export function reportedOfDeployment({ uuid, provision_state, last_error }: Node) {
  return { id: uuid, provision_state, last_error };
}

function editedKeys({ image, instance_info }: DeploymentState, node: Node): string[] {
  const { capabilities, ...wanted } = instanceInfoOf({ image, instance_info });
  const found = observedKeys(wanted, node.instance_info);
  const edited = Object.keys(wanted).filter((key) => !DERIVED_KEYS.includes(key) && !matches(wanted[key], found[key]));
  const ours = parseCapabilities(capabilities);
  const same = matches(ours, observedKeys(ours, parseCapabilities(node.instance_info.capabilities)));
  return same ? edited : [...edited, "capabilities"];
}
