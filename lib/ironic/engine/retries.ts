import { backoff, type Clock } from "../../clock";
import { isApiError, isTransient } from "../api";
import { IronicError } from "../model";

/** How often a refusal may be put down to a state that moved on since we looked. */
const MOST_OVERTAKEN = 2;

/** The longer the queue, the longer each pause in it, so that together its nodes try a few times a second. */
const longestPause = (queued: number) => Math.min(Math.max(queued * 400, 2000), 60_000);

/** One run's failed attempts at its next write. */
export interface Retry {
  /** Why the write has not been accepted yet. */
  readonly cause: string | undefined;
  /** Waits before the next attempt, or rethrows an error that is not worth one. */
  pauseAfter(error: unknown, signal: AbortSignal): Promise<void>;
  /** The write has taken effect, or the run is over. */
  reset(): void;
}

/** Decides which failed writes are tried again, and paces the runs that Ironic is too busy for. */
export class Retries {
  readonly #queue = new Set<Retry>();

  /** `patience` is how long to keep trying a write that gets no answer, in milliseconds. */
  constructor(
    private readonly clock: Clock,
    private readonly patience: number,
  ) {}

  begin(): Retry {
    let failures: { since: number; count: number; last: unknown } | undefined;
    const retry: Retry = {
      get cause() {
        return failures?.last instanceof IronicError ? failures.last.message : undefined;
      },
      pauseAfter: (error, signal) => {
        const { since = this.clock.now(), count = 0 } = failures ?? {};
        failures = { since, count: count + 1, last: error };
        if (!this.#isWorthRetrying(error, since, count)) throw error;
        const busy = isApiError(error, "busy") && error.fromIronic;
        if (busy) this.#queue.add(retry);
        return this.clock.sleep(backoff(count, longestPause(busy ? this.#queue.size : 0)), signal);
      },
      reset: () => {
        failures = undefined;
        this.#queue.delete(retry);
      },
    };
    return retry;
  }

  #isWorthRetrying(error: unknown, since: number, earlierFailures: number): boolean {
    // Ironic's own locks and 503s are a queue, which only the run's timeout ends.
    if (isApiError(error, "locked", "busy") && error.fromIronic) return true;
    if (isApiError(error, "wrong-state", "not-found")) return earlierFailures < MOST_OVERTAKEN;
    return isTransient(error) && this.clock.now() - since < this.patience;
  }
}
