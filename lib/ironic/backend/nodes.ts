import { isDeepStrictEqual } from "node:util";
import { asJson, MASK, type JsonObject } from "../../json";
import { nodeWith, PLAIN_NAMES, type Node, type PatchOp, type PowerTarget } from "../model";
import { patched } from "../planner";
import { lacking } from "./backend";
import { idle } from "./machines";
import { encodeRecord, firstRecord, withoutSecrets } from "./record";
import { duplicate, meets, notFound, type Request, type Routes } from "./route";
import { provision } from "./verbs";

async function list({ machines, query, signal }: Request) {
  // A filter on a field that was never set must find nothing.
  const unset = Object.fromEntries(PLAIN_NAMES.map((name) => [name, null]));
  const nodes = (await machines.all(signal)).map(({ node }) => node);
  return {
    nodes: nodes.filter((node) => meets(query, { ...unset, ...node, associated: node.instance_uuid !== null })),
  };
}

async function refuseTakenName({ machines, signal }: Request<unknown>, uuid: string, name: string | null) {
  const entries = name ? await machines.all(signal) : [];
  if (entries.some(({ node }) => node.name === name && node.uuid !== uuid)) throw duplicate(`A node with name ${name}`);
}

async function create(request: Request<Partial<Node> & { macAddresses: string[] }>) {
  const { machines, signal } = request;
  const { macAddresses, ...body } = request.body;
  const { uuid, name, driver, driver_info: bmc } = nodeWith(body);
  await refuseTakenName(request, uuid, name);
  const record = encodeRecord(firstRecord(nodeWith({ ...body, driver_info: withoutSecrets(bmc) })));
  await machines.backend.register({ name, driver, bmc, macAddresses, record }, signal);
  return (await machines.get(uuid, signal)).node;
}

async function patch(request: Request<PatchOp[]>) {
  const { machines, ident, body, signal } = request;
  const { machine, node } = idle(await machines.get(ident, signal));
  const after = patched(node, body);
  if (after.name !== node.name) await refuseTakenName(request, node.uuid, after.name);
  const changes = changedKeys(node.driver_info, after.driver_info);
  if (Object.keys(changes).length > 0) await machines.backend.changeBmc(machine.id, changes, signal);

  const edit = (stored: Node) => {
    const result = patched(stored, body);
    return { ...result, driver_info: withoutSecrets(result.driver_info) };
  };
  return (await machines.changeNode(node.uuid, edit, signal)).node;
}

function changedKeys(before: JsonObject, after: JsonObject): JsonObject {
  const keys = Object.keys({ ...before, ...after });
  const changed = keys.filter((key) => after[key] !== MASK && !isDeepStrictEqual(before[key], after[key]));
  return Object.fromEntries(changed.map((key) => [key, after[key] ?? null]));
}

async function forget({ machines, ident, signal }: Request) {
  await machines.backend.forget(idle(await machines.get(ident, signal)).machine.id, signal);
}

async function power({ machines, ident, body, signal }: Request<{ target: PowerTarget }>) {
  if (body.target.startsWith("soft")) throw lacking("soft power changes");
  const { machine } = idle(await machines.get(ident, signal));
  if (body.target !== "power on") await machines.backend.power(machine.id, "off", signal);
  if (body.target !== "power off") await machines.backend.power(machine.id, "on", signal);
}

async function bios({ machines, ident, signal }: Request) {
  const { machine } = await machines.get(ident, signal);
  if (!machines.backend.readBios) throw lacking("BIOS settings");
  const settings = await machines.backend.readBios(machine.id, signal);
  return { bios: Object.entries(settings).map(([name, value]) => ({ name, value })) };
}

async function inventory({ machines, ident, signal }: Request) {
  const { machine, record } = await machines.get(ident, signal);
  const hardware = await machines.backend.inventory?.(machine.id, signal);
  if (!hardware) throw notFound(`The inventory of node ${ident}`);
  const { architecture, cpus, memoryMb, disks } = hardware;
  const interfaces = record.ports.map(({ address }) => ({ mac_address: address }));
  const found = { cpu: { architecture, count: cpus }, memory: { physical_mb: memoryMb }, disks, interfaces };
  return { inventory: found, plugin_data: {} };
}

/** The engine asks this before it gives a running system up for another. */
async function validate({ machines, ident, signal }: Request) {
  const { node } = await machines.get(ident, signal);
  if (!node.instance_info.image_source) throw lacking("deployments without an image");
  return {};
}

/** A route that only sets fields of the node. */
const setting =
  <Body>(fields: (body: Body) => Partial<Node>) =>
  async ({ machines, ident, body, signal }: Request<Body>) => {
    await machines.changeNode(ident, () => fields(body), signal);
  };

export const nodeRoutes: Routes = {
  "GET /nodes": list,
  "POST /nodes": create,
  "GET /nodes/*": async ({ machines, ident, signal }) => (await machines.get(ident, signal)).node,
  "PATCH /nodes/*": patch,
  "DELETE /nodes/*": forget,
  "PUT /nodes/*/states/provision": provision,
  "PUT /nodes/*/states/power": power,
  "PUT /nodes/*/states/raid": setting((wish: object) => ({ target_raid_config: asJson(wish) as JsonObject })),
  "PUT /nodes/*/traits": setting(({ traits }: Pick<Node, "traits">) => ({ traits })),
  "PUT /nodes/*/maintenance": setting(({ reason }: { reason?: string }) => ({
    maintenance: true,
    maintenance_reason: reason ?? null,
  })),
  "DELETE /nodes/*/maintenance": setting(() => ({ maintenance: false, maintenance_reason: null })),
  "GET /nodes/*/bios": bios,
  "GET /nodes/*/inventory": inventory,
  "GET /nodes/*/validate": validate,
  // A back end keeps no history, and has judged a BMC's settings by taking them.
  "GET /nodes/*/history": () => ({ history: [] }),
  "GET /nodes/*/management/boot_device": () => ({}),
};
