import { refused } from "../../lib/ironic/model";
import { describeEffect, isDisruptive, mayErase, type NodeGoal, oneOff, stepName } from "../../lib/ironic/planner";
import { pick } from "../../lib/json";
import type { Step } from "../../lib/step";
import { drain, type StepFields, stepFields, wireStep } from "../common";
import { action } from "../connection";
import { blocks, bool, type Draft, isKnown, optional, unknown } from "../plugin";
import { announce, carryOut, effectsOfOneOff, targetFields } from "./one-off";

const step = blocks(stepFields, "A step. Steps run in the order written.", { required: true });

/** The steps by name. One that is not known yet is taken to be `standIn`. */
function namedSteps(steps: Draft<StepFields[]>, standIn: Step): Step[] {
  if (steps === unknown) return [standIn];
  return steps.map((fields) => {
    const named = fields === unknown ? fields : pick(fields, ["interface", "step"]);
    return isKnown(named) ? (named as Step) : standIn;
  });
}

export const stepsToClean = (steps: Draft<StepFields[]>) =>
  namedSteps(steps, { interface: "any", step: "not_known_yet" });

// A step that may erase is refused when it becomes known.
export const stepsToService = (steps: Draft<StepFields[]>) =>
  namedSteps(steps, { interface: "management", step: "not_known_yet" });

export function cleanGoal(steps: Step[]): NodeGoal {
  const ifDeployed = refused("is deployed, so it cannot be cleaned", "Undeploy it, or use ironic_service.");
  return oneOff({ steps }, { ifDeployed });
}

export function serviceGoal(steps: Step[]): NodeGoal {
  const ifIdle = refused("is not deployed, so it cannot be serviced", "Use ironic_clean.");
  return oneOff({ steps, allowReboot: true }, { ifIdle });
}

export function listed(goal: NodeGoal): string {
  const lines = effectsOfOneOff(goal).filter(isDisruptive).map(describeEffect);
  return ["In this order:", ...lines.map((line) => `  ${line}`)].join("\n");
}

export const clean = action({
  name: "ironic_clean",
  description:
    "Runs clean steps on a node. **Steps may erase its disks**, and the plan says which. A deployed node is refused. " +
    "An available node is made available again without automated cleaning, and any other is left manageable.",
  schema: { ...targetFields, step },
  async plan(args) {
    const steps = stepsToClean(args.config.step);
    const fate = steps.some(mayErase) ? "will be cleaned, which may erase its disks" : "will be cleaned";
    await announce(args, cleanGoal(steps), fate, listed(cleanGoal(steps)));
  },
  async invoke(args) {
    await carryOut(args, cleanGoal(args.config.step.map(wireStep)));
  },
});

export const service = action({
  name: "ironic_service",
  description:
    "Runs service steps on a deployed node, which reboots it. Steps that may erase its disks are refused. Nodes are " +
    "serviced within their `rollout`, or else one at a time, and none after a failure. Needs API 1.87.",
  schema: {
    ...targetFields,
    step,
    allow_reboot: optional(bool(), "Must be true, since servicing reboots the running system."),
    drain,
  },
  validate({ config, diagnostics }) {
    if (!config.allow_reboot) {
      diagnostics.error("Servicing reboots the running system", "Set allow_reboot = true to do it anyway.");
    }
    stepsToService(config.step).forEach((named, index) => {
      if (!mayErase(named)) return;
      const detail = `${stepName(named)} may erase the running system. Undeploy the node, and use ironic_clean.`;
      diagnostics.error("This step cannot run on a deployed node", detail, ["step", index]);
    });
  },
  async plan(args) {
    if (!args.connection.pending) await args.connection.engine.client.session.require(["servicing"], args.signal);
    const goal = serviceGoal(stepsToService(args.config.step));
    await announce(args, goal, "will be serviced, which reboots it", listed(goal));
  },
  async invoke(args) {
    await carryOut(args, serviceGoal(args.config.step.map(wireStep)));
  },
});

const DEPLOYED = refused("is deployed, and Ironic inspects only idle nodes", "Undeploy it first.");
export const INSPECTION = oneOff({ inspect: "again" }, { ifDeployed: DEPLOYED });

export const inspect = action({
  name: "ironic_inspect",
  description:
    "Takes a node's hardware inventory again. A deployed node is refused. An available node is made available " +
    "again without erasing its disks, and any other is left manageable.",
  schema: targetFields,
  async plan(args) {
    await announce(args, INSPECTION, "will be inspected", "In-band inspection reboots the machine. No disk is erased.");
  },
  async invoke(args) {
    await carryOut(args, INSPECTION);
  },
});
