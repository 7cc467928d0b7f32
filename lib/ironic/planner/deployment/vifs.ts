import { type Failure, refused } from "../../model";
import type { Action } from "../action";
import type { DeployGoal, Situation } from "../goal";

// The Neutron ports that are attached to a node. Ironic itself detaches them all when it undeploys.

export function refusalOfVifs({ node, goal }: Situation<DeployGoal>): Failure | undefined {
  const networkInterface = goal.instanceInfo.network_interface ?? node.network_interface;
  // That interface accepts every VIF, and attaches none.
  if (!goal.vifs?.length || networkInterface !== "noop") return undefined;
  const advice = 'Set its "network_interface" to "flat" or "neutron", or leave the VIFs out.';
  return refused("cannot take VIFs, because its network interface is noop", advice, "vifs");
}

/** The next step towards the node having exactly these VIFs. */
export function nextVifAction(
  { vifs, attempts }: Situation,
  wanted: readonly string[] | undefined,
): Action | undefined {
  if (!wanted) return undefined;
  if (!vifs) return { kind: "read", part: "vifs" };
  const missing = wanted.find((id) => !vifs.includes(id));
  const surplus = vifs.find((id) => !wanted.includes(id));
  if (surplus === undefined) {
    const replaces = attempts.flatMap((attempt) => (attempt.kind === "detach-vif" ? attempt.id : []));
    return missing === undefined ? undefined : { kind: "attach-vif", id: missing, replaces };
  }

  // Where Ironic asks Neutron before it looks for a free port, a wrong ID fails while the old VIF still works.
  const wasTried = (id: string) => attempts.some((attempt) => attempt.kind === "attach-vif" && attempt.id === id);
  const untried = wanted.find((id) => !vifs.includes(id) && !wasTried(id));
  return untried === undefined
    ? { kind: "detach-vif", id: surplus }
    : { kind: "attach-vif", id: untried, ifRoom: true };
}
