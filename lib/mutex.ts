/** Lets callers go one at a time, in the order that they came. */
export class Mutex {
  #last: Promise<unknown> = Promise.resolve();

  /** Waits for the lock, and returns the function that releases it. A caller that aborts just leaves the queue. */
  lock(signal?: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const leave = () => reject(signal?.reason as Error);
      signal?.addEventListener("abort", leave, { once: true });
      this.#last = this.#last.then(() => {
        signal?.removeEventListener("abort", leave);
        return signal?.aborted ? undefined : new Promise<void>((release) => resolve(release));
      });
    });
  }
}
