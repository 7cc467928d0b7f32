/** A clock that jumps to the next timer whenever nothing else is left to do, so that hours take no time. */
export function virtualClock() {
  let now = 0;
  let timers: { at: number; wake: () => void }[] = [];
  let scheduled = false;

  function advance() {
    scheduled = false;
    const earliest = timers.reduce((best, timer) => (timer.at < best.at ? timer : best), timers[0]);
    if (!earliest) return;
    timers = timers.filter((timer) => timer !== earliest);
    now = earliest.at;
    earliest.wake();
    schedule();
  }

  function schedule() {
    if (scheduled || timers.length === 0) return;
    scheduled = true;
    setImmediate(advance);
  }

  return {
    now: () => now,
    sleep: (milliseconds: number, signal?: AbortSignal) =>
      new Promise<void>((resolve, reject) => {
        signal?.throwIfAborted();
        const abort = () => {
          timers = timers.filter((other) => other !== timer);
          reject(signal.reason);
        };
        const timer = { at: now + milliseconds, wake: () => (signal?.removeEventListener("abort", abort), resolve()) };
        signal?.addEventListener("abort", abort, { once: true });
        timers.push(timer);
        schedule();
      }),
  };
}
