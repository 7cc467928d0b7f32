import type { Failure, Obstacle } from "../../lib/ironic/model";
import { describeEffect, type Effect, isDisruptive, stopsSystem } from "../../lib/ironic/planner";
import { argumentOf, wayOut } from "../errors";
import type { Diagnostics, Path } from "../plugin";

// A plan hides an attribute that does not change, and folds warnings that have one summary. So each erase or reboot
// gets a warning of its own, with the machine in the summary.

/** What the effects do to a machine, as in "will be erased". Undefined when they do it no harm. */
export function fateOf(effects: readonly Effect[]): string | undefined {
  const tense = (some: readonly Effect[]) => (some.some(({ certain }) => certain) ? "will" : "may");
  const erasing = effects.filter(({ erases }) => erases !== "none");
  const onlyRoot = erasing.every(({ erases }) => erases === "root_disk");
  if (erasing.length > 0) return `${tense(erasing)} ${onlyRoot ? "have its root disk overwritten" : "be erased"}`;
  const rebooting = effects.filter(({ reboots }) => reboots);
  if (rebooting.length === 0) return undefined;
  return `${tense(rebooting)} be ${rebooting.every(stopsSystem) ? "stopped" : "rebooted"}`;
}

export function listDisruptions(effects: readonly Effect[]): string {
  return effects.filter(isDisruptive).map(describeEffect).join(", ");
}

/** `node` is the machine as `nodeLabel` gives it, and `note` says why, or how to avoid it. */
export function warnOfEffects(
  diagnostics: Diagnostics,
  node: string,
  effects: readonly Effect[],
  note = "",
  path?: Path,
) {
  const fate = fateOf(effects);
  if (fate)
    diagnostics.warn(`Node ${node} ${fate}`, `The apply runs: ${listDisruptions(effects)}.\n${note}`.trim(), path);
}

const UNLESS: Record<Obstacle, string> = {
  deployed: ", unless it undeploys the node first",
  maintenance: ", unless it ends the maintenance first",
  protected: "",
  image: ", unless the image is published first",
};

/** Only a warning, because another change in the same apply may remove the obstacle. `effects` would then follow. */
export function warnOfRefusal(
  diagnostics: Diagnostics,
  node: string,
  refusal: Failure,
  effects: readonly Effect[] = [],
): void {
  const unless = refusal.obstacle ? UNLESS[refusal.obstacle] : "";
  const then = effects.some(isDisruptive) ? ` Then it runs: ${listDisruptions(effects)}.` : "";
  const detail = [`The apply will refuse this${unless}.${then}`, refusal.advice, wayOut(refusal)]
    .filter(Boolean)
    .join("\n");
  diagnostics.warn(`Node ${node} ${refusal.reason}`, detail, argumentOf(refusal));
}
