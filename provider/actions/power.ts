import * as z from "zod";
import { isDeployed, isIn, nodeLabel, refuse } from "../../lib/ironic/model";
import { action } from "../connection";
import { bool, optional, required, string, unknown } from "../plugin";
import { announce, carryOut, type Guard, targetFields } from "./node-action";

const target = z.enum(["power on", "power off", "reboot"], 'Use one of "power on", "power off", "reboot"');

const guardFor =
  (allowed: boolean): Guard =>
  (node) => {
    // The engine would take the node out of its failure first, which is more than was asked for.
    if (isIn(node, "service failed")) return refuse("failed its servicing", "Service it again, or revert that change.");
    if (allowed || !isDeployed(node)) return undefined;
    return refuse("is deployed, and this would stop its system", "Set allow_reboot = true to do it anyway.");
  };

export const power = action({
  name: "ironic_power",
  description:
    "Powers a node on or off, or reboots it, and waits for the BMC to confirm. It cuts the power without a shutdown. " +
    "A node in transition is waited for.",
  schema: {
    ...targetFields,
    target: required(string(target), "`power on`, `power off`, or `reboot`, which is off and then on."),
    allow_reboot: optional(bool(), "Lets it power off or reboot a deployed node."),
  },
  async plan(args) {
    const { target, allow_reboot } = args.config;
    if (target === "power on") return;
    const effect = target === unknown ? "may lose power" : target === "reboot" ? "will reboot" : "will be powered off";
    await announce(args, effect, "The power is cut without a shutdown.", guardFor(Boolean(allow_reboot)));
  },
  async invoke(args) {
    const { target, allow_reboot } = args.config;
    const switchTo = async (power: "power on" | "power off") => {
      const node = await carryOut(args, { power }, guardFor(power === "power on" || allow_reboot === true));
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
