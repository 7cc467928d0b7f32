import { setMaxListeners } from "node:events";
import { type Clock, deadline } from "../../clock";
import { type Node, TimeoutError } from "../model";
import type { Write } from "../planner";

export type Progress = { node: Node } & (
  | { /** The node's state or step is new. */ kind: "state"; step: string | undefined }
  | { /** A write has taken effect. `node` is as it was before. */ kind: "write"; write: Write }
  | {
      /** The call waits for something other than the node's own work. `message` completes "Node x ...". */ kind: "wait";
      message: string;
    }
  | { /** `summary` completes "Node x ...". */ kind: "warning"; summary: string; message: string }
);

export interface RunOptions {
  signal?: AbortSignal | undefined;
  /** For the whole call, less any wait for a turn or a probe. Three hours by default: erasing large disks is slow. */
  timeoutSeconds?: number | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Called inside the turn, before a running system is stopped. If it throws, the system stays, and the rollout stops. */
  drain?: DrainHook | undefined;
  /** Called once a system that was drained is ready again, or has stayed after all. It needs `drain`. */
  resume?: DrainHook | undefined;
}

/** What a part of a call needs in order to wait, and to say so. */
export type Following = Pick<RunOptions, "onProgress"> & { signal: AbortSignal };

/** It may be called again after a crash. The call's timeout does not count while it runs. */
export type DrainHook = (node: Node, signal: AbortSignal) => Promise<void> | void;

export const DEFAULT_TIMEOUT = 3 * 3600;

/** For a call that was given no signal. */
export const NEVER_ABORTED: AbortSignal = new AbortController().signal;
// Any number of calls share it.
setMaxListeners(0, NEVER_ABORTED);

/** Runs a change under the options' signal and timeout. `what` begins the sentence that tells of a timeout. */
export async function inTime<T>(
  clock: Clock,
  what: string,
  options: RunOptions,
  change: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const seconds = options.timeoutSeconds ?? DEFAULT_TIMEOUT;
  const limit = deadline(clock, seconds, options.signal);
  try {
    return await change(limit.signal);
  } catch (error) {
    if (!limit.expired()) throw error;
    throw new TimeoutError(`${what} was not ready within ${seconds} s. Try again, or raise the timeout.`);
  } finally {
    limit.cancel();
  }
}
