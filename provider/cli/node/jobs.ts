import { awaitReady, type Engine, type RunOptions } from "../../../lib/ironic/engine";
import {
  type Failure,
  groupOf,
  holdOn,
  isIn,
  isSettled,
  MEMBER,
  type Node,
  type PowerTarget,
  probeLabel,
  refused,
} from "../../../lib/ironic/model";
import {
  describeEffect,
  isDisruptive,
  isInRescue,
  oneOff,
  preview,
  type Release,
  releaseGoal,
  type UnrescueGoal,
} from "../../../lib/ironic/planner";

/** Work on one node. It does no more to the machine than its steps say. */
export interface Job {
  steps: string[];
  refusal?: Failure | undefined;
  run(engine: Engine, options: RunOptions): Promise<unknown>;
}

const sentences = (...steps: (string | false | null | undefined)[]) => steps.flatMap((step) => step || []);

const BUSY = refused(
  "is being worked on",
  'It was not touched. "terraform-provider-ironic status --watch" shows when that is over.',
);
const NO_SYSTEM = refused("runs no system", "Only a node that is active can be rebooted.");
const UNDRAINED = refused(
  "is drained before its deployment stops it",
  "It was not touched. Run its drain command yourself, and then give --drained.",
);

export function reboot(node: Node, isDrained: boolean): Job {
  if (isInRescue(node)) return unrescue(node);
  const { probe, drain } = MEMBER.read(node) ?? {};
  const isOn = node.power_state !== "power off";
  // Ironic calls a soft reboot done at once, when the probe still passes. Off and then on cannot be mistaken.
  const softly: PowerTarget[] = node.disable_power_off ? ["soft rebooting"] : ["soft power off", "power on"];
  const goals = (isOn ? softly : (["power on"] as const)).map((power) => oneOff({ power }, { ifIdle: NO_SYSTEM }));
  const hooks = isDrained ? { drain: () => undefined, resume: () => undefined } : {};
  const refusals = [
    !isSettled(node) && BUSY,
    !isIn(node, "active") && NO_SYSTEM,
    drain && isOn && !isDrained && UNDRAINED,
  ];
  return {
    steps: sentences(
      isOn && groupOf(node) && `It waits for its turn in the group "${groupOf(node)}".`,
      isOn ? "Its system is asked to shut down, and is started again. The power is not cut." : "It is powered on.",
      probe && `It has come back when ${probeLabel(probe)} answers.`,
    ),
    refusal: refusals.find(Boolean) || preview({ node }, { ...goals[0]!, drains: isDrained }).refusal,
    async run(engine, options) {
      for (const goal of goals) {
        const { effects } = preview({ node }, { ...goal, drains: true });
        await engine.configure(node.uuid, { ...goal, effects }, { ...options, ...hooks });
      }
      if (probe) await awaitReady(engine.client, node, probe, options.signal);
    },
  };
}

function unrescue(node: Node): Job {
  const goal: UnrescueGoal = { kind: "unrescue", effects: "unchecked" };
  const { effects, refusal } = preview({ node }, goal);
  const steps = ["It leaves the rescue ramdisk, and boots its own system."];
  return { steps, refusal, run: (engine, options) => engine.mend(node.uuid, { ...goal, effects }, options) };
}

export function release(node: Node, mode: Release["mode"]): Job {
  const goal = releaseGoal(node, mode);
  const { effects, refusal } = preview({ node }, goal);
  const disruptive = effects.filter(isDisruptive);
  const reason = node.maintenance_reason ? ` (${node.maintenance_reason})` : "";
  return {
    steps: sentences(
      mode === "give up"
        ? "It is kept in maintenance, and is not erased."
        : node.maintenance && `Its maintenance ends${reason}.`,
      MEMBER.read(node) &&
        (groupOf(node) ? `It leaves the group "${groupOf(node)}".` : "It loses its probe and its drain."),
      holdOn(node) && "It is no longer held for the host that was on it.",
      disruptive.length > 0 && node.instance_uuid && "It loses its allocation.",
      ...effects.map((effect) => `Step: ${describeEffect(effect)}`),
      disruptive.length > 0 &&
        node.automated_clean === false &&
        "Its automated cleaning is off, so its data stays on its disks.",
    ),
    refusal: isSettled(node) ? refusal : BUSY,
    run: (engine, options) => engine.mend(node.uuid, { ...goal, effects }, options),
  };
}
