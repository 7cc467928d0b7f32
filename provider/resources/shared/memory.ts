import type { Node } from "../../../lib/ironic/model";
import { asJson, pick, withoutBlanks } from "../../../lib/json";
import type { PrivateState } from "../../plugin";

/** What a resource remembers beside its state, so that its plan comes out the same when Terraform repeats it during apply. */
export function memory<T extends object>() {
  const recall = (privateState: PrivateState) => (privateState.get("memory") ?? {}) as Partial<T>;
  const remember = (privateState: PrivateState, facts: Partial<T>) =>
    privateState.set("memory", asJson({ ...recall(privateState), ...facts }));
  return { recall, remember };
}

/** The fields that decide what a change does to a machine, beside our records. None of them holds a secret. */
const DECIDING_FIELDS = [
  "target_provision_state",
  "automated_clean",
  "firmware_interface",
  "inspect_interface",
  "raid_interface",
  "inspection_finished_at",
  "resource_class",
  "instance_uuid",
  "retired",
  "retired_reason",
  "disable_power_off",
  "protected",
  "maintenance",
  "maintenance_reason",
  "fault",
] as const;

/** What a plan knows of a node. A field that is left out is null, or is as the state has it. */
export type NodeFacts = Partial<Pick<Node, (typeof DECIDING_FIELDS)[number]>>;

export function nodeFacts(node: Node): NodeFacts {
  // With a fault, the reason is Ironic's error text, which is long and decides nothing.
  return withoutBlanks({
    ...pick(node, DECIDING_FIELDS),
    maintenance_reason: node.fault ? null : node.maintenance_reason,
  });
}
