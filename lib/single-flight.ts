interface Flight<T> {
  result: Promise<T>;
  controller: AbortController;
  waiters: number;
}

/** Work that is done once for all callers, and again only after it fails. It stops when its last caller aborts. */
export class SingleFlight<T> {
  #flight: Flight<T> | undefined;

  constructor(private readonly work: (signal: AbortSignal) => Promise<T>) {}

  get(signal?: AbortSignal): Promise<T> {
    if (signal?.aborted) return Promise.reject(signal.reason as Error);
    const flight = (this.#flight ??= this.#start());
    flight.waiters++;
    return new Promise((resolve, reject) => {
      const leave = () => {
        reject(signal?.reason as Error);
        if (--flight.waiters > 0) return;
        this.#forget(flight);
        flight.controller.abort(signal?.reason);
      };
      signal?.addEventListener("abort", leave, { once: true });
      void flight.result.finally(() => signal?.removeEventListener("abort", leave)).then(resolve, reject);
    });
  }

  #start(): Flight<T> {
    const controller = new AbortController();
    const flight = { result: this.work(controller.signal), controller, waiters: 0 };
    flight.result.catch(() => this.#forget(flight));
    return flight;
  }

  #forget(flight: Flight<T>): void {
    if (this.#flight === flight) this.#flight = undefined;
  }
}
