import type { Clock } from "./clock";

/** The value under this key, which is made if there is none. */
export function getOrMake<Key, Value>(
  map: Pick<Map<Key, Value>, "has" | "get"> & { set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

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

export interface Freshness {
  signal?: AbortSignal | undefined;
  /** The read must have begun less than so many milliseconds before the call. With 0 it is live. Any will do by default. */
  maxAge?: number;
}

interface Entry {
  /** Infinity until it has, and so fresh enough for anybody. */
  began: number;
  callers: number;
  ended?: Promise<unknown>;
  result: SingleFlight<unknown>;
}

/** Shares reads among their callers. Those for whom the one under way is too old go together after it. */
export class Cache {
  readonly #entries = new Map<string, Entry>();

  constructor(private readonly clock: Pick<Clock, "now">) {}

  /** `read` is told how many callers it serves. */
  get<T>(
    key: unknown,
    read: (signal: AbortSignal, callers: number) => Promise<T>,
    { signal, maxAge = Infinity }: Freshness,
  ) {
    const name = JSON.stringify(key);
    const last = this.#entries.get(name);
    const entry = last && last.began > this.clock.now() - maxAge ? last : this.#entryAfter(last?.ended, read);
    this.#entries.set(name, entry);
    entry.callers++;
    return entry.result.get(signal) as Promise<T>;
  }

  #entryAfter(earlier: Entry["ended"], read: (signal: AbortSignal, callers: number) => Promise<unknown>): Entry {
    const result = new SingleFlight(async (signal) => {
      await earlier;
      entry.began = this.clock.now();
      const answer = read(signal, entry.callers);
      entry.ended = Promise.allSettled([answer]);
      return answer;
    });
    const entry: Entry = { began: Infinity, callers: 0, result };
    return entry;
  }
}
