import { isBlank, isObject } from "../../../json";
import type { Problem } from "../../../problem";
import type { Deployment } from "./deployment";
import { METADATA_KEYS } from "./host-metadata";

/** Whether a value surely says something. A symbol stands for one that is not known yet, and may turn out empty. */
function isSet(value: unknown): boolean {
  if (Array.isArray(value) || isObject(value)) return Object.values(value).some(isSet);
  return !isBlank(value) && typeof value !== "symbol";
}

/** The parts of the config drive that a deployment gives in two ways. Neither wins, so that neither is lost unseen. */
export function driveConflicts(system: { [Key in keyof Deployment]?: unknown }): Problem[] {
  const problems: Problem[] = [];
  if (isSet(system.network) && isSet(system.network_data)) {
    problems.push({ path: ["network_data"], message: "network and network_data are both set. Remove one of them." });
  }
  for (const argument of ["hostname", "ssh_authorized_keys"] as const) {
    const key = METADATA_KEYS[argument];
    if (!isSet(system[argument]) || !isObject(system.metadata) || !isSet(system.metadata[key])) continue;
    problems.push({ path: [argument], message: `${argument} and metadata.${key} are both set. Remove one of them.` });
  }
  return problems;
}
