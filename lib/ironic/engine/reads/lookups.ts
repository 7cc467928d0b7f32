import { isPassword } from "../../../bios";
import { type Optional, withoutBlanks } from "../../../json";
import type { Hardware } from "../../../redfish";
import type { IronicClient } from "../../api";
import {
  inspectedParts,
  type InspectedParts,
  type ListedBiosSetting,
  localGb,
  type Node,
  type ProvisionState,
  recordedHardware,
  recordedInventory,
  storedHardware,
  withoutOldArrays,
} from "../../model";

// The reads that the library and the provider's data sources share.

/** A node must meet every condition that is given. */
export type NodeFilter = Optional<{
  resource_class: string;
  traits: readonly string[];
  provision_state: ProvisionState | "";
  owner: string;
  lessee: string;
  conductor_group: string;
  shard: string;
  driver: string;
  maintenance: boolean;
}>;

/** Sorted by name, so that the result does not depend on the order of enrolment. */
export async function findNodes(client: IronicClient, filter: NodeFilter, signal: AbortSignal): Promise<Node[]> {
  const { resource_class, provision_state, owner, lessee, conductor_group, shard, driver, maintenance } = filter;
  const query = { resource_class, provision_state, owner, lessee, conductor_group, shard, driver, maintenance };
  const nodes = await client.nodes.list(withoutBlanks<string | boolean>(query), { signal });
  // Ironic has no filter for traits.
  return nodes
    .filter((node) => (filter.traits ?? []).every((trait) => node.traits.includes(trait)))
    .sort((a, b) => ((a.name ?? a.uuid) < (b.name ?? b.uuid) ? -1 : 1));
}

/** What the BMC showed when it was last read, or else an inventory. Null is not known. */
export type MachineParts = Pick<Hardware, "serial" | "service_tag" | "health" | "controllers" | "gpus">;

export function machineParts({ serial, service_tag, health, controllers, gpus }: Hardware): MachineParts {
  return { serial, service_tag, health, controllers, gpus };
}

/** All that Ironic knows of a node's machine. No BMC is asked, and the inventory only where our record has gaps. */
export async function readStoredHardware(client: IronicClient, node: Node, signal: AbortSignal): Promise<Hardware> {
  const hasGaps = node.inspection_finished_at !== null && !recordedHardware(node)?.controllers;
  return storedHardware(node, hasGaps ? await client.nodes.inventory(node.uuid, { signal }) : null);
}

/** Ironic's Redfish inspection makes a port even for the link between a system and its own BMC. */
export function withoutBmcLink<T>(items: readonly T[], macOf: (item: T) => string | null, { cards }: Hardware): T[] {
  return items.filter((item) => !cards?.some(({ mac, to_bmc }) => to_bmc && mac === macOf(item)?.toLowerCase()));
}

/** A node's hardware, as inspection last saw it. Whatever is not known is null or empty. */
export interface NodeInventory extends InspectedParts, MachineParts {
  /** Where Ironic stores or shows no inventory, the node's `properties` and ports stand in, and list no disks. */
  source: "inventory" | "properties" | "none";
  inspected_at: string | null;
  /** The size of the root disk in GiB. */
  local_gb: number | null;
}

export async function readInventory(client: IronicClient, node: Node, signal: AbortSignal): Promise<NodeInventory> {
  const stored = await client.nodes.inventory(node.uuid, { signal });
  const hardware = storedHardware(node, stored);
  const ports = stored ? [] : await client.ports.list({ node: node.uuid }, { signal });
  const parts = withoutOldArrays(inspectedParts(stored?.inventory ?? recordedInventory(node, ports)), node);
  const local_gb = localGb(node);
  const anyProperty = parts.cpu.architecture || parts.cpu.count || parts.memory.physical_mb || local_gb;
  return {
    ...parts,
    ...machineParts(hardware),
    interfaces: withoutBmcLink(parts.interfaces, ({ mac_address }) => mac_address, hardware),
    source: stored ? "inventory" : anyProperty ? "properties" : "none",
    inspected_at: node.inspection_finished_at,
    local_gb,
  };
}

/** Ironic's cache of the node's BIOS settings, sorted by name. Passwords are null. */
export async function readBios(client: IronicClient, node: Node, signal: AbortSignal): Promise<ListedBiosSetting[]> {
  const listed = await client.nodes.bios(node.uuid, { signal });
  return listed
    .map((setting) => (isPassword(setting) ? { ...setting, value: null } : setting))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
