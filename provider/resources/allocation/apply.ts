import { RESERVATION } from "../../../lib/ironic/model";
import { secondsOf } from "../../common";
import type { Connection } from "../../connection";
import { type CreateArgs, type DeleteArgs, unknown, type UpdateArgs } from "../../plugin";
import { awaitedAllocations } from "../shared/lost";
import { moveAllocation } from "./failover";
import { fence, NO_FENCING } from "./fencing";
import { allocatedSystem, recallAllocation, rememberAllocation } from "./memory";
import { reportedOfAllocation } from "./reported";
import { requestOf } from "./request";
import type { AllocationSchema, AllocationState } from "./schema";

export async function createAllocation(args: CreateArgs<AllocationSchema, Connection>): Promise<AllocationState> {
  const { config, planned, connection, privateState, signal } = args;
  rememberAllocation(privateState, { imported: undefined, replacing: undefined });
  const timeoutSeconds = secondsOf(config.timeouts?.create);
  let facts: Awaited<ReturnType<typeof reportedOfAllocation>> | undefined;
  // Read before the claim is closed: should this fail, the next apply still resumes the allocation.
  const beforeFinish = async (allocation: Parameters<typeof reportedOfAllocation>[1]) =>
    void (facts = await reportedOfAllocation(args, allocation));
  const allocation = await connection.engine.allocations.allocate(
    requestOf(config),
    { signal, timeoutSeconds },
    beforeFinish,
  );
  rememberAllocation(privateState, { run: RESERVATION.read(allocation)?.run });
  const resource_class = planned.resource_class === unknown ? allocation.resource_class : planned.resource_class;
  return { ...planned, ...NO_FENCING, ...(facts ?? (await reportedOfAllocation(args, allocation))), resource_class };
}

export async function updateAllocation(args: UpdateArgs<AllocationSchema, Connection>): Promise<AllocationState> {
  const { prior, connection, privateState, signal } = args;
  rememberAllocation(privateState, { replacing: undefined });
  const { verdict } = recallAllocation(privateState);
  const cause = verdict && !verdict.obstacle && args.planned.failover === true ? verdict.cause : undefined;
  if (args.planned.node_uuid === unknown) return moveAllocation(args, cause === "doubtful" ? undefined : cause);
  // Nothing that any other update plans is unknown.
  const planned = args.planned as AllocationState;
  if (recallAllocation(privateState).lost) return restoreAllocation(args, planned);
  await connection.engine.allocations.update(
    prior.id,
    requestOf(planned),
    recallAllocation(privateState).imported ? {} : requestOf(prior),
    {
      signal,
      timeoutSeconds: secondsOf(planned.timeouts?.update),
    },
    prior.state === "missing" ? { node: prior.node_uuid, system: allocatedSystem(privateState) } : undefined,
  );
  rememberAllocation(privateState, { imported: undefined });
  await fence(args, planned);
  return planned;
}

async function restoreAllocation(args: UpdateArgs<AllocationSchema, Connection>, planned: AllocationState) {
  const { prior, connection, privateState } = args;
  const options = { timeoutSeconds: secondsOf(planned.timeouts?.update) };
  const restore = (signal: AbortSignal) =>
    connection.engine.allocations.restore(prior.id, requestOf(planned), prior.node_uuid, { ...options, signal });
  if (!(await restore(args.signal))) awaitedAllocations(connection).set(prior.node_uuid, restore);
  rememberAllocation(privateState, { lost: undefined });
  return planned;
}

export function deleteAllocation({
  prior,
  connection,
  signal,
}: DeleteArgs<AllocationSchema, Connection>): Promise<void> {
  const options = { signal, timeoutSeconds: secondsOf(prior.timeouts?.delete) };
  return connection.engine.allocations.release(prior.id, options, prior.node_uuid || undefined);
}
