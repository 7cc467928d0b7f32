import { pick } from "../../../../lib/json";
import { NO_PREVIEW } from "../../../common";
import type { MoveArgs, PartialStateOf } from "../../../plugin";
import { type NodeSchema, rememberNode } from "../../node";
import type { NodeV1 } from "./schema";
import { asNode, lastingPower, readable } from "./translate";

/** From `ironic_node_v1`, as either provider stored it. Like an import, it takes the configuration's word for RAID. */
export function moveNode({ state, privateState }: MoveArgs): PartialStateOf<NodeSchema> {
  const old = readable(state as NodeV1);
  const node = asNode(old, {});
  const target_state = node.target_state || "enroll";
  rememberNode(privateState, {
    imported: true,
    defaults: { target_state, on_destroy: "delete" },
    // For a plan that skips the refresh. Without it, the node would seem never to have been inspected.
    node: {
      ...pick(old, ["inspect_interface", "raid_interface"]),
      inspection_finished_at: old.inspect ? "before the move" : null,
    },
  });
  return {
    ...node,
    resource_class: old.resource_class || null,
    target_power_state: lastingPower(old.target_power_state),
    raid_revision: 0,
    ...NO_PREVIEW,
    // Filling this in makes the move an update, which ends the trust. It must not swallow a later change.
    on_destroy: null,
  };
}
