import { type PatchOp, type Port, portWith } from "../model";
import { patched } from "../planner";
import { duplicate, meets, notFound, type Request, type Routes } from "./route";

// Ports are kept in the record of their machine. The back end hears only their addresses.

async function all({ machines, signal }: Request<unknown>): Promise<Port[]> {
  return (await machines.all(signal)).flatMap(({ record }) => record.ports);
}

async function list(request: Request) {
  const { machines, query, signal } = request;
  const node = query.get("node");
  const ports = node ? (await machines.get(node, signal)).record.ports : await all(request);
  return { ports: ports.filter((port) => meets(query, port)) };
}

async function get(request: Request<unknown>): Promise<Port> {
  const port = (await all(request)).find(({ uuid, name }) => uuid === request.ident || name === request.ident);
  if (!port) throw notFound(`Port ${request.ident}`);
  return port;
}

/** Takes the port out of its machine's record, and puts `successors` in. */
async function replace({ machines, signal }: Request<unknown>, { uuid, node_uuid }: Port, ...successors: Port[]) {
  const others = (ports: Port[]) => ports.filter((port) => port.uuid !== uuid);
  await machines.change(node_uuid, ({ record }) => ({ ports: [...others(record.ports), ...successors] }), signal);
}

async function save(request: Request<unknown>, port: Port): Promise<Port> {
  const taken = (await all(request)).some(({ uuid, address }) => address === port.address && uuid !== port.uuid);
  if (taken) throw duplicate(`A port with MAC address ${port.address}`);
  await replace(request, port, port);
  return port;
}

export const portRoutes: Routes = {
  "GET /ports": list,
  "POST /ports": (request: Request<object>) => save(request, portWith(request.body)),
  "GET /ports/*": get,
  "PATCH /ports/*": async (request: Request<PatchOp[]>) => save(request, patched(await get(request), request.body)),
  "DELETE /ports/*": async (request) => replace(request, await get(request)),
};
