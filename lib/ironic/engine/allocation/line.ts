import type { Clock } from "../../../clock";
import { naturalOrder } from "../../planner";

/** In milliseconds. Serving begins once nobody has come for `quiet`, and after `longest` at the latest. */
const GATHERING = { quiet: 500, longest: 3000 };
/** How many milliseconds the place of a served request is held open for the next one to come. */
const REFILL = 1500;
const GLANCE = 20;

interface Place<Request> {
  request: Request;
  /** Resolves to whether the request is done with the line. */
  serve(): Promise<boolean>;
}

/**
 * Serves requests one at a time, in the natural order of their names.
 *
 * Terraform starts only so many calls at once, in any order, and the next one when one of them ends. So after each
 * request the line waits for a newcomer. The last names then stay in it while all others pass through.
 * Every wait is short and ends by itself, so a request that never comes holds nobody up.
 */
export class Line<Request extends { name?: string | null | undefined }> {
  #places: Place<Request>[] = [];
  #serving = false;
  #lastArrival = 0;
  #expectsMore = false;

  /** `onEmpty` is called whenever the last request has been served. */
  constructor(
    private readonly clock: Clock,
    private readonly onEmpty: () => void,
  ) {}

  /** Those that have yet to be served, in order. */
  get waiting(): Request[] {
    return this.#places.map(({ request }) => request);
  }

  /** Runs `turn` when it is the request's turn. A result of undefined says that the request will come again. */
  join<T>(request: Request, turn: () => Promise<T | undefined>, signal: AbortSignal): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const leave = () => {
        this.#places = this.#places.filter((other) => other !== place);
        reject(signal.reason as Error);
      };
      const serve = () => {
        signal.removeEventListener("abort", leave);
        const result = turn();
        result.then(resolve, reject);
        return result.then(
          (value) => value !== undefined,
          () => true,
        );
      };
      const place = { request, serve };
      signal.addEventListener("abort", leave, { once: true });
      this.#places = [...this.#places, place].sort((a, b) => naturalOrder(a.request.name, b.request.name));
      this.#lastArrival = this.clock.now();
      this.#expectsMore = true;
      if (!this.#serving) void this.#serveAll();
    });
  }

  async #serveAll(): Promise<void> {
    this.#serving = true;
    await this.#until(() => this.clock.now() - this.#lastArrival >= GATHERING.quiet, GATHERING.longest);
    while (this.#places.length > 0) {
      const length = this.#places.length;
      const isDone = await this.#places.shift()?.serve();
      if (isDone && this.#expectsMore) {
        this.#expectsMore = await this.#until(() => this.#places.length >= length, REFILL);
      }
    }
    this.#serving = false;
    this.onEmpty();
  }

  /** False if the time ran out, or nobody is left to wait for it. */
  async #until(holds: () => boolean, milliseconds: number): Promise<boolean> {
    const end = this.clock.now() + milliseconds;
    while (!holds()) {
      if (this.#places.length === 0 || this.clock.now() >= end) return false;
      await this.clock.sleep(GLANCE);
    }
    return true;
  }
}
