import { isObject, type Json, matches } from "../../../json";
import type { Node, PatchOp } from "../../model";
import { setField } from "../action";

// The agent passes over the devices in a node's `skip_block_devices`, when it looks for the root disk and also when it
// erases. So our entry is there only while a system is being installed.

const PATH = "/properties/skip_block_devices";

/** What each matches. Without the leading slash, they also tell our entry from anybody else's. */
const OUR_NAMES = { arrays: "<in> dev/md", devices: "<in> dev/" };

const isOurs = (entry: Json) => isObject(entry) && Object.values(OUR_NAMES).some((name) => name === entry.name);

/** The devices that the agent must not take for the root disk. */
export interface Skipped {
  kind: keyof typeof OUR_NAMES;
  belowGb: number;
}

/** The patch that hides these from the agent, or without any shows them again. */
export function skipListOps({ properties }: Node, skipped?: Skipped): PatchOp[] {
  const actual = Array.isArray(properties.skip_block_devices) ? properties.skip_block_devices : [];
  const ours = skipped ? [{ name: OUR_NAMES[skipped.kind], size: `< ${skipped.belowGb}` }] : [];
  if (matches(ours, actual.filter(isOurs))) return [];
  const wanted = [...actual.filter((entry) => !isOurs(entry)), ...ours];
  return [wanted.length > 0 ? setField(PATH, wanted) : { op: "remove", path: PATH }];
}
