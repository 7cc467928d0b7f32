import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Replies are only looked into.
type Json = any;

/** Ironic's API with nothing on top, over as many connections as the provider keeps. */
export function directApi(url: string) {
  const pool = new Pool(url, { connections: 8 });
  const headers = { "x-openstack-ironic-api-version": "latest", "content-type": "application/json" };
  return async function call(method: string, path: string, body?: unknown): Promise<Json> {
    const reply = await pool.request({ method, path: `/v1${path}`, headers, body: JSON.stringify(body) });
    const text = await reply.body.text();
    if (reply.statusCode === 409 && text.includes("is locked")) return call(method, path, body);
    if (reply.statusCode >= 400) throw new Error(`${method} ${path}: ${reply.statusCode} ${text}`);
    return text ? JSON.parse(text) : undefined;
  };
}

/** The fewest calls that inspect, allocate and deploy a node. It keeps no journal, and could not resume. */
export async function deployDirectly(call: ReturnType<typeof directApi>, name: string, address: string, pause: number) {
  const poll = async (path: string, done: (found: Json) => boolean) => {
    while (!done(await call("GET", path))) await sleep(pause);
  };
  const { uuid } = await call("POST", "/nodes", { name, driver: "fake-hardware", resource_class: "bench" });
  const node = `/nodes/${uuid}`;
  const provision = async (target: string, state: string) => {
    await call("PUT", `${node}/states/provision`, { target });
    await poll(node, (found) => found.provision_state === state && !found.reservation);
  };
  await call("POST", "/ports", { node_uuid: uuid, address });
  await provision("manage", "manageable");
  await provision("inspect", "manageable");
  await provision("provide", "available");
  // Allocations pass over a node whose power state is unknown.
  await call("PUT", `${node}/states/power`, { target: "power off" });
  await poll(node, (found) => found.power_state === "power off" && !found.reservation);
  await call("POST", "/allocations", { name, resource_class: "bench", candidate_nodes: [uuid] });
  await poll(`/allocations/${name}`, (found) => found.state === "active");
  await call("PATCH", node, [{ op: "add", path: "/instance_info/image_source", value: "http://127.0.0.1/os.raw" }]);
  await provision("active", "active");
}
