import { randomUUID } from "node:crypto";
import { asJson, type JsonObject, withoutBlanks } from "../../../json";
import { SingleFlight } from "../../../single-flight";
import { type IronicClient, isApiError } from "../../api";
import {
  type Allocation,
  AllocationError,
  type AllocationRecord,
  fingerprint,
  isDeployed,
  isHalfDeployed,
  NameTakenError,
  nodeLabel,
  type PatchOp,
  readAllocationRecord,
  RECORD_KEY,
  RECORD_VERSION,
} from "../../model";
import type { AllocationRequest } from "../../planner";
import type { Origin, Resumption } from "../resumption";

export const fingerprintOf = (request: AllocationRequest) =>
  fingerprint(withoutBlanks<unknown>({ ...request, extra: null }));

/** The `extra` of an allocation for this request, with our record. `record` holds what an earlier one said. */
export function extraFor(request: AllocationRequest, record: Partial<AllocationRecord> = {}): JsonObject {
  const ours = { phase: "ready", fingerprint: fingerprintOf(request), ...record, group: request.spread?.group };
  return { ...withoutBlanks(request.extra ?? {}), [RECORD_KEY]: asJson({ ...ours, version: RECORD_VERSION }) };
}

export const SAVED: PatchOp = { op: "remove", path: `/extra/${RECORD_KEY}/unsavedBy` };

/** The CLI gives a provider that it has told to end two seconds. This is in milliseconds. */
const TIME_TO_CONFIRM = 1500;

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
    return unnamed.filter(
      (allocation) => this.#answers(allocation, print) && readAllocationRecord(allocation)?.phase === "ready",
    );
  }

  async #resumeNamed(allocation: Allocation, print: string, signal: AbortSignal): Promise<Allocation> {
    const resumable = this.#answers(allocation, print) && (await this.#isLeft(allocation, signal));
    if (resumable && this.#take(allocation.uuid)) return allocation;
    throw new NameTakenError("allocation", allocation);
  }

  /** Many workspaces make the same request, so a finished one is taken only if this caller is known to have made it. */
  async #resumeUnnamed(print: string, signal: AbortSignal): Promise<Allocation | undefined> {
    const alike = (await this.#unnamed.get(signal)).filter((allocation) => this.#answers(allocation, print));
    const own = alike.find(({ uuid }) => this.resumption.unsavedIds.has(uuid) && this.#take(uuid));
    if (own) return own;
    for (const allocation of alike.filter((each) => readAllocationRecord(each)?.phase === "creating")) {
      if ((await this.#staysUnfinished(allocation, signal)) && this.#take(allocation.uuid)) return allocation;
    }
    const origin = alike.length > 0 ? this.resumption.unsavedIds.origin?.() : undefined;
    for (const allocation of alike) {
      if (origin && (await this.#wasLeftUnsaved(allocation, origin, signal)) && this.#take(allocation.uuid))
        return allocation;
    }
    return undefined;
  }

  /** Whether a killed run of this workspace made it, on whichever machine, and no state has it. */
  async #wasLeftUnsaved(allocation: Allocation, origin: Origin, signal: AbortSignal): Promise<boolean> {
    const isUnsaved = (each: Allocation | undefined) => {
      const record = each && readAllocationRecord(each);
      return record?.unsavedBy === origin.workspace && record.run !== origin.run;
    };
    if (!isUnsaved(allocation) || !allocation.node_uuid) return false;
    // If a state has it after all, this same run is about to say so.
    const { uuid, node_uuid } = allocation;
    const look = async () => (isUnsaved(await this.client.allocations.find(uuid, { signal })) ? uuid : undefined);
    if (!(await this.resumption.outlastsGrace(uuid, look, signal))) return false;

    const node = await this.client.nodes.get(node_uuid, { signal });
    if (!origin.sharesState) return Boolean(await this.resumption.abandonedNode(node, isHalfDeployed, signal));
    if (!isDeployed(node) || isHalfDeployed(node)) return true;
    throw new AllocationError(`No further node was taken, since node ${nodeLabel(node)} may be this one's.`, [
      allocation,
    ]);
  }

  /** What the record of a finished allocation says of its run. Only one without a name needs that. */
  runOf({ uuid, name }: Allocation): Pick<AllocationRecord, "run" | "unsavedBy"> {
    const { unsavedIds } = this.resumption;
    const origin = name ? undefined : unsavedIds.origin?.();
    if (!origin) return {};
    unsavedIds.whenSaved?.(() =>
      this.client.allocations.patch(uuid, [SAVED], { signal: AbortSignal.timeout(TIME_TO_CONFIRM) }),
    );
    return { run: origin.run, unsavedBy: origin.workspace };
  }

  /** Whether the run that made a named allocation has died without saving it. */
  async #isLeft(allocation: Allocation, signal: AbortSignal): Promise<boolean> {
    if (this.resumption.unsavedIds.has(allocation.uuid)) return true;
    if (readAllocationRecord(allocation)?.phase === "creating") return this.#staysUnfinished(allocation, signal);
    const node = allocation.node_uuid && (await this.client.nodes.get(allocation.node_uuid, { signal }));
    return Boolean(node && (await this.resumption.abandonedNode(node, isHalfDeployed, signal)));
  }

  #staysUnfinished({ uuid }: Allocation, signal: AbortSignal): Promise<boolean> {
    const look = async () => {
      const now = await this.client.allocations.find(uuid, { signal });
      return now && readAllocationRecord(now)?.phase === "creating" ? uuid : undefined;
    };
    return this.resumption.outlastsGrace(uuid, look, signal);
  }

  #answers(allocation: Allocation, print: string): boolean {
    return readAllocationRecord(allocation)?.fingerprint === print && !this.#taken.has(allocation.uuid);
  }

  /** False if another request of this process was quicker. */
  #take(uuid: string): boolean {
    if (this.#taken.has(uuid)) return false;
    this.#taken.add(uuid);
    this.resumption.unsavedIds.begin(uuid);
    return true;
  }
}
