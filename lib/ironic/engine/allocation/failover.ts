import { backoff } from "../../../clock";
import { asJson } from "../../../json";
import { ApiError, type IronicClient } from "../../api";
import {
  FAILOVER_PATH,
  type FailoverCause,
  failoverRecord,
  hasFailedFirstDeployment,
  hasPowerFailure,
  isAbandoned,
  isDeployed,
  isHalfDeployed,
  type Node,
  NodeError,
  readMember,
  refused,
  visibleError,
} from "../../model";
import { type AllocatedSystem, FOREIGN, isDeployedUnder, leavingOps } from "../../planner";

/** The node that an allocation leaves. */
export interface Departure {
  node: string;
  system: AllocatedSystem;
  /** Left out, the node is sound, and the allocation's request has changed. */
  cause?: FailoverCause | undefined;
}

/** One lost packet must not move a host, so a system counts as silent only after so many tries, a second apart. */
const PROBE_TRIES = 3;
/** A BMC that is out of reach can keep Ironic trying for minutes, and the new system should not wait for that. */
const POWER_OFF_SECONDS = 20;
/** Ironic may find the power failure again in the moment that the node is out of maintenance. */
const MAINTENANCE_TRIES = 10;

const REASONS: Readonly<Record<FailoverCause, string>> = {
  dead: "Failover: this node was dead, and its host now runs on another. Keep it off until it has been undeployed.",
  failed: "Failover: a first deployment failed on this node, and its host has moved to another.",
};

const RECOVERED = refused("is no longer dead", "Its host has not been moved. Make a new plan.");
const IN_USE = refused("is no longer in a failed deployment", "Its host has not been moved. Make a new plan.");

/** All that is done to a node which its host leaves. Nothing here sends a provision verb, so nothing here erases. */
export class Failover {
  constructor(private readonly client: IronicClient) {}

  /** Undefined for a node that its host should stay on, such as one whose system answers under a silent BMC. */
  async causeOn(node: Node, signal: AbortSignal): Promise<FailoverCause | undefined> {
    if (!hasPowerFailure(node)) return hasFailedFirstDeployment(node) ? "failed" : undefined;
    const probe = readMember(node)?.probe;
    for (let tries = 0; probe && tries < PROBE_TRIES; tries++) {
      if (tries > 0) await this.client.session.clock.sleep(1000, signal);
      if (!(await this.client.findProbeProblem(probe, signal))) return undefined;
    }
    return "dead";
  }

  /** Comes just before the allocation lets go. It proves from a live read that the node is its own, and is still lost. */
  async announce(allocation: string, { node: uuid, system, cause }: Departure, signal: AbortSignal): Promise<void> {
    const { nodes } = this.client;
    const node = await nodes.get(uuid, { signal });
    if (node.instance_uuid !== allocation && !isDeployedUnder(allocation, system, node)) {
      throw new NodeError(node, FOREIGN);
    }
    if (!cause) return;
    if (cause === "failed") {
      if (isDeployed(node) && !hasFailedFirstDeployment(node)) throw new NodeError(node, IN_USE);
      // The node is available again by now, and another host would take it as soon as it is let go.
      return nodes.setMaintenance(uuid, REASONS.failed, { signal });
    }
    if ((await this.causeOn(node, signal)) !== "dead") throw new NodeError(node, RECOVERED);
    const value = asJson(failoverRecord(node, allocation));
    await nodes.patch(uuid, [{ op: "add", path: FAILOVER_PATH, value }], { signal });
  }

  /** Keeps an abandoned node in maintenance, and tries to turn it off. Returns the node if it may still be running. */
  async fence(uuid: string, signal: AbortSignal): Promise<Node | undefined> {
    const { nodes } = this.client;
    const node = await nodes.find(uuid, { signal });
    if (!node || !isAbandoned(node)) return undefined;
    // A deployment that never finished is dropped and not moved, so it cannot take the node out of its group.
    if (isHalfDeployed(node)) await this.leaveGroup(uuid, signal);
    await this.#keepInMaintenance(uuid, signal);
    const isOff = await this.#turnOff(uuid, signal);
    // A power check that was under way may have set the fault again.
    await this.#keepInMaintenance(uuid, signal);
    return isOff ? undefined : node;
  }

  /** Until this is done, an abandoned node counts as a member that is down. */
  async leaveGroup(uuid: string, signal: AbortSignal): Promise<void> {
    const node = await this.client.nodes.find(uuid, { signal });
    const ops = node && isAbandoned(node) ? leavingOps(node) : [];
    if (ops.length > 0) await this.client.nodes.patch(uuid, ops, { signal });
  }

  /** Ironic ends the maintenance for a power failure once the BMC answers. Only leaving maintenance clears that fault. */
  async #keepInMaintenance(uuid: string, signal: AbortSignal): Promise<void> {
    const { nodes } = this.client;
    for (let tries = 0; tries < MAINTENANCE_TRIES; tries++) {
      const node = await nodes.get(uuid, { signal });
      if (node.maintenance_reason === REASONS.dead && !node.fault) return;
      await nodes.clearMaintenance(uuid, { signal });
      await nodes.setMaintenance(uuid, REASONS.dead, { signal });
    }
  }

  /** Whether the machine was seen to be off. */
  async #turnOff(uuid: string, signal: AbortSignal): Promise<boolean> {
    const { nodes, session } = this.client;
    try {
      await nodes.setPowerState(uuid, "power off", undefined, { signal });
    } catch (error) {
      if (error instanceof ApiError) return false;
      throw error;
    }
    const end = session.clock.now() + POWER_OFF_SECONDS * 1000;
    for (let poll = 0; session.clock.now() < end; poll++) {
      await session.clock.sleep(backoff(poll, 2000), signal);
      const node = await nodes.get(uuid, { signal });
      if (!node.target_power_state) return node.power_state === "power off" && !visibleError(node);
    }
    return false;
  }
}
