import { hostCards } from "../../../redfish";
import {
  isRestrictedPortChange,
  macOf,
  type NodeSettings,
  type Port,
  portBody,
  portOps,
  type PortSettings,
} from "../../model";
import type { Action } from "../action";
import { attempted, type Attempts } from "../attempts";
import type { NodeGoal, Situation } from "../goal";
import { maintenanceForPart } from "./maintenance";

/** The next write that the node's ports need. Those that the settings never named, or inspection found, are left alone. */
export function nextPortAction({ node, ports, goal, attempts }: Situation<NodeGoal>): Action | undefined {
  const wanted = byAddress(goal.settings);
  const previous = byAddress(goal.previous);
  if (wanted.size + previous.size === 0) return undefined;
  if (!ports) return { kind: "read", part: "ports" };

  // Ports go before others come, because another node may be waiting for the address. Inspection finds the card again
  // if it is still there, so that is only before the first verb.
  const dropped = ports.find(({ address }) => previous.has(address) && !wanted.has(address));
  if (dropped && !attempted(attempts, "transition")) return { kind: "delete-port", uuid: dropped.uuid };

  for (const [mac, settings] of wanted) {
    const port = ports.find(({ address }) => address === mac);
    if (!port)
      return {
        kind: "create-port",
        port: portBody(settings),
        ...(attempted(attempts, "delete-port") && { maySwap: true }),
      };
    const ops = portOps(port, settings, wasWritten(port, attempts) ? settings : previous.get(mac));
    if (ops.length === 0) continue;
    const maintenance = isRestrictedPortChange(ops) ? maintenanceForPart(node) : undefined;
    return maintenance ?? { kind: "patch-port", uuid: port.uuid, ops };
  }
  return undefined;
}

/**
 * The next port for a node that has none of its own, from the cards that its BMC lists. Ironic makes the same before an
 * inspection. Any card tells an agent's node, but a network boot or a switch needs the very one that is cabled.
 */
export function nextListedPort({ node, hardware: reading }: Situation<NodeGoal>, ports: Port[]): Action | undefined {
  const anyCardServes = node.boot_interface?.includes("virtual-media") && node.network_interface === "noop";
  const cards = anyCardServes && reading?.isLive ? hostCards(reading.hardware) : [];
  const address = cards.find((card) => !ports.some((port) => port.address === card));
  return address ? { kind: "create-port", port: portBody({ address }) } : undefined;
}

function byAddress(settings: NodeSettings | undefined): Map<string, PortSettings> {
  return new Map(settings?.ports?.map((port) => [macOf(port), port]));
}

function wasWritten(port: Port, attempts: Attempts): boolean {
  return attempts.some(
    (attempt) =>
      (attempt.kind === "patch-port" && attempt.uuid === port.uuid) ||
      (attempt.kind === "create-port" && attempt.port.address === port.address),
  );
}
