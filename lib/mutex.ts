/** Lets callers go one at a time, in the order that they came. `p-queue` would unlock when running work is aborted. */
export class Mutex {
  #last: Promise<unknown> = Promise.resolve();

  /** A caller that aborts while it waits just leaves the queue. Work that has begun keeps the lock until it ends. */
  run<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const leave = () => reject(signal?.reason as Error);
      signal?.addEventListener("abort", leave, { once: true });
      this.#last = this.#last.then(() => {
        signal?.removeEventListener("abort", leave);
        return signal?.aborted ? undefined : work().then(resolve, reject);
      });
    });
  }
}
