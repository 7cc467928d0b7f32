import * as z from "zod";
import { Collection, type Inspector, type IntrospectionStatus, type IronicClient } from "../../lib/ironic/api";
import { inspectedParts, isIn, nodeReply, recordedInventory, replyText } from "../../lib/ironic/model";
import { withoutBlanks } from "../../lib/json";
import { noSuchNode } from "../common";
import { dataSource } from "../connection";
import { bool, computed, list, map, number, required, string } from "../plugin";

interface Findings extends IntrospectionStatus {
  cpu_arch?: string | null | undefined;
  cpu_count?: number | null | undefined;
  memory_mb?: number | null | undefined;
  interfaces?: { name?: string | null; mac: string | null; ip?: string | null | undefined }[];
}

export const introspection = dataSource({
  name: "ironic_introspection",
  description:
    "What inspection found, for configurations written for `openshift-metal3/ironic`. It comes from the inspector " +
    "service when the provider has `inspector`, and otherwise from Ironic. What is not known is empty or 0.",
  schema: {
    uuid: required(string(z.string().min(1)), "UUID or name of the node."),
    id: computed(string(), "The same as `uuid`."),
    finished: computed(bool(), "Whether the inspection has ended, well or badly."),
    state: computed(string(), "Such as `waiting`, `finished` or `error`."),
    error: computed(string(), "Why the inspection failed."),
    started_at: computed(string(), "When it began. Ironic forgets that once it has ended."),
    finished_at: computed(string(), "When it ended."),
    cpu_arch: computed(string(), "CPU architecture, such as `x86_64`."),
    cpu_count: computed(number(), "Number of logical CPUs."),
    memory_mb: computed(number(), "Memory in MiB."),
    interfaces: computed(list(map(string())), "The `name`, `mac` and `ip` of each network interface, by name."),
  },
  async read({ config: { uuid }, connection, signal }) {
    const { inspector } = connection;
    const found = await (inspector
      ? fromInspector(inspector, uuid, signal)
      : fromIronic(connection.engine.client, uuid, signal));
    // A steady order, because user data made from the list reinstalls a node when it changes.
    const interfaces = (found.interfaces ?? [])
      .map(({ name, mac, ip }) => ({ name: name ?? "", mac: mac ?? "", ip: ip ?? "" }))
      .sort((a, b) => `${a.name} ${a.mac}`.localeCompare(`${b.name} ${b.mac}`, "en", { numeric: true }));
    const blank = { state: "", error: "", started_at: "", finished_at: "", cpu_arch: "", cpu_count: 0, memory_mb: 0 };
    return { ...blank, ...withoutBlanks({ ...found }), finished: found.finished, uuid, id: uuid, interfaces };
  },
});

async function fromInspector(inspector: Inspector, node: string, signal: AbortSignal): Promise<Findings> {
  const status = await inspector.status(node, signal);
  if (!status.finished || status.error) return status;
  const { cpu_arch, cpus, memory_mb, all_interfaces } = await inspector.data(node, signal);
  const interfaces = Object.entries(all_interfaces).map(([name, { mac, ip }]) => ({ name, mac, ip }));
  return { ...status, cpu_arch, cpu_count: cpus, memory_mb, interfaces };
}

const inspectedSchema = nodeReply.extend({ inspection_started_at: replyText });

async function fromIronic(client: IronicClient, ident: string, signal: AbortSignal): Promise<Findings> {
  const node = await new Collection(client.session, { name: "nodes", schema: inspectedSchema }).find(ident, { signal });
  if (!node) return noSuchNode(ident, ["uuid"]);
  const status = { error: null, started_at: node.inspection_started_at, finished_at: node.inspection_finished_at };
  if (isIn(node, "inspect failed")) return { ...status, finished: true, state: "error", error: node.last_error };
  if (isIn(node, "inspecting", "inspect wait")) return { ...status, finished: false, state: "waiting" };
  if (!status.finished_at) return { ...status, finished: false, state: null };

  // Where inspection stores no inventory, it still fills in properties and makes ports.
  const stored = inspectedParts((await client.nodes.inventory(node.uuid, { signal }))?.inventory ?? {});
  const ports = stored.interfaces.length > 0 ? [] : await client.ports.list({ node: node.uuid }, { signal });
  const recorded = inspectedParts(recordedInventory(node, ports));
  const cards = [...stored.interfaces, ...recorded.interfaces];
  return {
    ...status,
    finished: true,
    state: "finished",
    cpu_arch: stored.cpu.architecture ?? recorded.cpu.architecture,
    cpu_count: stored.cpu.count ?? recorded.cpu.count,
    memory_mb: stored.memory.physical_mb ?? recorded.memory.physical_mb,
    interfaces: cards.map(({ name, mac_address: mac, ...card }) => ({
      name,
      mac,
      ip: card.ipv4_address ?? card.ipv6_address,
    })),
  };
}
