import type { Json } from "../../../json";
import type { Node } from "../wire/replies";
import { isIn } from "../wire/states";

/**
 * The node with `autodetect` in place of the deploy interface that it has picked, if `autodetect` is what is wanted.
 * Ironic keeps its pick in the field for as long as the node is in use.
 */
export function asAutodetected(node: Node, wanted: Json | undefined): Node {
  if (wanted !== "autodetect") return node;
  const { driver_internal_info: internal } = node;
  // A list does not tell what the interface was before, and neither does a lessee's view.
  const picked =
    internal === undefined || internal?.redacted
      ? !isIn(node, "enroll", "manageable", "available")
      : internal?.original_deploy_interface === wanted;
  return picked ? { ...node, deploy_interface: wanted } : node;
}
