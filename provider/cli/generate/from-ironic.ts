import { distinct, isNodeName, labelOf, type Report } from "../../../lib/inventory/hosts";
import { isApiError } from "../../../lib/ironic/api";
import { type Allocation, factsOf, isDeployed, type Node, type Port, RECORD_KEY } from "../../../lib/ironic/model";
import { hasMask, type Json } from "../../../lib/json";
import type { Connection } from "../../connection";
import { DiagnosticError, Diagnostics, type Fields, type PartialStateOf } from "../../plugin";
import type { DeploymentSchema } from "../../resources/deployment";
import { importedNode } from "../../resources/node";
import { counted } from "../command";
import { type HclBlock, writeBlocks } from "./hcl";
import { quiet } from "../ironic";
import { type Generated, type Kind, problemsOf, reference, resourceBlock, RESOURCES } from "./resources";
import { Variables } from "./variables";

interface Machine {
  node: Node;
  ports: Port[];
  allocation?: Fields;
  deployment?: PartialStateOf<DeploymentSchema>;
}

/** Resources and import blocks for all that a server holds. It only reads. */
export async function fromIronic(connection: Connection, report: Report): Promise<Generated> {
  const variables = new Variables();
  const machines = await readMachines(connection, report);
  const free = distinct(
    "-",
    machines.flatMap(({ node }) => node.name ?? []),
  );
  const label = distinct("_");
  const blocks = machines.flatMap((machine) => {
    const { name, uuid } = machine.node;
    const usable = name && isNodeName(name) ? name : free(`node-${uuid.slice(0, 8)}`);
    return machineBlocks(machine, usable, label(labelOf(usable)), variables, report);
  });

  const count = (kind: "allocation" | "deployment") => counted(machines.filter((found) => found[kind]).length, kind);
  const summary = [
    `Generated imports of ${counted(machines.length, "node")}, ${count("allocation")} and ${count("deployment")}.`,
    "An apply erases nothing and moves no machine.",
  ];
  const text = writeBlocks(blocks);
  return { variables: variables.usedIn(text), text: [text], summary };
}

async function readMachines(connection: Connection, report: Report): Promise<Machine[]> {
  const { client } = connection.engine;
  const [nodes, ports, allocations] = await Promise.all([
    client.nodes.list(),
    client.ports.list(),
    // Ironic lists allocations in full, and refuses to be asked for detail.
    client.allocations.list({ detail: undefined }),
  ]);
  const portsOf = new Map(nodes.map(({ uuid }): [string, Port[]] => [uuid, []]));
  for (const port of ports) portsOf.get(port.node_uuid)?.push(port);
  const allocationOf = new Map<string, Allocation>();
  for (const found of allocations) {
    if (found.node_uuid && portsOf.has(found.node_uuid)) allocationOf.set(found.node_uuid, found);
    else report.note(undefined, `The allocation ${found.name ?? found.uuid} holds none of the nodes, and is left out.`);
  }

  // What the import block will find, so that the configuration cannot differ from it.
  const imported = async (kind: Kind, id: string) =>
    RESOURCES[kind].import?.({
      id,
      connection,
      privateState: new Map(),
      diagnostics: new Diagnostics(),
      log: quiet,
      signal: new AbortController().signal,
    });
  const key = ({ name, uuid }: Node) => name ?? uuid;
  const read = async (node: Node): Promise<Machine | undefined> => {
    const allocation = allocationOf.get(node.uuid);
    try {
      return {
        node,
        ports: portsOf.get(node.uuid) ?? [],
        allocation: allocation && (await imported("allocation", allocation.uuid)),
        deployment: isDeployed(node) ? await imported("deployment", node.uuid) : undefined,
      };
    } catch (error) {
      // On a shared site, somebody may have removed the node, its allocation or its system since the lists were read.
      if (!(error instanceof DiagnosticError || isApiError(error, "not-found"))) throw error;
      report.note(undefined, `Node ${key(node)} changed while it was read, and is left out. Run again to include it.`);
      return undefined;
    }
  };
  const sorted = nodes.toSorted((a, b) => key(a).localeCompare(key(b), "en", { numeric: true }));
  return (await Promise.all(sorted.map(read))).filter((machine) => machine !== undefined);
}

function machineBlocks(machine: Machine, name: string, label: string, variables: Variables, report: Report) {
  const { node, ports, allocation, deployment } = machine;
  const note = (message: string) => report.note(undefined, message);
  const blocks: HclBlock[] = [];
  const add = (kind: Kind, id: unknown, values: Fields, meta: Fields = {}) => {
    // Ironic holds values that the provider would refuse, or shows only their mask. An import leaves unnamed ones alone.
    const masked = Object.keys(values).filter((key) => hasMask(values[key] as Json));
    const refused = new Set([...masked, ...problemsOf(kind, values).errors.flatMap(({ path }) => path?.[0] ?? [])]);
    for (const key of refused)
      note(`The ${kind} of ${name} has a ${key} that cannot be written out. It is left alone.`);
    const block = resourceBlock(
      kind,
      label,
      Object.fromEntries(Object.entries(values).filter(([key]) => !refused.has(key))),
    );
    blocks.push(
      { head: ["import"], attributes: { to: reference(kind, label), id } },
      { ...block, attributes: { ...block.attributes, ...meta } },
    );
  };

  const { bmc, ...found } = importedNode(node, ports);
  const withPassword = bmc && { ...bmc, password: variables.bmcPassword(name, "optional") };
  add("node", node.uuid, { ...found, name, bmc: withPassword });
  if (name !== node.name) note(`Node ${node.uuid} has no usable name, so the apply will name it ${name}.`);
  if (factsOf(node)?.motion !== "stable") note(`Node ${name} is in ${node.provision_state}.`);
  if (RECORD_KEY in node.extra) note("A node has this provider's record, so another state may manage it already.");
  const unmanaged = { ...node, driver_info: bmc ? {} : node.driver_info };
  for (const field of ["driver_info", "properties", "extra", "instance_info", "target_raid_config"] as const) {
    if (Object.keys(unmanaged[field]).length > 0) note(`Left out, and kept as it is in Ironic: ${field}`);
  }

  if (allocation) add("allocation", allocation.id, allocation, { depends_on: [reference("node", label)] });
  if (!deployment) return blocks;
  const { image } = deployment;
  const hidden = (url: string | null | undefined, kind: string) => url && variables.url(url, kind, name);
  add("deployment", node.uuid, {
    ...deployment,
    node_uuid: allocation ? reference("allocation", label, "node_uuid") : reference("node", label, "id"),
    image: image && {
      ...image,
      url: hidden(image.url, "image_url"),
      checksum: hidden(image.checksum, "image_checksum"),
    },
  });
  return blocks;
}
