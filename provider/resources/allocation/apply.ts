import { RESERVATION, type Allocation } from "../../../lib/ironic/model";
import { runOptions } from "../../common";
import type { Connection } from "../../connection";
import { unknown, type CreateArgs } from "../../plugin";
import { awaitedAllocations } from "../shared/lost";
import { fence, moveAllocation, NO_FENCING } from "./failover";
import { allocatedSystem, recallAllocation, rememberAllocation } from "./memory";
import { reportedOfAllocation } from "./reported";
import { requestOf, type AllocationSchema, type AllocationState, type Reading, type Updating } from "./schema";

export async function createAllocation(args: CreateArgs<AllocationSchema, Connection>): Promise<AllocationState> {
  const { config, planned, connection, privateState } = args;
  rememberAllocation(privateState, { imported: undefined, replacing: undefined });
  let facts: Awaited<ReturnType<typeof reportedOfAllocation>> | undefined;
  // Read before the claim is closed: should this fail, the next apply still resumes the allocation.
  const beforeFinish = async (allocation: Allocation) => void (facts = await reportedOfAllocation(args, allocation));
  const options = runOptions(args, config, "create");
  const allocation = await connection.engine.allocations.allocate(requestOf(config), options, beforeFinish);
  rememberAllocation(privateState, { run: RESERVATION.read(allocation)?.run });
  const resource_class = planned.resource_class === unknown ? allocation.resource_class : planned.resource_class;
  return { ...planned, ...NO_FENCING, ...(facts ?? (await reportedOfAllocation(args, allocation))), resource_class };
}

export async function updateAllocation(args: Updating): Promise<AllocationState> {
  const { prior, connection, privateState } = args;
  rememberAllocation(privateState, { replacing: undefined });
  const { verdict, lost, imported } = recallAllocation(privateState);
  const cause = verdict && !verdict.obstacle && args.planned.failover === true ? verdict.cause : undefined;
  if (args.planned.node_uuid === unknown) return moveAllocation(args, cause === "doubtful" ? undefined : cause);

  // Nothing that any other update plans is unknown.
  const planned = args.planned as AllocationState;
  const { allocations } = connection.engine;
  const options = runOptions(args, planned, "update");
  if (lost) {
    const restore = (signal: AbortSignal) =>
      allocations.restore(prior.id, requestOf(planned), prior.node_uuid, { ...options, signal });
    if (!(await restore(args.signal))) awaitedAllocations(connection).set(prior.node_uuid, restore);
    rememberAllocation(privateState, { lost: undefined });
    return planned;
  }
  const repair =
    prior.state === "missing" ? { node: prior.node_uuid, system: allocatedSystem(privateState) } : undefined;
  await allocations.update(prior.id, requestOf(planned), imported ? {} : requestOf(prior), options, repair);
  rememberAllocation(privateState, { imported: undefined });
  await fence(args, planned);
  return planned;
}

export function deleteAllocation(args: Reading): Promise<void> {
  const { prior, connection } = args;
  const options = runOptions(args, prior, "delete");
  return connection.engine.allocations.release(prior.id, options, prior.node_uuid || undefined);
}
