import { isPassword } from "../../bios";
import { type Optional, withoutBlanks } from "../../json";
import { type IronicClient, orHidden } from "../api";
import {
  type Hardware,
  hardwareOf,
  type ListedBiosSetting,
  localGb,
  type Node,
  recordedInventory,
  withoutOldArrays,
} from "../model";

// The reads that the library and the provider's data sources share.

/** A node must meet every condition that is given. */
export type NodeFilter<State extends string = string> = Optional<{
  resource_class: string;
  traits: readonly string[];
  provision_state: State;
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

/** A node's hardware, as inspection last saw it. Whatever is not known is null or empty. */
export interface NodeInventory extends Hardware {
  /** Where Ironic stores or shows no inventory, the node's `properties` and ports stand in, and list no disks. */
  source: "inventory" | "properties" | "none";
  inspected_at: string | null;
  /** The size of the root disk in GiB. */
  local_gb: number | null;
}

export async function readInventory(client: IronicClient, node: Node, signal: AbortSignal): Promise<NodeInventory> {
  const common = { inspected_at: node.inspection_finished_at, local_gb: localGb(node) };
  const storesInventories = await client.session.supports("inventory", signal);
  const stored = storesInventories && (await orHidden(client.nodes.inventory(node.uuid, { signal })));
  if (stored) return { ...common, source: "inventory", ...withoutOldArrays(hardwareOf(stored.inventory), node) };

  const hardware = hardwareOf(recordedInventory(node, await client.ports.list({ node: node.uuid }, { signal })));
  const { cpu, memory } = hardware;
  const anyProperty = cpu.architecture || cpu.count || memory.physical_mb || common.local_gb;
  return { ...common, source: anyProperty ? "properties" : "none", ...hardware };
}

/** Ironic's cache of the node's BIOS settings, sorted by name. Passwords are null. */
export async function readBios(client: IronicClient, node: Node, signal: AbortSignal): Promise<ListedBiosSetting[]> {
  const listed = await client.nodes.bios(node.uuid, { signal });
  return listed
    .map((setting) => (isPassword(setting) ? { ...setting, value: null } : setting))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
