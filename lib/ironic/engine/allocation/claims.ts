import { randomUUID } from "node:crypto";
import * as z from "zod";
import { isObject, type JsonObject, withoutBlanks } from "../../../json";
import { SingleFlight } from "../../../single-flight";
import { type IronicClient, isApiError } from "../../api";
import {
  type Allocation,
  fingerprint,
  isHalfDeployed,
  NameTakenError,
  readRecord,
  RECORD_KEY,
  RECORD_VERSION,
} from "../../model";
import type { AllocationRequest } from "../../planner";
import type { Resumption } from "../resumption";

const claimSchema = z.object({ phase: z.enum(["creating", "ready"]), fingerprint: z.string() });
export const claimOf = ({ extra }: Allocation) => readRecord(extra, claimSchema);

/** The allocation's spread group. Everybody's allocations are asked for it, so a record of a later format is no error. */
export function groupOf({ extra }: Allocation): string | undefined {
  const record = extra[RECORD_KEY];
  return isObject(record) && typeof record.group === "string" ? record.group : undefined;
}

export const fingerprintOf = (request: AllocationRequest) =>
  fingerprint(withoutBlanks<unknown>({ ...request, extra: null }));

/** Our entry in the `extra` of an allocation for this request. `claim` holds what an earlier record said. */
export function recordFor(request: AllocationRequest, claim: Partial<z.infer<typeof claimSchema>> = {}): JsonObject {
  const { phase = "ready", fingerprint = fingerprintOf(request) } = claim;
  return {
    [RECORD_KEY]: withoutBlanks<string | number>({
      version: RECORD_VERSION,
      phase,
      fingerprint,
      group: request.spread?.group,
    }),
  };
}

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

  /** What a dead run made for the request, if anything. A name that is somebody else's is an error. */
  async resume(name: AllocationRequest["name"], print: string, signal: AbortSignal): Promise<Allocation | undefined> {
    if (!name) return this.#resumeUnnamed(print, signal);
    const allocation = await this.client.allocations.find(name, { signal });
    return allocation && this.#resumeNamed(allocation, print, signal);
  }

  async create(body: JsonObject, print: string, signal: AbortSignal): Promise<Allocation> {
    const uuid = randomUUID();
    this.#take(uuid);
    try {
      return await this.client.allocations.create({ ...body, uuid }, { signal });
    } catch (error) {
      // A backfill that is refused still leaves its record behind.
      if (body.node && isApiError(error, "invalid", "wrong-state"))
        await this.client.allocations.delete(uuid, { signal });
      if (!isApiError(error, "duplicate") || typeof body.name !== "string") throw error;
      return this.#resumeNamed(await this.client.allocations.get(body.name, { signal }), print, signal);
    }
  }

  /** Finished allocations without a name that other runs have made for the same request. */
  async finishedAlike(print: string, signal: AbortSignal): Promise<Allocation[]> {
    const unnamed = await this.#unnamed.get(signal);
    return unnamed.filter((allocation) => this.#answers(allocation, print) && claimOf(allocation)?.phase === "ready");
  }

  async #resumeNamed(allocation: Allocation, print: string, signal: AbortSignal): Promise<Allocation> {
    const resumable = this.#answers(allocation, print) && (await this.#isLeft(allocation, signal));
    if (resumable && this.#take(allocation.uuid)) return allocation;
    throw new NameTakenError("allocation", allocation);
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
