import { setTimeout } from "node:timers/promises";

export interface Clock {
  /** Milliseconds since any fixed moment. */
  now(): number;
  /** Rejects with the signal's reason when it aborts. */
  sleep(milliseconds: number, signal?: AbortSignal): Promise<void>;
}

export const systemClock: Clock = {
  now: () => performance.now(),
  sleep: (milliseconds, signal) =>
    setTimeout(milliseconds, undefined, { signal }).catch(() => signal?.throwIfAborted()),
};

/** The pause before retry number `retry`, counted from 0. Jitter keeps parallel callers apart. */
export function backoff(retry: number, longest = 2000): number {
  return Math.min(longest, 100 * 1.6 ** retry) * (0.5 + Math.random() / 2);
}

export interface Deadline {
  /** Aborts when the time is up, or when the caller's own signal does. */
  signal: AbortSignal;
  expired(): boolean;
  /** Stops the timer, which would otherwise keep the process alive. */
  cancel(): void;
}

/** Longer waits overflow Node's timers, which then fire at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

export function deadline(clock: Clock, seconds: number, outer?: AbortSignal): Deadline {
  const [timeUp, timer] = [new AbortController(), new AbortController()];
  clock.sleep(Math.min(seconds * 1000, LONGEST_TIMER), timer.signal).then(
    () => timeUp.abort(),
    () => undefined,
  );
  return {
    signal: outer ? AbortSignal.any([outer, timeUp.signal]) : timeUp.signal,
    expired: () => timeUp.signal.aborted,
    cancel: () => timer.abort(),
  };
}

/** Sleeps until the next multiple of `period`, so that all who do so wake together. Returns how long that was. */
export async function sleepToBeat(clock: Clock, period: number, signal?: AbortSignal): Promise<number> {
  const began = clock.now();
  await clock.sleep(period - (began % period), signal);
  return clock.now() - began;
}
