import { backoff } from "../../clock";
import { withoutBlanks, type Json, type JsonObject } from "../../json";
import { isApiError, isTransient, orHidden, type IronicClient } from "../api";
import { IronicError, nodeLabel, type Node } from "../model";
import type { Observation, Parts, Write } from "../planner";
import { Watcher } from "./reads/watcher";

/** All that the converge loop does to the world. Wrap or replace it to change how; the planner still decides what. */
export interface Provisioner {
  /** Reads one part of a node, live. */
  observe<Part extends keyof Parts>(node: string, part: Part, signal: AbortSignal): Promise<Parts[Part]>;
  /**
   * Makes one write, and never repeats it: after a lock or a lost reply the loop observes before it tries again.
   * May return the parts that are known to be current afterwards, which are then not read again.
   */
  perform(observation: Observation, write: Write, signal: AbortSignal): Promise<Partial<Observation> | void>;
  /**
   * Waits until the node is worth looking at again, and returns it. Null when it is gone.
   * Of a node that Ironic is still working on, only the state, the step and the lock need be current.
   */
  changed(node: Node, signal: AbortSignal): Promise<Node | null>;
}

/** The provisioner that talks to Ironic's API. */
export function apiProvisioner(client: IronicClient, watcher: Watcher): Provisioner {
  const { nodes, ports } = client;
  const readers: { [Part in keyof Parts]: (node: string, signal: AbortSignal) => Promise<Parts[Part]> } = {
    node: async (node, signal) => (await nodes.find(node, { signal })) ?? null,
    ports: (node, signal) => ports.list({ node }, { signal }),
    vifs: (node, signal) => nodes.vifs(node, { signal }),
    bios: (node, signal) => nodes.bios(node, { signal }),
    async firmware(node, signal) {
      const listed = (await client.session.supports("firmware", signal))
        ? await orHidden(nodes.firmware(node, { signal }))
        : [];
      return withoutBlanks(
        Object.fromEntries((listed ?? []).map(({ component, current_version }) => [component, current_version])),
      );
    },
    inventory: async (node, signal) => (await nodes.inventory(node, { signal })) ?? null,
    history: (node, signal) => nodes.history(node, { signal }),
  };
  return {
    observe: (node, part, signal) => readers[part](node, signal),
    perform: (observation, write, signal) => perform(client, watcher, observation, write, signal),
    changed: (node, signal) => watcher.changed(node, signal),
  };
}

async function perform(
  client: IronicClient,
  watcher: Watcher,
  observation: Observation,
  write: Write,
  signal: AbortSignal,
): Promise<Partial<Observation> | void> {
  const { node, ...parts } = observation;
  const { nodes, ports } = client;
  const once = { signal, retry: false };
  const others = (uuid: string) => observation.ports?.filter((port) => port.uuid !== uuid) ?? [];

  switch (write.kind) {
    case "patch": {
      const query = { reset_interfaces: write.ops.some((op) => op.path === "/driver") || undefined };
      const patched = await nodes.patch(node.uuid, write.ops, { ...once, query });
      // The reply shows the lock that the patch itself took, and that Ironic has released before it answers.
      return { ...parts, node: { ...patched, reservation: null } };
    }
    case "create-port": {
      if (write.maySwap) await awaitFreeAddress(client, write.port, signal);
      const port = await createPort(client, { ...write.port, node_uuid: node.uuid }, once);
      return { ...observation, ports: [...others(port.uuid), port] };
    }
    case "patch-port":
      return { ...observation, ports: [...others(write.uuid), await ports.patch(write.uuid, write.ops, once)] };
    case "delete-port":
      await ports.delete(write.uuid, once);
      return { ...observation, ports: others(write.uuid) };
    case "attach-vif":
      await attachVif(client, node, write, signal);
      return { ...parts, vifs: undefined };
    case "detach-vif":
      await nodes.detachVif(node.uuid, write.id, once);
      return { ...parts, vifs: undefined };
    case "set-traits":
      await nodes.setTraits(node.uuid, write.traits, once);
      return parts;
    case "set-raid":
      await nodes.setRaid(node.uuid, write.logicalDisks, once);
      return parts;
    case "set-maintenance":
      await nodes.setMaintenance(node.uuid, write.reason, once);
      return parts;
    case "clear-maintenance":
      await nodes.clearMaintenance(node.uuid, once);
      return parts;
    case "power":
      await nodes.setPowerState(node.uuid, write.target, write.timeoutSeconds, once);
      return parts;
    case "transition":
      await client.transition(node.uuid, write.transition, once);
      // Inspection adds ports, and may change which of them boot.
      return write.transition.target === "inspect" ? {} : { ports: observation.ports };
    case "allocate": {
      const body = { ...write.allocation, resource_class: node.resource_class, candidate_nodes: [node.uuid] };
      // One that fails is removed, and the node then shows that.
      await watcher.settledOrRemoved(await client.allocations.create(withoutBlanks<Json>(body), { signal }), signal);
      return parts;
    }
    case "delete":
      await nodes.delete(node.uuid, once);
  }
}

const lacksFreePort = (error: unknown) => isApiError(error, "invalid") && error.fault.includes("free physical ports");

async function attachVif(
  { nodes }: IronicClient,
  { uuid }: Node,
  { id, ifRoom, replaces = [] }: Extract<Write, { kind: "attach-vif" }>,
  signal: AbortSignal,
): Promise<void> {
  try {
    await nodes.attachVif(uuid, id, { signal, retry: false });
  } catch (error) {
    if (ifRoom && lacksFreePort(error)) return;
    // The refusal is what the caller needs to hear, whatever comes of this.
    for (const old of isTransient(error) ? [] : replaces) await nodes.attachVif(uuid, old, { signal }).catch(() => {});
    throw error;
  }
}

/** How long another node is given to let go of a MAC address, in milliseconds. */
const SWAP_PATIENCE = 15_000;

async function awaitFreeAddress(client: IronicClient, { address }: JsonObject, signal: AbortSignal): Promise<void> {
  const { clock } = client.session;
  const giveUp = clock.now() + SWAP_PATIENCE;
  for (let poll = 0; clock.now() < giveUp; poll++) {
    if ((await client.ports.list({ address: address as string }, { signal })).length === 0) return;
    await clock.sleep(backoff(poll), signal);
  }
}

/** Creates a port. Ironic's own complaint about a taken address does not say whose it is. */
export async function createPort(
  client: IronicClient,
  ...[body, options]: Parameters<IronicClient["ports"]["create"]>
) {
  try {
    return await client.ports.create(body, options);
  } catch (error) {
    if (!isApiError(error, "duplicate") || typeof body.address !== "string") throw error;
    const signal = options?.signal;
    const [rival] = await client.ports.list({ address: body.address }, { signal });
    const owner = rival && (await client.nodes.find(rival.node_uuid, { signal }));
    if (!owner) throw error;
    throw new IronicError(
      `The MAC address ${body.address} belongs to port ${rival.uuid} of node ${nodeLabel(owner)}. ` +
        "Correct the address, or remove that port.",
      { cause: error },
    );
  }
}
