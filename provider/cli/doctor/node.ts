import {
  isApiError,
  orHidden,
  redact,
  type CallOptions,
  type IronicClient,
  type TokenScope,
} from "../../../lib/ironic/api";
import { askBmc } from "../../../lib/ironic/engine";
import { isRedacted, nodeLabel, type Node } from "../../../lib/ironic/model";
import { OWN_PARENT } from "../../../lib/ironic/planner";
import { show } from "../../../lib/problem";
import { failed, ok, warning, type Finding } from "./check";

/** A deployment fills `instance_info`, so an idle node is not at fault for what that lacks. */
const SUPPLIED_BY_DEPLOYMENT = /instance_info|image_source|image href/;

const NO_RAMDISK = /deploy_(kernel|ramdisk|iso)/;

/** By Ironic's words. The first that fits is taken. */
const FIXES: readonly (readonly [RegExp, string])[] = [
  [
    NO_RAMDISK,
    "Set deploy_kernel and deploy_ramdisk to the agent's URLs: in the node's driver_info, " +
      "or for every node under [conductor] in ironic.conf.",
  ],
  [/does not have any port/, "Give the node a port block with the MAC address that it boots from."],
  [/no HTTP URL or HTTP root/, "Set http_url and http_root under [deploy] in ironic.conf."],
  [/driver_info/, "Correct the node's bmc block or its driver_info."],
  [/root device/i, "Correct the node's root_device."],
  [/capabilit/, "Correct the node's boot_mode and secure_boot, or the capabilities in its properties."],
];
const OTHER_FIX = "Correct what Ironic names, on the node or in ironic.conf.";

/** Whether a node has what a deployment needs of it, as Ironic's own validation tells. */
export async function checkNode(client: IronicClient, ident: string, options: () => CallOptions): Promise<Finding> {
  const scope = await client.session.scope(options().signal);
  const node = await client.nodes.find(ident, options());
  if (!node) return notFound(ident, scope);
  const subject = `Node ${nodeLabel(node)}`;
  if (node.parent_node === node.uuid) return failed(`${subject} ${OWN_PARENT.reason}.`, OWN_PARENT.advice);
  const tenancy = tenancyOf(node, scope);

  let results;
  try {
    results = await orHidden(client.nodes.validate(node.uuid, options()));
  } catch (error) {
    if (!isApiError(error, "invalid") && !isApiError(error, "not-found")) throw error;
    if (!error.fault.startsWith("No valid host")) throw error;
    const fix = `Start a conductor that has the driver ${node.driver} in the node's conductor_group, or change the group.`;
    return failed(`${subject} has no conductor. ${error.fault}`, fix);
  }
  if (!results) {
    const message = `${subject} may not be validated with these credentials, nor by default deployed.`;
    const fix = "Use the member role in the project that owns the node, or the admin role in the one that leases it.";
    return { ...warning(message, fix), details: tenancy };
  }

  // The deploy interface repeats the boot interface's complaint.
  const reasons = new Set(
    [results.boot, results.deploy].flatMap((it) => (it?.result === false ? [it.reason ?? ""] : [])),
  );
  const faults = [...reasons].filter((reason) => !SUPPLIED_BY_DEPLOYMENT.test(reason)).map(redact);
  const data = { uuid: node.uuid, faults };
  if (faults.length === 0) {
    const problem = await bmcProblem(client, node, options);
    if (problem) {
      const fix = "Correct the node's bmc block, or the account at the BMC, and apply.";
      return { ...failed(`${subject} has a BMC that Ironic cannot use.`, fix), details: [problem, ...tenancy], data };
    }
    const interfaces = `boot (${node.boot_interface}) and deploy (${node.deploy_interface}) interfaces`;
    return ok(`${subject} has what its ${interfaces} need.`, { details: [ramdiskOf(node), ...tenancy], data });
  }

  const lack = faults.some((fault) => NO_RAMDISK.test(fault)) ? "has no agent ramdisk" : "cannot be deployed yet";
  const fixes = new Set(faults.map((fault) => FIXES.find(([words]) => words.test(fault))?.[1] ?? OTHER_FIX));
  const fix = [...fixes, "Then run this again: Ironic names only the first fault of each interface."].join("\n");
  return { ...failed(`${subject} ${lack}.`, fix), details: [...faults, ...tenancy], data };
}

async function bmcProblem(client: IronicClient, node: Node, options: () => CallOptions): Promise<string | undefined> {
  try {
    return await askBmc(client, node.uuid, options().signal);
  } catch (error) {
    if ((error as Error).name === "TimeoutError") return "It did not answer in time. For a slow one, raise --timeout.";
    throw error;
  }
}

function notFound(ident: string, scope: TokenScope | undefined): Finding {
  const enrol = "Check the name. For a machine that is not enrolled yet, use --bmc.";
  if (scope?.kind !== "project") return failed(`Ironic has no node ${show(ident)}.`, enrol);
  const message = `Ironic shows no node ${show(ident)} to ${scope.label}.`;
  return failed(message, `Use the project that owns or leases it. ${enrol}`);
}

function tenancyOf({ owner, lessee }: Node, scope: TokenScope | undefined): string[] {
  if (scope?.kind !== "project") return [];
  if (owner === scope.id) return ["The token's project owns it."];
  return lessee === scope.id ? ["The token's project leases it."] : [];
}

/** Where the agent comes from, on a node whose validation does not miss it. */
function ramdiskOf({ driver_info, boot_interface, deploy_interface }: Node): string {
  if (boot_interface === "fake") return "The fake boot interface boots no agent.";
  if (isRedacted(driver_info)) return "Ironic misses no agent ramdisk. These credentials may not see which it boots.";
  const has = (name: string) => Object.entries(driver_info).some(([key, value]) => key.endsWith(name) && value);
  const bootsIso = has("deploy_iso") && !boot_interface?.endsWith("pxe");
  if (bootsIso || (has("deploy_kernel") && has("deploy_ramdisk"))) return "Its driver_info names the agent ramdisk.";
  if (deploy_interface === "ramdisk") return "It boots the server's default agent ramdisk, if it is cleaned at all.";
  return "It boots the server's default agent ramdisk.";
}
