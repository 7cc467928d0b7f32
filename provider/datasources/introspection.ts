import * as z from "zod";
import { Collection, type Inspector, type IntrospectionStatus, type IronicClient } from "../../lib/ironic/api";
import { isIn, nodeReply, replyText } from "../../lib/ironic/model";
import { withoutBlanks } from "../../lib/json";
import { dataSource } from "../connection";
import { bool, computed, DiagnosticError, list, map, number, required, string } from "../plugin";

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
const amount = z.coerce.number().optional().catch(undefined);
const word = z.string().optional().catch(undefined);
const propertiesSchema = z.object({ cpu_arch: word, cpus: amount, memory_mb: amount });
const hardwareSchema = z.object({
  cpu: z.object({ architecture: word, count: amount }).nullish(),
  memory: z.object({ physical_mb: amount }).nullish(),
  interfaces: z.array(z.object({ name: word, mac_address: word, ipv4_address: word, ipv6_address: word })).nullish(),
});

async function fromIronic(client: IronicClient, ident: string, signal: AbortSignal): Promise<Findings> {
  const node = await new Collection(client.session, { name: "nodes", schema: inspectedSchema }).find(ident, { signal });
  if (!node) throw new DiagnosticError("No such node", `Ironic has no node ${JSON.stringify(ident)}.`, ["uuid"]);
  const status = { error: null, started_at: node.inspection_started_at, finished_at: node.inspection_finished_at };
  if (isIn(node, "inspect failed")) return { ...status, finished: true, state: "error", error: node.last_error };
  if (isIn(node, "inspecting", "inspect wait")) return { ...status, finished: false, state: "waiting" };
  if (!status.finished_at) return { ...status, finished: false, state: null };

  const stored = (await client.session.supports("inventory", signal))
    ? await client.nodes.inventory(node.uuid, { signal })
    : undefined;
  // Where inspection stores no inventory, it still fills in properties and makes ports.
  const { cpu, memory, interfaces } = hardwareSchema.parse(stored?.inventory ?? {});
  const properties = propertiesSchema.parse(node.properties);
  return {
    ...status,
    finished: true,
    state: "finished",
    cpu_arch: cpu?.architecture ?? properties.cpu_arch,
    cpu_count: cpu?.count ?? properties.cpus,
    memory_mb: memory?.physical_mb ?? properties.memory_mb,
    interfaces:
      interfaces?.map((nic) => ({
        name: nic.name,
        mac: nic.mac_address ?? null,
        ip: nic.ipv4_address ?? nic.ipv6_address,
      })) ?? (await client.ports.list({ node: node.uuid }, { signal })).map(({ address }) => ({ mac: address })),
  };
}
