import { readStoredHardware, withoutBmcLink } from "../../../lib/ironic/engine";
import { type Allocation, type Node, storedHardware, withoutRecords } from "../../../lib/ironic/model";
import type { Connection } from "../../connection";
import { DiagnosticError, type ResourceContext } from "../../plugin";
import { knownNodes } from "../shared/known-nodes";
import { rememberSystemOn } from "./memory";
import type { AllocationState } from "./schema";

/** What an active allocation tells about its node. */
export async function reportedOfAllocation(args: ResourceContext<Connection>, allocation: Allocation) {
  const { connection, privateState, signal } = args;
  const { uuid: id, node_uuid, state, last_error } = allocation;
  if (!node_uuid)
    throw new DiagnosticError("The allocation holds no node", `It is in state ${state}. ${last_error ?? ""}`);
  const { reader, client } = connection.engine;
  const [node, ports] = await Promise.all([
    reader.changedNode(node_uuid, signal),
    client.ports.list({ node: node_uuid }, { signal }),
  ]);
  knownNodes(connection).saw(node);
  rememberSystemOn(node, privateState);
  const hardware = ports.length > 1 ? await readStoredHardware(client, node, signal) : storedHardware(node, null);
  const mac_addresses = withoutBmcLink(ports, ({ address }) => address, hardware)
    .toSorted((a, b) => Number(b.pxe_enabled) - Number(a.pxe_enabled))
    .map(({ address }) => address);
  const facts = { node_uuid, node_name: node.name, mac_addresses, ...mapsOf(node) };
  return { id, ...facts, state, last_error } satisfies Partial<AllocationState>;
}

export function mapsOf({ extra, properties }: Node) {
  return { node_extra: withoutRecords(extra), node_properties: properties };
}
