import { backoff } from "../../../clock";
import type { IronicClient } from "../../api";
import { type Allocation, allocationReply } from "../../model";
import { BatchReader } from "../reads/batch-reader";

/** So many waiters may each poll at their own pace. */
const FEW = 3;
/** More than that poll together, once in so many milliseconds. */
const ROUND = 1000;

/** Waits for Ironic to find the nodes of new allocations. */
export class AllocationWatcher {
  readonly #reader: BatchReader<Allocation>;
  #waiters = 0;

  constructor(private readonly client: IronicClient) {
    this.#reader = new BatchReader(client.allocations, allocationReply, { sort_key: "created_at", sort_dir: "desc" });
  }

  /** The allocation, once it is active or has failed. */
  async settled(allocation: Allocation, signal?: AbortSignal): Promise<Allocation> {
    const { clock } = this.client.session;
    this.#waiters++;
    try {
      for (let poll = 0; allocation.state === "allocating"; poll++) {
        const pause = this.#waiters > FEW ? ROUND - (clock.now() % ROUND) : backoff(poll - 2, ROUND);
        await clock.sleep(pause, signal);
        allocation = await this.#reader.get(allocation.uuid, signal);
      }
      return allocation;
    } finally {
      this.#waiters--;
    }
  }
}
