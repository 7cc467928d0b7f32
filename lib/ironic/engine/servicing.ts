import { Mutex } from "../../mutex";
import type { IronicClient } from "../api";
import {
  type Failure,
  isDeployed,
  isIn,
  type Node,
  NodeError,
  nodeLabel,
  nodeReply,
  readJournal,
  refuse,
  settle,
} from "../model";
import { nextRun, type NodeGoal, type Observation } from "../planner";
import { converge, DEFAULT_TIMEOUT, type Engine, type Progress, type RunOptions } from "./converge";
import type { Provisioner } from "./provisioner";

const peerSchema = nodeReply.pick({ uuid: true, name: true, provision_state: true, extra: true });
type Peer = Pick<Node, keyof typeof peerSchema.shape>;

const POLL = 1000;
/** How long the call that repairs a failed node may take to arrive. Terraform starts its calls in any order. */
const GRACE = 5000;

/** Interrupts a run before its first write to a running machine that it will reboot. */
class TurnNeeded extends Error {}

/** Takes nodes to their goals, so that running machines reboot one at a time, and none after a failure. */
export class Servicing {
  readonly #turns = new Mutex();
  /** The nodes that a call is changing now. */
  readonly #changing = new Set<string>();
  /** The node whose servicing failed last. It may be active all the same, so Ironic alone cannot tell. */
  #failed: string | undefined;

  constructor(
    private readonly client: IronicClient,
    private readonly engine: Engine,
  ) {}

  /** Refuses a goal that this server is too old for, as far as that is known before the node is. */
  async check(goal: NodeGoal, signal?: AbortSignal): Promise<void> {
    if (goal.firmware?.length) await this.client.session.require(["firmware"], signal);
    const hardware = goal.bios ?? goal.firmware?.[0] ?? goal.steps?.[0];
    if (goal.state === "adopted" && goal.allowReboot && hardware)
      await this.client.session.require(["servicing"], signal);
  }

  async configure(start: Observation, goal: NodeGoal, options: RunOptions): Promise<Node> {
    const { uuid } = start.node;
    const provisioner = stoppingBeforeReboot(this.engine.provisioner, goal);
    this.#changing.add(uuid);
    try {
      return (await converge({ ...this.engine, provisioner }, start, goal, options)) as Node;
    } catch (error) {
      if (!(error instanceof TurnNeeded)) throw error;
      await this.client.session.require(["servicing"], options.signal);
      // Any inspection is over by the time that a node is serviced.
      return await this.#inTurn(uuid, { ...goal, inspect: undefined }, options);
    } finally {
      this.#changing.delete(uuid);
    }
  }

  /** Time in the queue does not count against the timeout, which would otherwise run out in mid-reboot. */
  async #inTurn(uuid: string, goal: NodeGoal, options: RunOptions): Promise<Node> {
    const { signal, timeoutSeconds = DEFAULT_TIMEOUT } = options;
    const { clock } = this.engine;
    for (let waited = 0, unattended = 0, awaited: Peer | undefined; ; waited += POLL) {
      const release = await this.#turns.take(signal);
      try {
        const node = await this.client.nodes.get(uuid, { signal });
        // Watching one node is cheaper than listing them all.
        const still = awaited && (await this.client.nodes.find(awaited.uuid, { signal }));
        awaited = still && this.#holdsUp(still, node) ? still : await this.#obstacle(node, signal);
        if (!awaited) return await this.#service(node, goal, options);

        const broken = !isBeingServiced(awaited);
        unattended = broken && !this.#changing.has(awaited.uuid) ? unattended + POLL : 0;
        const failedHere = unattended > 0 && awaited.uuid === this.#failed;
        if (failedHere || unattended > GRACE || waited >= timeoutSeconds * 1000) {
          throw new NodeError(node, broken ? afterFailure(awaited) : stillBusy(awaited, timeoutSeconds));
        }
      } finally {
        release();
      }
      await clock.sleep(POLL, signal);
    }
  }

  /** Another node that must be up again first. Asking Ironic also finds what a killed or failed run left. */
  async #obstacle(node: Node, signal?: AbortSignal): Promise<Peer | undefined> {
    const query = { fields: Object.keys(peerSchema.shape).join() };
    for await (const page of this.client.nodes.pages(query, peerSchema, { signal })) {
      const found = page.find((peer) => this.#holdsUp(peer, node));
      if (found) return found;
    }
    return undefined;
  }

  #holdsUp(peer: Peer, node: Node): boolean {
    if (peer.uuid === node.uuid || !isDeployed(peer)) return false;
    // Two failed nodes must not block each other's repair.
    const down = isIn(peer, "service failed", "service hold") && !isIn(node, "service failed");
    return (isBeingServiced(peer) || down || peer.uuid === this.#failed) && readJournal(peer).phase !== "ready";
  }

  async #service(node: Node, goal: NodeGoal, options: RunOptions): Promise<Node> {
    let started = false;
    const onProgress = (progress: Progress) => {
      started ||= progress.kind === "write" && progress.write.kind === "transition";
      options.onProgress?.(progress);
    };
    try {
      const serviced = (await converge(this.engine, { node }, goal, { ...options, onProgress })) as Node;
      this.#failed = undefined;
      return serviced;
    } catch (error) {
      if (started && error instanceof NodeError) this.#failed = node.uuid;
      throw error;
    }
  }
}

const isBeingServiced = (peer: Peer) => isIn(peer, "servicing", "service wait");

function stoppingBeforeReboot(provisioner: Provisioner, goal: NodeGoal): Provisioner {
  return {
    observe: (...args) => provisioner.observe(...args),
    changed: (...args) => provisioner.changed(...args),
    async perform(observation, write, signal) {
      if (willReboot(observation, goal)) throw new TurnNeeded();
      return provisioner.perform(observation, write, signal);
    },
  };
}

function willReboot(observation: Observation, goal: NodeGoal): boolean {
  const { node } = observation;
  if (!goal.allowReboot || !isIn(node, "active", "service failed")) return false;
  const run = nextRun(observation, goal, settle(readJournal(node), node), []);
  return run.kind === "run" && run.steps.length > 0;
}

function afterFailure(peer: Peer): Failure {
  return refuse(
    `was not serviced, because the servicing of node ${nodeLabel(peer)} did not succeed`,
    `It was not rebooted. Node ${nodeLabel(peer)} is in "${peer.provision_state}": ` +
      "fix it and repeat its change, or revert that change. Then try again.",
  );
}

function stillBusy(peer: Peer, seconds: number): Failure {
  return refuse(
    `was not serviced, because node ${nodeLabel(peer)} was still being serviced after ${seconds} s`,
    "It was not rebooted. Try again, or raise the timeout.",
  );
}
