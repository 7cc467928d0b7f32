import { isIn, isSettled, MEMBER, type Node, NodeError, type PowerTarget, refused } from "../../model";
import { isInRescue, oneOff, type PlannedEffect, preview, type Preview, type UnrescueGoal } from "../../planner";
import type { Engine } from "../engine";
import type { RunOptions } from "../options";
import { WAITS } from "../report/words";
import { awaitReady } from "../rollout/readiness";

export const BUSY = refused(
  "is being worked on",
  'It was not touched. "terraform-provider-ironic status --watch" shows when that is over.',
);
const NO_SYSTEM = refused("runs no system", "Only a node that is active can be rebooted.");
const UNDRAINED = refused(
  "is drained before its deployment stops it",
  'It was not touched. Run its drain command yourself, and then give --drained. In the library, give the option "drain".',
);

const UNRESCUE: UnrescueGoal = { kind: "unrescue", effects: "unchecked" };

function goalsOfReboot(node: Node) {
  // Ironic calls a soft reboot done at once, when the probe still passes. Off and then on cannot be mistaken.
  const softly: PowerTarget[] = node.disable_power_off ? ["soft rebooting"] : ["soft power off", "power on"];
  const targets = node.power_state === "power off" ? (["power on"] as const) : softly;
  return targets.map((power) => oneOff({ power }, { ifIdle: NO_SYSTEM }));
}

/** A reboot starts the node's own system again, so it also ends a rescue that somebody began by hand. */
export function previewReboot(node: Node, drains: boolean): Preview {
  if (isInRescue(node)) return preview({ node }, UNRESCUE);
  const goals = goalsOfReboot(node);
  const refusals = [
    !isSettled(node) && BUSY,
    !isIn(node, "active") && NO_SYSTEM,
    MEMBER.read(node)?.drain && node.power_state !== "power off" && !drains && UNDRAINED,
  ];
  const { effects, refusal } = preview({ node }, { ...goals[0]!, drains });
  return { effects, refusal: refusals.find(Boolean) || refusal };
}

/** Returns once the system answers its probe. By default it does no more than a preview of this node lists. */
export async function reboot(engine: Engine, node: Node, options: RunOptions, planned?: readonly PlannedEffect[]) {
  const { effects: previewed, refusal } = previewReboot(node, options.drain !== undefined);
  if (refusal) throw new NodeError(node, refusal);
  const effects = planned ?? previewed;
  if (isInRescue(node)) return void (await engine.mend(node.uuid, { ...UNRESCUE, effects }, options));

  for (const goal of goalsOfReboot(node)) await engine.configure(node.uuid, { ...goal, effects }, options);
  const probe = MEMBER.read(node)?.probe;
  if (!probe) return;
  options.onProgress?.({ kind: "wait", node, message: WAITS.answer(probe) });
  await awaitReady(engine.client, node, probe, options.signal);
}
