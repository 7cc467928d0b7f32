import { type Allocation, allocationReply, isIn, type Node, type PatchOp } from "../model";
import { patched } from "../planner";
import type { Entry } from "./machines";
import { duplicate, meets, notFound, Refusal, type Request, type Routes, wrongState } from "./route";

// An allocation is kept in the record of the machine that it reserves.

async function all({ machines, signal }: Request<unknown>): Promise<Allocation[]> {
  return (await machines.all(signal)).flatMap(({ record }) => record.allocation ?? []);
}

async function get(request: Request<unknown>): Promise<Allocation> {
  const found = (await all(request)).find(({ uuid, name }) => uuid === request.ident || name === request.ident);
  if (!found) throw notFound(`Allocation ${request.ident}`);
  return found;
}

async function refuseTakenName(request: Request<unknown>, { uuid, name }: Allocation): Promise<void> {
  const taken = name && (await all(request)).some((other) => other.name === name && other.uuid !== uuid);
  if (taken) throw duplicate(`An allocation with name ${name}`);
}

/** Puts `successor` in the allocation's place, unless that has gone meanwhile. */
async function replace({ machines, signal }: Request<unknown>, allocation: Allocation, successor: Allocation | null) {
  const edit = ({ record }: Entry) => {
    if (record.allocation?.uuid !== allocation.uuid) throw notFound(`Allocation ${allocation.uuid}`);
    return { allocation: successor };
  };
  await machines.change(allocation.node_uuid ?? "", edit, signal);
}

function suits(node: Node, { resource_class, traits, candidate_nodes }: Allocation): boolean {
  const isFree = isIn(node, "available") && !node.instance_uuid && !node.maintenance;
  const isNamed = candidate_nodes.some((ident) => ident === node.uuid || ident === node.name);
  const hasTraits = traits.every((trait) => node.traits.includes(trait));
  return isFree && node.resource_class === resource_class && hasTraits && (isNamed || candidate_nodes.length === 0);
}

/** Gives the allocation the node, unless that no longer fits. */
async function reserve(request: Request<unknown>, wish: Allocation, uuid: string, fits: (node: Node) => boolean) {
  const allocation: Allocation = { ...wish, state: "active", last_error: null, node_uuid: uuid };
  const edit = ({ node }: Entry) => (fits(node) ? { allocation } : {});
  const { record } = await request.machines.change(uuid, edit, request.signal);
  if (record.allocation?.uuid !== allocation.uuid) return undefined;
  // Names are spread over many records, so only a second look shows that two runs have taken one at once.
  await refuseTakenName(request, allocation).catch(async (error: unknown) => {
    if (error instanceof Refusal) await replace(request, allocation, null);
    throw error;
  });
  return allocation;
}

async function create(request: Request<{ node?: string }>): Promise<Allocation> {
  const { machines, body, signal } = request;
  const blank = { name: null, resource_class: null, traits: null, candidate_nodes: null, node_uuid: null };
  const wish = allocationReply.parse({ ...blank, ...body, state: "error", last_error: "No machine fits." });
  await refuseTakenName(request, wish);
  if (body.node) {
    const { uuid } = (await machines.get(body.node, signal)).node;
    const backfilled = await reserve(request, wish, uuid, (node) => isIn(node, "active") && !node.instance_uuid);
    if (!backfilled) throw wrongState(`Node ${body.node} is not deployed, or is reserved already.`);
    return backfilled;
  }

  const fits = (node: Node) => suits(node, wish);
  for (const { node } of await machines.all(signal)) {
    const allocation = fits(node) && (await reserve(request, wish, node.uuid, fits));
    if (allocation) return allocation;
  }
  return wish;
}

async function patch(request: Request<PatchOp[]>): Promise<Allocation> {
  const before = await get(request);
  const after = patched(before, request.body);
  if (after.name !== before.name) await refuseTakenName(request, after);
  await replace(request, before, after);
  return after;
}

export const allocationRoutes: Routes = {
  "GET /allocations": async (request) => ({
    allocations: (await all(request)).filter((allocation) => meets(request.query, allocation)),
  }),
  "POST /allocations": create,
  "GET /allocations/*": get,
  "PATCH /allocations/*": patch,
  "DELETE /allocations/*": async (request) => replace(request, await get(request), null),
};
