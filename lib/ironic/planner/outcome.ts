import { failed, isIn, type Node, nodeCommand, UNDEPLOY, VERBS } from "../model";
import { patchOf, type Action, type TransitionWrite } from "./action";
import { skipListOps } from "./deployment/instance-info";
import { recordUndeploy } from "./deployment/undeploy";
import type { Situation } from "./goal";

const CONDUCTOR_DIED = /can't be resumed by conductor|due to conductor take ?over/;
const RETRIES = 2;

/** Older releases read each system before they count them, and stumble over a board that is no whole computer. */
const SEVERAL_SYSTEMS = /System count is not exactly one|is missing from the resource \S*\/Systems\//;
const NAME_SYSTEM =
  'The BMC has several systems. End its address with the path of the host\'s, which "doctor --bmc" shows from where the BMC can be reached.';

const LACKS_RESOURCE = /The attribute \S+ is missing from the resource/;
const INSPECT_OTHERWISE =
  'Its BMC lacks something that Ironic asks for. Set inspect_interface = "agent", or give it a port and no inspect.';

const FIX_AND_RETRY = "Fix the cause and try again; the node is recovered first.";
const DISKS_UNTOUCHED = "Its system is down, and its disks were not touched.";
const WHAT_FAILED: Record<keyof typeof VERBS, [reason: string, advice: string]> = {
  manage: ["failed verification of its BMC", "Check the BMC's address, credentials and certificate, then try again."],
  inspect: ["failed inspection", FIX_AND_RETRY],
  clean: ["failed cleaning", FIX_AND_RETRY],
  provide: ["failed automated cleaning", FIX_AND_RETRY],
  adopt: ["failed adoption", "The machine was not touched. Fix the cause and try again."],
  active: ["failed to deploy", FIX_AND_RETRY],
  rebuild: ["failed to rebuild", FIX_AND_RETRY],
  deleted: [
    "failed to undeploy",
    `Its disks may not be erased. Fix the cause and try again, which finishes the erase. To give up on the machine, run ${nodeCommand("release", undefined, "--give-up")}.`,
  ],
  service: ["failed servicing", "Fix the cause and try again, or revert the change to return the node to active."],
  rescue: ["failed to enter rescue", `${DISKS_UNTOUCHED} Fix the cause and try again, or end the rescue.`],
  unrescue: ["failed to leave rescue", `${DISKS_UNTOUCHED} Fix the cause and try again.`],
};

/** The verdict on this run's last transition, when it went wrong. */
export function verdictOnFailure({ node, goal, attempts }: Situation): Action | undefined {
  const last = attempts.findLast(({ kind }) => kind === "transition" || kind === "retry");
  if (last?.kind !== "transition") return undefined;
  const { target } = last.transition;
  if (target === "abort" || !isIn(node, ...VERBS[target].fails)) return undefined;
  const isUnrecorded = target === "deleted" && !UNDEPLOY.read(node);
  if (isUnrecorded && (goal.kind === "deploy" || goal.kind === "undeploy"))
    return recordUndeploy({ node, goal, attempts });

  const retries = attempts.filter(({ kind }) => kind === "retry").length;
  const cutShort = CONDUCTOR_DIED.test(node.last_error ?? "");
  if (cutShort && retries < RETRIES && isRepeatable(last)) return { kind: "retry" };
  // Somebody may undeploy the node by hand, and its cleaning must then pass over no array.
  const tidying = goal.kind === "deploy" ? patchOf(skipListOps(node)) : undefined;
  const [reason, usual] = WHAT_FAILED[target];
  const advice = adviceOnBmc(node, target) ?? usual;
  return tidying ?? failed(reason, [...(last.advice ?? []), advice].join("\n"));
}

function adviceOnBmc({ driver_info, last_error }: Node, target: keyof typeof VERBS): string | undefined {
  if (!driver_info.redfish_system_id && SEVERAL_SYSTEMS.test(last_error ?? "")) return NAME_SYSTEM;
  return target === "inspect" && LACKS_RESOURCE.test(last_error ?? "") ? INSPECT_OTHERWISE : undefined;
}

/** A running system is not rebooted twice unasked, and neither firmware nor a user's own steps are run twice. */
function isRepeatable({ transition, purposes = [] }: TransitionWrite): boolean {
  const rebootsSystem = ["service", "rescue", "unrescue"].includes(transition.target);
  return !rebootsSystem && !purposes.includes("firmware") && !purposes.includes("steps");
}
