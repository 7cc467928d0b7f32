interface Run<T> {
  result: Promise<T>;
  controller: AbortController;
  waiters: number;
}

/** Work that is done once for all callers, and again only after it fails. It stops when its last caller aborts. */
export class Shared<T> {
  #run: Run<T> | undefined;

  constructor(private readonly work: (signal: AbortSignal) => Promise<T>) {}

  get(signal?: AbortSignal): Promise<T> {
    if (signal?.aborted) return Promise.reject(signal.reason as Error);
    const run = (this.#run ??= this.#start());
    run.waiters++;
    return new Promise((resolve, reject) => {
      const leave = () => {
        reject(signal?.reason as Error);
        if (--run.waiters > 0) return;
        this.#forget(run);
        run.controller.abort(signal?.reason);
      };
      signal?.addEventListener("abort", leave, { once: true });
      void run.result.finally(() => signal?.removeEventListener("abort", leave)).then(resolve, reject);
    });
  }

  #start(): Run<T> {
    const controller = new AbortController();
    const run = { result: this.work(controller.signal), controller, waiters: 0 };
    run.result.catch(() => this.#forget(run));
    return run;
  }

  #forget(run: Run<T>): void {
    if (this.#run === run) this.#run = undefined;
  }
}
