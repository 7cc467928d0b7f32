import { randomUUID } from "node:crypto";
import * as z from "zod";
import type { JsonObject } from "../../json";
import { SingleFlight } from "../../single-flight";
import { type IronicClient, isApiError } from "../api";
import { type Allocation, isHalfDeployed, NameTakenError, readRecord } from "../model";
import type { Resumption } from "./resumption";

const claimSchema = z.object({ phase: z.enum(["creating", "ready"]), fingerprint: z.string() });
export const claimOf = ({ extra }: Allocation) => readRecord(extra, claimSchema);

/** Makes the allocation for a request, or finds the one that a dead run made for it. `print` is the request's fingerprint. */
export class AllocationClaims {
  /** Those that this process has made or resumed, so that two equal requests never share one. */
  readonly #taken = new Set<string>();
  /** What earlier runs left. Without a name, only its claim can tell whose an allocation is. */
  readonly #unnamed = new SingleFlight(async (signal) =>
    (await this.client.allocations.list({}, { signal })).filter(({ name }) => !name),
  );

  constructor(
    private readonly client: IronicClient,
    private readonly resumption: Resumption,
  ) {}

  async begin(body: JsonObject, print: string, signal: AbortSignal) {
    const earlier = body.name ? undefined : await this.#resumeUnnamed(print, signal);
    if (earlier) return { allocation: earlier, resumed: true };

    const uuid = randomUUID();
    this.#take(uuid);
    try {
      return { allocation: await this.client.allocations.create({ ...body, uuid }, { signal }), resumed: false };
    } catch (error) {
      // A backfill that is refused still leaves its record behind.
      if (body.node && isApiError(error, "invalid", "wrong-state"))
        await this.client.allocations.delete(uuid, { signal });
      if (!isApiError(error, "duplicate") || typeof body.name !== "string") throw error;
      const allocation = await this.client.allocations.get(body.name, { signal });
      const resumable = this.#answers(allocation, print) && (await this.#isLeft(allocation, signal));
      if (resumable && this.#take(allocation.uuid)) return { allocation, resumed: true };
      throw new NameTakenError("allocation", allocation);
    }
  }

  /** Finished allocations without a name that other runs have made for the same request. */
  async finishedAlike(print: string, signal: AbortSignal): Promise<Allocation[]> {
    const unnamed = await this.#unnamed.get(signal);
    return unnamed.filter((allocation) => this.#answers(allocation, print) && claimOf(allocation)?.phase === "ready");
  }

  /** Many workspaces make the same request, so a finished one is taken only if this caller is known to have made it. */
  async #resumeUnnamed(print: string, signal: AbortSignal): Promise<Allocation | undefined> {
    const alike = (await this.#unnamed.get(signal)).filter((allocation) => this.#answers(allocation, print));
    const own = alike.find(({ uuid }) => this.resumption.leftovers.has(uuid) && this.#take(uuid));
    if (own) return own;
    for (const allocation of alike.filter((each) => claimOf(each)?.phase === "creating")) {
      if ((await this.#staysUnfinished(allocation, signal)) && this.#take(allocation.uuid)) return allocation;
    }
    return undefined;
  }

  /** Whether the run that made a named allocation has died without saving it. */
  async #isLeft(allocation: Allocation, signal: AbortSignal): Promise<boolean> {
    if (this.resumption.leftovers.has(allocation.uuid)) return true;
    if (claimOf(allocation)?.phase === "creating") return this.#staysUnfinished(allocation, signal);
    const node = allocation.node_uuid && (await this.client.nodes.get(allocation.node_uuid, { signal }));
    return Boolean(node && (await this.resumption.abandonedNode(node, isHalfDeployed, signal)));
  }

  #staysUnfinished({ uuid }: Allocation, signal: AbortSignal): Promise<boolean> {
    const look = async () => {
      const now = await this.client.allocations.find(uuid, { signal });
      return now && claimOf(now)?.phase === "creating" ? uuid : undefined;
    };
    return this.resumption.outlastsGrace(uuid, look, signal);
  }

  #answers(allocation: Allocation, print: string): boolean {
    return claimOf(allocation)?.fingerprint === print && !this.#taken.has(allocation.uuid);
  }

  /** False if another request of this process was quicker. */
  #take(uuid: string): boolean {
    if (this.#taken.has(uuid)) return false;
    this.#taken.add(uuid);
    this.resumption.leftovers.begin(uuid);
    return true;
  }
}
