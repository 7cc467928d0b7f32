import { BUSY, type Engine, previewReboot, reboot, type RunOptions } from "../../../lib/ironic/engine";
import { type Failure, groupOf, holdOn, isSettled, MEMBER, type Node, probeLabel } from "../../../lib/ironic/model";
import {
  describeEffect,
  isDisruptive,
  isInRescue,
  preview,
  type Release,
  releaseGoal,
} from "../../../lib/ironic/planner";

/** Work on one node. It does no more to the machine than its steps say. */
export interface Job {
  steps: string[];
  refusal?: Failure | undefined;
  run(engine: Engine, options: RunOptions): Promise<unknown>;
}

const sentences = (...steps: (string | false | null | undefined)[]) => steps.flatMap((step) => step || []);

export function rebooting(node: Node, isDrained: boolean): Job {
  const hooks = isDrained ? { drain: () => undefined, resume: () => undefined } : {};
  return {
    steps: isInRescue(node) ? ["It leaves the rescue ramdisk, and boots its own system."] : stepsOfReboot(node),
    refusal: previewReboot(node, isDrained).refusal,
    run: (engine, options) => reboot(engine, node, { ...options, ...hooks }),
  };
}

function stepsOfReboot(node: Node): string[] {
  const [probe, isOn] = [MEMBER.read(node)?.probe, node.power_state !== "power off"];
  return sentences(
    isOn && groupOf(node) && `It waits for its turn in the group "${groupOf(node)}".`,
    isOn ? "Its system is asked to shut down, and is started again. The power is not cut." : "It is powered on.",
    probe && `It has come back when ${probeLabel(probe)} answers.`,
  );
}

export function releasing(node: Node, mode: Release["mode"]): Job {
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
