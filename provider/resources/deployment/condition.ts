import {
  DERIVED_KEYS,
  holdsSystem,
  imageMark,
  instanceInfoOf,
  isIn,
  isSettled,
  type Node,
  nodeCommand,
  nodeLabel,
  observedKeys,
  owesErase,
  parseCapabilities,
  readClaim,
  UNDEPLOY,
} from "../../../lib/ironic/model";
import type { Owner } from "../../../lib/ironic/planner";
import { matches } from "../../../lib/json";
import type { Connection } from "../../connection";
import type { Connected, Diagnostics } from "../../plugin";
import { warnOfHealth } from "../shared/health";
import type { DeploymentState } from "./schema";

// What a refresh has to say about a deployment, where no plan would change it by itself.

/** Why the deployment leaves the state. */
export function lossOn(node: Node, { id }: Owner): [summary: string, detail: string] {
  const label = nodeLabel(node);
  if (holdsSystem(node)) {
    const detail = "Ours was undeployed. The system that runs there now is not managed, and will not be touched.";
    return [`Node ${label} carries somebody else's deployment`, `${detail}\nIf it is yours after all, import it.`];
  }
  const cause = UNDEPLOY.read(node)?.id === id ? "An earlier run undeployed it" : "Somebody else undeployed it";
  const detail = `${cause}, and it is now ${node.provision_state}. The deployment leaves the state.`;
  return [`Node ${label} is no longer deployed`, [detail, uneraseAdvice(node)].filter(Boolean).join("\n")];
}

/** For a node whose undeploy is not ours to finish. */
export function uneraseAdvice(node: Node): string | undefined {
  if (isIn(node, "available") || (node.retired && isIn(node, "manageable") && !node.last_error)) return undefined;
  const doubt = "The old data may still be on its disks.";
  if (isIn(node, "error")) return `${doubt} To finish that, run ${nodeCommand("release", node)}.`;
  return isSettled(node)
    ? `${doubt} Making the node available again erases them, if it has automated cleaning.`
    : doubt;
}

export function warnOfUndeploy(node: Node, diagnostics: Diagnostics): void {
  const detail = [
    `It is ${node.provision_state}${owesErase(node) ? ", and its disks may not be erased" : ""}.`,
    node.last_error,
  ];
  const advice = `The next destroy or apply finishes it. To give up on the machine, run ${nodeCommand("release", node, "--give-up")}.`;
  diagnostics.warn(`Node ${nodeLabel(node)} is not fully undeployed`, [...detail, advice].filter(Boolean).join("\n"));
}

export function warnOfAbandoned(label: string, diagnostics: Diagnostics): void {
  const advice = `Once the machine is repaired, ${nodeCommand("release")} erases it and returns it to the pool.`;
  diagnostics.warn(`Node ${label} is dead, and is not erased`, `Its deployment only leaves the state. ${advice}`);
}

const REINSTALL = "Only a reinstall would put that right, so no plan does it by itself. To reinstall, use -replace.";

export function warnOfCondition(args: Connected<Connection>, state: DeploymentState, node: Node): void {
  const { diagnostics } = args;
  const label = nodeLabel(node);
  const edited = editedKeys(state, node);
  if (edited.length > 0) {
    const detail = `Ironic's instance_info has another ${edited.join(", ")}. ${REINSTALL}`;
    diagnostics.warn(`The deployment on node ${label} differs from the state`, detail);
  }
  if (isIn(node, "deploy failed", "error")) {
    diagnostics.warn(`Node ${label} is in ${node.provision_state}`, `${node.last_error ?? ""}\n${REINSTALL}`.trim());
  } else {
    warnOfHealth(args, node);
  }
}

function editedKeys({ image, instance_info }: DeploymentState, node: Node): string[] {
  const { capabilities, image_source, ...wanted } = instanceInfoOf({ image, instance_info });
  const found = observedKeys(wanted, node.instance_info);
  const edited = Object.keys(wanted).filter((key) => !DERIVED_KEYS.includes(key) && !matches(wanted[key], found[key]));
  // Ironic replaces a URL that redirects with its target, so only the claim knows what the URL should be.
  const left = readClaim(node)?.image;
  if (image_source && left && left.source !== imageMark(node.instance_info).source) edited.unshift("image_source");
  const ours = parseCapabilities(capabilities);
  const same = matches(ours, observedKeys(ours, parseCapabilities(node.instance_info.capabilities)));
  return same ? edited : [...edited, "capabilities"];
}
