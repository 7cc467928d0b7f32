import { isObject, type Json, matches } from "../../json";
import type { Node, PatchOp } from "../model";
import { setField } from "./action";

// The agent passes over the devices in a node's `skip_block_devices`, when it looks for the root disk and also when it
// erases. So our entry is there only while a system is being installed.

const PATH = "/properties/skip_block_devices";

/** It matches every array. Without the leading slash, it also tells our entry from anybody else's. */
const OUR_NAME = "<in> dev/md";

const isOurs = (entry: Json) => isObject(entry) && entry.name === OUR_NAME;

/** The patch that hides the arrays below a size from the agent, or without one shows them again. */
export function skipListOps({ properties }: Node, belowGb?: number): PatchOp[] {
  const actual = Array.isArray(properties.skip_block_devices) ? properties.skip_block_devices : [];
  const ours = belowGb === undefined ? [] : [{ name: OUR_NAME, size: `< ${belowGb}` }];
  if (matches(ours, actual.filter(isOurs))) return [];
  const wanted = [...actual.filter((entry) => !isOurs(entry)), ...ours];
  return [wanted.length > 0 ? setField(PATH, wanted) : { op: "remove", path: PATH }];
}
