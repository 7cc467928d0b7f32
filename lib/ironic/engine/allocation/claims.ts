import { randomUUID } from "node:crypto";
import { type JsonObject, withoutBlanks } from "../../../json";
import { isApiError } from "../../api";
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
  RESERVATION,
} from "../../model";
import type { AllocationRequest } from "../../planner";
import type { Origin } from "../runs";
import type { Site } from "../site";

export const requestDigest = (request: AllocationRequest) =>
  fingerprint(withoutBlanks<unknown>({ ...request, extra: null }));

/** The `extra` of an allocation for this request, with our record. `record` holds what an earlier one said. */
export function extraFor(request: AllocationRequest, record: Partial<AllocationRecord> = {}): JsonObject {
  const ours: AllocationRecord = { phase: "ready", fingerprint: requestDigest(request), ...record };
  return { ...withoutBlanks(request.extra ?? {}), ...RESERVATION.entry({ ...ours, group: request.spread?.group }) };
}

export const SAVED: PatchOp = { op: "remove", path: `${RESERVATION.path}/unsavedBy` };

const isUnfinished = ({ phase }: AllocationRecord) => phase === "creating";

/** The CLI gives a provider that it has told to end two seconds. This is in milliseconds. */
const TIME_TO_CONFIRM = 1500;

/** Makes the allocation for a request, or finds the one that a dead run made for it. `print` is the request's fingerprint. */
export class AllocationClaims {
  /** Those that this process has made or resumed, each with its call's signal, so that two equal requests never share one. */
  readonly #taken = new Map<string, AbortSignal>();

  constructor(private readonly site: Site) {}

  /** What a dead run made for the request, if anything. A name that is somebody else's is an error. */
  async resume(name: AllocationRequest["name"], print: string, signal: AbortSignal): Promise<Allocation | undefined> {
    if (!name) return this.#resumeUnnamed(print, signal);
    const allocation = await this.site.client.allocations.find(name, { signal });
    return allocation && this.#resumeNamed(allocation, print, signal);
  }

  async create(body: JsonObject, print: string, signal: AbortSignal): Promise<Allocation> {
    const uuid = randomUUID();
    this.#take(uuid, signal);
    try {
      return await this.site.client.allocations.create({ ...body, uuid }, { signal });
    } catch (error) {
      // A backfill that is refused still leaves its record behind.
      if (body.node && isApiError(error, "invalid", "wrong-state"))
        await this.site.client.allocations.delete(uuid, { signal });
      if (!isApiError(error, "duplicate") || typeof body.name !== "string") throw error;
      return this.#resumeNamed(await this.site.client.allocations.get(body.name, { signal }), print, signal);
    }
  }

  /** Leaves what a call that has failed has taken to the call that repeats it. */
  giveUp(signal: AbortSignal): void {
    for (const [uuid, taker] of this.#taken) if (taker === signal) this.#taken.delete(uuid);
  }

  /** Finished allocations without a name that other runs have made for the same request. */
  async finishedAlike(print: string, signal: AbortSignal): Promise<Allocation[]> {
    return (await this.#unnamed(print, signal)).filter((allocation) => RESERVATION.read(allocation)?.phase === "ready");
  }

  async #resumeNamed(allocation: Allocation, print: string, signal: AbortSignal): Promise<Allocation> {
    const resumable = this.#answers(allocation, print) && (await this.#isLeft(allocation, signal));
    if (resumable && this.#take(allocation.uuid, signal)) return allocation;
    throw new NameTakenError("allocation", allocation);
  }

  /** Many workspaces make the same request, so a finished one is taken only if this caller is known to have made it. */
  async #resumeUnnamed(print: string, signal: AbortSignal): Promise<Allocation | undefined> {
    const alike = await this.#unnamed(print, signal);
    const own = alike.find(({ uuid }) => this.site.runs.unsavedIds.has(uuid) && this.#take(uuid, signal));
    if (own) return own;
    for (const allocation of alike) {
      if (
        (await this.site.runs.hasLeftAllocation(allocation, isUnfinished, signal)) &&
        this.#take(allocation.uuid, signal)
      )
        return allocation;
    }
    const origin = alike.length > 0 ? this.site.runs.unsavedIds.origin?.() : undefined;
    for (const allocation of alike) {
      if (origin && (await this.#wasLeftUnsaved(allocation, origin, signal)) && this.#take(allocation.uuid, signal))
        return allocation;
    }
    return undefined;
  }

  /** Whether a killed run of this workspace made it, on whichever machine, and no state has it. */
  async #wasLeftUnsaved(allocation: Allocation, origin: Origin, signal: AbortSignal): Promise<boolean> {
    const { node_uuid } = allocation;
    const isUnsaved = ({ unsavedBy, run }: AllocationRecord) => unsavedBy === origin.workspace && run !== origin.run;
    // If a state has it after all, this same run is about to say so.
    if (!node_uuid || !(await this.site.runs.hasLeftAllocation(allocation, isUnsaved, signal))) return false;

    const node = await this.site.client.nodes.get(node_uuid, { signal });
    if (!origin.sharesState) return Boolean(await this.site.runs.leftNode(node, isHalfDeployed, { signal }));
    if (!isDeployed(node) || isHalfDeployed(node)) return true;
    throw new AllocationError(`No further node was taken, since node ${nodeLabel(node)} may be this one's.`, [
      allocation,
    ]);
  }

  /** What the record of a finished allocation says of its run. Only one without a name needs that. */
  runOf({ uuid, name }: Allocation): Pick<AllocationRecord, "run" | "unsavedBy"> {
    const { unsavedIds } = this.site.runs;
    const origin = name ? undefined : unsavedIds.origin?.();
    if (!origin) return {};
    unsavedIds.whenSaved?.(() =>
      this.site.client.allocations.patch(uuid, [SAVED], { signal: AbortSignal.timeout(TIME_TO_CONFIRM) }),
    );
    return { run: origin.run, unsavedBy: origin.workspace };
  }

  /** Whether the run that made a named allocation has died without saving it. */
  async #isLeft(allocation: Allocation, signal: AbortSignal): Promise<boolean> {
    if (this.site.runs.unsavedIds.has(allocation.uuid)) return true;
    if (RESERVATION.read(allocation)?.phase === "creating")
      return this.site.runs.hasLeftAllocation(allocation, isUnfinished, signal);
    const node = allocation.node_uuid && (await this.site.client.nodes.get(allocation.node_uuid, { signal }));
    return Boolean(node && (await this.site.runs.leftNode(node, isHalfDeployed, { signal })));
  }

  /** What earlier runs have made for the request. Without a name, only its record can tell whose an allocation is. */
  async #unnamed(print: string, signal: AbortSignal): Promise<Allocation[]> {
    const all = await this.site.reader.allocations({ signal });
    return all.filter((allocation) => !allocation.name && this.#answers(allocation, print));
  }

  #answers(allocation: Allocation, print: string): boolean {
    return RESERVATION.read(allocation)?.fingerprint === print && !this.#taken.has(allocation.uuid);
  }

  /** False if another request of this process was quicker. */
  #take(uuid: string, signal: AbortSignal): boolean {
    if (this.#taken.has(uuid)) return false;
    this.#taken.set(uuid, signal);
    this.site.runs.unsavedIds.begin(uuid);
    return true;
  }
}
