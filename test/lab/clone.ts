import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { send } from "../../server/http";
import type { Lab } from "./lab";

/** What each node of a cloned fleet has beside its port. */
export interface FleetShape {
  deployed?: boolean;
  bios?: boolean;
}

interface Instance {
  index_key: number;
  private?: string;
  dependencies?: string[];
}
export interface State {
  resources: { instances: Instance[] }[];
}

const digits = (index: number) => String(index).padStart(4, "0");
const uuid = (kind: number, index: number) => `0000000${kind}-0000-4000-8000-00000000${digits(index)}`;
const mac = (index: number) => `52:54:00:00:${digits(index).replace(/../, "$&:")}`;
export const clonedNode = (index: number) => uuid(1, index);

/**
 * The fleet's configuration, or with "original" that of the one host to copy. A copy names its node's UUID outright:
 * the CLIs take quadratic time over references into a `count`, which would hide the provider's share.
 */
export function fleetConfiguration(size: number | "original", { deployed, bios }: FleetShape): string {
  const count = size === "original" ? 1 : size;
  const own = `format("${clonedNode(0).slice(0, -4)}%04d", count.index)`;
  const node = `
resource "ironic_node" "host" {
  count          = ${count}
  name           = format("host-%04d", count.index)
  driver         = "fake-hardware"
  resource_class = "fleet"
  description    = "Rack 1"
  extra          = { room = "east" }
  port { address = format("52:54:00:00:%02d:%02d", floor(count.index / 100), count.index % 100) }
  ${bios ? 'bios { settings = { BootMode = "Uefi" } }' : ""}
}`;
  const deployment = `
resource "ironic_allocation" "host" {
  count           = ${count}
  name            = format("host-%04d", count.index)
  resource_class  = "fleet"
  candidate_nodes = [${size === "original" ? "ironic_node.host[0].id" : own}]
}
resource "ironic_deployment" "host" {
  count     = ${count}
  node_uuid = ${size === "original" ? "ironic_allocation.host[0].node_uuid" : own}
}`;
  return deployed ? node + deployment : node;
}

/**
 * Turns the one host that an apply has made into `size` of them, which through the API would take minutes. Ironic is
 * stopped meanwhile. Returns the state of a workspace that owns the first so many.
 */
export async function cloneFleet(lab: Lab, original: string, size: number): Promise<(owned: number) => string> {
  const only = async (kind: string) => {
    const { body } = await send(`${lab.url}/v1/${kind}`, { headers: { "x-openstack-ironic-api-version": "latest" } });
    return (JSON.parse(body.toString()) as Record<string, { uuid: string }[]>)[kind]?.[0]?.uuid ?? `no ${kind}`;
  };
  const uuids = await Promise.all(["nodes", "ports", "allocations"].map(only));
  const copies = Array.from({ length: size }, (_, index): Record<string, string> => ({
    ...Object.fromEntries(uuids.map((old, kind) => [old, uuid(kind + 1, index)])),
    "host-0000": `host-${digits(index)}`,
    [mac(0)]: mac(index),
    "rack-00": `rack-${Math.floor(index / 40)}`,
    U00: `U${(index % 40) + 1}`,
  }));
  await lab.kill();
  // A real server lists a few hundred BIOS settings.
  const input = JSON.stringify({ copies, moreBiosSettings: 199 });
  execFileSync(lab.python, [join(__dirname, "clone.py"), join(lab.folder, "ironic.sqlite")], { input });
  await lab.start();

  const copy = (instance: Instance, replacements: Record<string, string>, index: number): Instance => {
    const replace = (text: string) => Object.entries(replacements).reduce((to, pair) => to.replaceAll(...pair), text);
    const copied = JSON.parse(replace(JSON.stringify(instance))) as Instance;
    const memory = instance.private && btoa(replace(atob(instance.private)));
    return { ...copied, index_key: index, private: memory, dependencies: undefined };
  };
  return (owned) => {
    const state = JSON.parse(original) as State;
    for (const resource of state.resources) {
      const { instances } = resource;
      resource.instances = copies.slice(0, owned).flatMap((to, index) => instances.map((it) => copy(it, to, index)));
    }
    return JSON.stringify(state);
  };
}
