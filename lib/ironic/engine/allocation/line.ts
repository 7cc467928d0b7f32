import type { Clock } from "../../../clock";
import { Mutex } from "../../../mutex";
import { type AllocationRequest, naturalOrder } from "../../planner";

/** Requests that come within so many milliseconds of the first are served together. */
const GATHERING = 500;

/** Serves the requests that wait one at a time, in the natural order of their names. */
export class Line {
  /** Those that have yet to be served, in order. */
  #places: { request: AllocationRequest; serve(): Promise<unknown> }[] = [];
  readonly #mutex = new Mutex();

  /** `onEmpty` is called whenever the last request has been served. */
  constructor(
    private readonly clock: Clock,
    private readonly onEmpty: () => void,
  ) {}

  get waiting(): AllocationRequest[] {
    return this.#places.map(({ request }) => request);
  }

  join<T>(request: AllocationRequest, turn: () => Promise<T>, signal: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const leave = () => {
        this.#places = this.#places.filter((other) => other !== place);
        reject(signal.reason as Error);
      };
      const serve = () => {
        signal.removeEventListener("abort", leave);
        return turn().then(resolve, reject);
      };
      const place = { request, serve };
      signal.addEventListener("abort", leave, { once: true });
      this.#places = [...this.#places, place].sort((a, b) => naturalOrder(a.request.name, b.request.name));
      void this.#mutex.run(() => this.#serveAll());
    });
  }

  async #serveAll(): Promise<void> {
    if (this.#places.length === 0) return;
    await this.clock.sleep(GATHERING);
    while (this.#places.length > 0) await this.#places.shift()?.serve();
    this.onEmpty();
  }
}
