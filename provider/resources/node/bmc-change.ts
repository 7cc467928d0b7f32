import { isApiError } from "../../../lib/ironic/api";
import {
  bmcIdentities,
  holdsSystem,
  identitiesOfSettings,
  IronicError,
  isIn,
  isSameMachine,
  macOf,
  type Node,
  nodeLabel,
} from "../../../lib/ironic/model";
import { sent, type Write } from "../../../lib/ironic/planner";
import type { Connection } from "../../connection";
import type { Connected, Diagnostics } from "../../plugin";
import type { NodeChange } from "./goal";
import { nodeSettings } from "./request";

// Ironic takes new BMC settings for a verified node without trying them.

/** A BMC that is there answers within seconds. */
const ANSWER_MILLISECONDS = 20_000;

/** Tries the settings that an apply has written, unless its own work has shown that they are right. */
export async function warnIfBmcFails(args: Connected<Connection>, node: Node, writes: readonly Write[]): Promise<void> {
  const { connection, diagnostics } = args;
  const changed = writes.some(
    (write) => write.kind === "patch" && write.ops.some(({ path }) => path.startsWith("/driver")),
  );
  const tried = writes.some((write) => write.kind === "power" || sent([write], "clean", "inspect", "service"));
  if (!changed || tried || isIn(node, "enroll") || bmcIdentities(node).length === 0) return;

  const signal = AbortSignal.any([args.signal, AbortSignal.timeout(ANSWER_MILLISECONDS)]);
  const problem = await connection.engine.client.nodes.askBmc(node.uuid, { signal }).then(() => undefined, problemIn);
  if (!problem || args.signal.aborted) return;
  diagnostics.warn(
    `The BMC of node ${nodeLabel(node)} does not work with its new settings`,
    `${problem}\nThe settings are saved. Correct them and apply again, or Ironic will put the node in maintenance.`,
    ["bmc"],
  );
}

/** Undefined where the failure is not the BMC's: Ironic is busy, or will not or cannot ask it. */
function problemIn(error: unknown): string | undefined {
  if (!(error instanceof IronicError)) return `It did not answer within ${ANSWER_MILLISECONDS / 1000} s.`;
  return isApiError(error, "server", "invalid") && !/does not support|not implemented/.test(error.fault)
    ? error.fault
    : undefined;
}

/** A running system does not follow its node to another machine, and Ironic would go on calling the node active. */
export function warnOfNewChassis({ prior, planned }: NodeChange, diagnostics: Diagnostics): void {
  if (!prior || !holdsSystem({ provision_state: prior.provision_state ?? "enroll" })) return;
  const [before, after] = [prior, planned].map((state) => identitiesOfSettings(nodeSettings(state)));
  const oldMacs = prior.port.map(macOf);
  const allMacsNew =
    oldMacs.length > 0 && planned.port.length > 0 && !planned.port.some((port) => oldMacs.includes(macOf(port)));
  if (!allMacsNew || !before?.length || !after?.length || isSameMachine(before, after)) return;
  diagnostics.warn(
    `Node "${prior.name}" looks like another machine`,
    "It gets a new BMC and all new MAC addresses. Nothing is installed by that, and Ironic will still call it deployed.\n" +
      "If the disks have moved with it, there is nothing more to do. If they have not, apply this change first, and then " +
      "apply again with -replace on its ironic_deployment. Add -replace on the node to build its RAID as well.",
    ["bmc"],
  );
}
