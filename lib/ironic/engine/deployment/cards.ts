import { fromInventory, hostCards, UNKNOWN_HARDWARE } from "../../../redfish";
import { type IronicClient, orHidden } from "../../api";
import { type Failure, inspectedParts, type Node, nodeLabel, recordedHardware, refused } from "../../model";

/**
 * The refusal of a network on cards that the machine does not have. Only the agent lists all cards, since a BMC may
 * leave out those that were added. So short of that, it takes a card of another node, or no known card at all.
 */
export async function refusalOfCards(client: IronicClient, node: Node, macs: string[], signal: AbortSignal) {
  const ports = await client.ports.list({ node: node.uuid }, { signal });
  const stored = node.inspection_finished_at
    ? (await client.nodes.inventory(node.uuid, { signal }))?.inventory
    : undefined;
  const listed = [recordedHardware(node) ?? UNKNOWN_HARDWARE, fromInventory(stored ?? {})].flatMap(hostCards);
  const known = [...new Set([...ports.map(({ address }) => address), ...listed])];
  const unknown = macs.filter((mac) => !known.includes(mac));
  for (const address of unknown) {
    const [port] = (await orHidden(client.ports.list({ address }, { signal }))) ?? [];
    const other = port && (await client.nodes.find(port.node_uuid, { signal }));
    if (other) return wrongCards(`${address} is a port of node ${nodeLabel(other)}.`, known);
  }
  const isComplete = inspectedParts(stored ?? {}).disks.some(({ name }) => name?.startsWith("/dev/"));
  const isWrong = isComplete ? unknown.length > 0 : listed.length > 0 && unknown.length === macs.length;
  const unlisted = `The machine is not known to have ${unknown.join(", ")}. If it does, give the node a port with that address first.`;
  return isWrong ? wrongCards(unlisted, known) : undefined;
}

function wrongCards(cause: string, known: string[]): Failure {
  const own = known.length > 0 ? `Its own cards are ${known.join(", ")}. ` : "";
  const advice = `${own}No disk was touched. Correct the network. An allocation's mac_addresses follow the node that it holds.`;
  return refused("could not be reached over this network", `${cause}\n${advice}`, "network");
}
