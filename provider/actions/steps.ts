import { isDeployed, refuse } from "../../lib/ironic/model";
import { mayErase } from "../../lib/ironic/planner";
import { reboots, stepFields, type StepFields, stepName, wireStep } from "../common";
import { action } from "../connection";
import { blocks, bool, type Draft, isKnown, optional, unknown } from "../plugin";
import { announce, carryOut, type Guard, targetFields } from "./node-action";

const step = blocks(stepFields, "A step. Steps run in the order written.", { required: true });

type Named = Pick<StepFields, "interface" | "step">;

/** Undefined for each step that is not known yet. */
function namedSteps(steps: Draft<StepFields[]>): (Named | undefined)[] {
  if (steps === unknown) return [undefined];
  return steps.map((fields) => {
    const named = fields === unknown ? fields : { interface: fields.interface, step: fields.step };
    return isKnown(named) ? (named as Named) : undefined;
  });
}

function listed(steps: (Named | undefined)[], unknownStep: string): string {
  const line = (named: Named) => (mayErase(named) ? `${stepName(named)} (may erase disks)` : reboots(stepName(named)));
  return ["In this order:", ...steps.map((named) => `  ${named ? line(named) : unknownStep}`)].join("\n");
}

const cleanGuard =
  (steps: (Named | undefined)[]): Guard =>
  (node) => {
    if (isDeployed(node)) return refuse("is deployed, so it cannot be cleaned", "Undeploy it, or use ironic_service.");
    // Ironic would notice only after the steps before it have deleted the old volumes.
    const creates = steps.some((named) => named && stepName(named) === "raid.create_configuration");
    if (!creates || node.target_raid_config.logical_disks) return undefined;
    return refuse("has no target RAID configuration to create", "Use the raid block of ironic_node.");
  };

export const clean = action({
  name: "ironic_clean",
  description:
    "Runs clean steps on a node. **Steps may erase its disks**, and the plan says which. A deployed node is refused. " +
    "An available node is made available again without automated cleaning, and any other is left manageable.",
  schema: { ...targetFields, step },
  plan(args) {
    const steps = namedSteps(args.config.step);
    const erases = steps.some((named) => !named || mayErase(named));
    const effect = erases ? "will be cleaned, which may erase its disks" : "will be cleaned";
    return announce(args, effect, listed(steps, "a step that is not known yet (may erase disks)"), cleanGuard(steps));
  },
  async invoke(args) {
    await carryOut(args, { steps: args.config.step.map(wireStep) }, cleanGuard(args.config.step));
  },
});

const serviceGuard: Guard = (node) =>
  isDeployed(node) ? undefined : refuse("is not deployed, so it cannot be serviced", "Use ironic_clean.");

export const service = action({
  name: "ironic_service",
  description:
    "Runs service steps on a deployed node, which reboots it. Steps that may erase its disks are refused. Nodes are " +
    "serviced one at a time, and none after a failure. Needs API 1.87.",
  schema: {
    ...targetFields,
    step,
    allow_reboot: optional(bool(), "Must be true, since servicing reboots the running system."),
  },
  validate({ config, diagnostics }) {
    if (!config.allow_reboot) {
      diagnostics.error("Servicing reboots the running system", "Set allow_reboot = true to do it anyway.");
    }
    namedSteps(config.step).forEach((named, index) => {
      if (!named || !mayErase(named)) return;
      const detail = `${stepName(named)} may erase the running system. Undeploy the node, and use ironic_clean.`;
      diagnostics.error("This step cannot run on a deployed node", detail, ["step", index]);
    });
  },
  async plan(args) {
    if (!args.connection.pending) await args.connection.ironic.client.session.require(["servicing"], args.signal);
    const detail = listed(namedSteps(args.config.step), reboots("a step that is not known yet"));
    await announce(args, "will be serviced, which reboots it", detail, serviceGuard);
  },
  async invoke(args) {
    await carryOut(args, { steps: args.config.step.map(wireStep), allowReboot: true }, serviceGuard);
  },
});
