import { backoff, deadline } from "../../clock";
import { type IronicClient, isApiError } from "../api";
import { BRIEF_MAINTENANCE, failed, inBriefMaintenance, isIn, isSettled, type Node, NodeError } from "../model";
import { DEFAULT_TIMEOUT, type RunOptions } from "./converge";

/** A change to a port or port group of one node. */
export interface PartChange<T> {
  node: string;
  /** Ironic allows it only in maintenance, or before the node is made available. */
  restricted?: boolean;
  /** May be called again after a refusal. */
  write: (signal: AbortSignal) => Promise<T>;
}

/** How often a refusal may be put down to a state that moved on since we looked. */
const OVERTAKEN = 2;

/** The latest change for each node. Two at once would lift each other's maintenance. */
const queues = new WeakMap<IronicClient, Map<string, Promise<unknown>>>();

/** Waits until Ironic has stopped working on the node, then writes, in brief maintenance where that is needed. */
export function changePart<T>(client: IronicClient, change: PartChange<T>, options: RunOptions = {}): Promise<T> {
  const queue = queues.get(client) ?? new Map<string, Promise<unknown>>();
  const key = change.node.toLowerCase();
  const run = () => whenSettled(client, change, options);
  const turn = queue.get(key)?.then(run, run) ?? run();
  queues.set(client, queue.set(key, turn));
  return turn;
}

async function whenSettled<T>(client: IronicClient, change: PartChange<T>, options: RunOptions): Promise<T> {
  const { clock } = client.session;
  const seconds = options.timeoutSeconds ?? DEFAULT_TIMEOUT;
  const limit = deadline(clock, seconds, options.signal);
  const { signal } = limit;
  let node: Node | undefined;
  try {
    for (let round = 0, refusals = 0; ; round++) {
      node = await client.nodes.get(change.node, { signal });
      try {
        if (isSettled(node)) return await attempt(client, node, change, signal);
      } catch (error) {
        const overtaken = isApiError(error, "wrong-state") && ++refusals <= OVERTAKEN;
        if (!overtaken && !isApiError(error, "locked")) throw error;
      }
      await clock.sleep(backoff(round), signal);
    }
  } catch (error) {
    if (!limit.expired() || !node) throw error;
    throw new NodeError(node, failed(`was still busy after ${seconds} s`, "Try again, or raise the timeout."));
  } finally {
    limit.cancel();
  }
}

async function attempt<T>({ nodes }: IronicClient, node: Node, change: PartChange<T>, signal: AbortSignal) {
  const enter = change.restricted && !node.maintenance && !isIn(node, "enroll", "manageable");
  if (!enter && !inBriefMaintenance(node)) return change.write(signal);
  try {
    if (enter) await nodes.setMaintenance(node.uuid, BRIEF_MAINTENANCE, { signal });
    return await change.write(signal);
  } finally {
    // Without the signal, so that an interrupt lifts it too. Maintenance that somebody set meanwhile stays.
    if (inBriefMaintenance(await nodes.get(node.uuid))) await nodes.clearMaintenance(node.uuid);
  }
}
