import * as z from "zod";
import { nodeLabel, refused } from "../../lib/ironic/model";
import { type NodeGoal, oneOff } from "../../lib/ironic/planner";
import { drain } from "../common";
import { action } from "../connection";
import { bool, type Draft, optional, required, string, unknown } from "../plugin";
import { announce, carryOut, targetFields } from "./one-off";

const target = z.enum(["power on", "power off", "reboot"], 'Use one of "power on", "power off", "reboot"');

const RUNNING = refused("is deployed, and this would stop its system", "Set allow_reboot = true to do it anyway.");

export function powerGoal(power: "power on" | "power off", allowReboot: Draft<boolean | null>): NodeGoal {
  return oneOff({ power }, { ifDeployed: power === "power on" || allowReboot ? undefined : RUNNING });
}

const FATES = { reboot: "will reboot", "power off": "will be powered off" };

export const power = action({
  name: "ironic_power",
  description:
    "Powers a node on or off, or reboots it, and waits for the BMC to confirm. It cuts the power without a shutdown. " +
    "A node in transition is waited for.",
  schema: {
    ...targetFields,
    target: required(string(target), "`power on`, `power off`, or `reboot`, which is off and then on."),
    allow_reboot: optional(bool(), "Lets it power off or reboot a deployed node."),
    drain,
  },
  async plan(args) {
    const { target, allow_reboot } = args.config;
    if (target === "power on") return;
    const fate = target === unknown ? "may lose power" : FATES[target];
    await announce(args, powerGoal("power off", allow_reboot), fate, "The power is cut without a shutdown.");
  },
  async invoke(args) {
    const { target, allow_reboot } = args.config;
    const switchTo = async (power: "power on" | "power off") => {
      const node = await carryOut(args, powerGoal(power, allow_reboot));
      args.progress(`Node ${nodeLabel(node)}: ${node.power_state}`);
    };
    if (target !== "power on") await switchTo("power off");
    if (target === "power off") return;
    await switchTo("power on").catch((error: unknown) => {
      if (target === "reboot") args.diagnostics.warn("The node may be left off", "The reboot stopped half-way.");
      throw error;
    });
  },
});
