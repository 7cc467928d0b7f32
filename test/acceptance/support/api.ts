import { basicAuthorization, send } from "../../../server/http";
import type { IronicAddress } from "../../../server/ironic/process";
import type { VirtualMachine } from "../../lab";
import { noteNode } from "./audit";
import { type Json, unique, until } from "./shared";

/** Ironic's API, for assertions and changes by hand. It shares no code with the client under test. */
export function apiOf(lab: IronicAddress, extraHeaders: Record<string, string> = {}) {
  const headers = {
    "x-openstack-ironic-api-version": "latest",
    ...(lab.credentials && { authorization: basicAuthorization(lab.credentials) }),
    ...extraHeaders,
  };

  /** `path` comes after /v1. Waits out locks, and returns any other reply. */
  const request = (method: string, path: string, body?: unknown) =>
    until(async () => {
      const reply = await send(`${lab.url}/v1${path}`, { method, headers, body, tls: lab.tls });
      if (reply.status === 409 && reply.body.includes("is locked")) return undefined;
      return {
        status: reply.status,
        body: (reply.body.length > 0 ? JSON.parse(reply.body.toString()) : undefined) as Json,
      };
    }, `the lock on ${path}`);

  const call =
    (method: string) =>
    async (path: string, body?: unknown): Promise<Json> => {
      const reply = await request(method, path, body);
      if (reply.status >= 400) throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}`);
      return reply.body;
    };

  const api = {
    request,
    get: call("GET"),
    post: call("POST"),
    put: call("PUT"),
    patch: call("PATCH"),
    delete: call("DELETE"),
    exists: async (path: string) => {
      const { status } = await request("GET", path);
      if (status !== 200 && status !== 404) throw new Error(`GET ${path}: ${status}`);
      return status === 200;
    },
    node: (node: string) => api.get(`/nodes/${node}`),
    ports: async (node: string): Promise<Json[]> => (await api.get(`/ports/detail?node=${node}`)).ports,

    /** Waits until the node exists and is in this state. */
    waitForState: (node: string, state: string): Promise<Json> =>
      until(async () => {
        const { body } = await request("GET", `/nodes/${node}`);
        return body.provision_state === state && body;
      }, `${node} to be in ${state}`),

    /** Waits until Ironic has stopped working on the node, and returns it. */
    settled: (node: string): Promise<Json> =>
      until(async () => {
        const found = await api.node(node);
        return !found.reservation && !found.target_power_state && !/ing$|wait/.test(found.provision_state) && found;
      }, `${node} to settle`),

    /** Sends a provision verb, and returns the node once it has settled, well or badly. */
    async provision(node: string, target: string, fields: object = {}): Promise<Json> {
      await api.put(`/nodes/${node}/states/provision`, { target, ...fields });
      return api.settled(node);
    },

    /** Creates an allocation, and returns it once Ironic has found it a node or given up. */
    async allocate(fields: object): Promise<Json> {
      const { uuid } = await api.post("/allocations", fields);
      return until(async () => {
        const found = await api.get(`/allocations/${uuid}`);
        return found.state !== "allocating" && found;
      }, `the allocation ${uuid} to settle`);
    },

    /** Creates a node with ports for the machine, or a fake-hardware node without one. */
    async enroll(machine?: VirtualMachine, fields: object = {}): Promise<Json> {
      const driver = machine ? { driver: "redfish", driver_info: machine.driverInfo } : { driver: "fake-hardware" };
      const node = await api.post("/nodes", { name: unique("node"), ...driver, ...fields });
      if (machine) noteNode(machine, node.uuid, node.name);
      for (const address of machine?.macs ?? []) await api.post("/ports", { node_uuid: node.uuid, address });
      return node;
    },
  };
  return api;
}
