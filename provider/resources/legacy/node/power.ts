import { backoff } from "../../../../lib/clock";
import { type IronicClient, noReply, path } from "../../../../lib/ironic/api";
import { type Node, NodeError, type PowerTarget } from "../../../../lib/ironic/model";

/** Ironic's own limit for a soft change, which is its longest. */
const DEFAULT_SECONDS = 600;
/** Ironic gives each half of a reboot the whole timeout, and then needs a moment to report. */
const patience = (seconds: number) => (2 * seconds + 30) * 1000;

/** Sends one power request, and waits for its outcome. */
export async function changePower(
  { nodes, session }: IronicClient,
  uuid: string,
  target: PowerTarget,
  timeout: number | null,
  signal: AbortSignal,
): Promise<Node> {
  const outcome = target.endsWith("off") ? "power off" : "power on";
  let node = await nodes.get(uuid, { signal });
  if (node.power_state === outcome && !target.endsWith("rebooting")) return node;

  const body = { target, ...(timeout && { timeout }) };
  await session.request({ method: "PUT", path: path`/nodes/${uuid}/states/power`, body, signal }, noReply);
  const deadline = session.clock.now() + patience(timeout || DEFAULT_SECONDS);
  for (let poll = 0; poll === 0 || (node.target_power_state && session.clock.now() < deadline); poll++) {
    await session.clock.sleep(backoff(poll), signal);
    node = await nodes.get(uuid, { signal });
  }
  if (!node.target_power_state && !node.last_error && node.power_state === outcome) return node;
  const advice = "Check the BMC, or raise power_state_timeout, then try again.";
  throw new NodeError(node, { code: "failed", reason: `did not finish "${target}"`, advice, field: "power" });
}
