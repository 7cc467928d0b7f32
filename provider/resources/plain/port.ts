import type { IronicClient } from "../../../lib/ironic/api";
import {
  comparable,
  IronicError,
  isRestrictedPortChange,
  macOf,
  nodeLabel,
  observedKeys,
  parseMac,
  portBody,
  portOps,
  type Port,
  type PortSettings,
} from "../../../lib/ironic/model";
import { ifChanged, pick, withoutBlanks, type JsonObject } from "../../../lib/json";
import { asTextMap, macAddress, objectName, timeouts } from "../../common";
import { bool, computed, isKnown, map, optional, required, string, type ConfigOf } from "../../plugin";
import { extraField, nodeUuidField, plainResource, sameUuid } from "./plain-resource";
import * as z from "zod";

/** What a port is, in a node's `port` block and as a resource of its own. */
export const portFields = {
  address: required(string(macAddress), "MAC address, in any usual spelling."),
  name: optional(string(objectName), "Unique name of the port. Needs API 1.88."),
  pxe_enabled: optional(bool(), "Whether the node boots from the network through this port. Ironic's default is true."),
  physical_network: optional(string(), "Physical network that the port is cabled to."),
  port_group_uuid: optional(string(), "UUID of the port group that it belongs to."),
  is_smart_nic: optional(bool(), "Whether the port is a smart NIC."),
  local_link_connection: optional(map(string()), "The switch port: `switch_id`, `port_id` and `switch_info`."),
  extra: extraField,
};
export type PortFields = ConfigOf<typeof portFields>;

export function portSettings(port: PortFields): PortSettings {
  const { local_link_connection, extra } = port;
  return {
    ...pick(port, ["address", "name", "pxe_enabled", "physical_network"]),
    portgroup_uuid: port.port_group_uuid,
    is_smartnic: port.is_smart_nic,
    local_link_connection: local_link_connection && withoutBlanks(local_link_connection),
    extra: extra && withoutBlanks(extra),
  };
}

/** `prior`, with Ironic's value in each field that it names and that differs. */
export function observedPort<T extends PortFields>(prior: T, port: Port): T {
  const texts = (values: JsonObject | null) => values && asTextMap(values);
  return {
    ...prior,
    name: ifChanged(prior.name, port.name),
    pxe_enabled: ifChanged(prior.pxe_enabled, port.pxe_enabled),
    physical_network: ifChanged(prior.physical_network, port.physical_network),
    port_group_uuid: ifChanged(prior.port_group_uuid, port.portgroup_uuid),
    is_smart_nic: ifChanged(prior.is_smart_nic, port.is_smartnic),
    local_link_connection: texts(
      ifChanged<JsonObject | null>(prior.local_link_connection, port.local_link_connection, comparable),
    ),
    extra: texts(prior.extra && observedKeys(prior.extra, port.extra)),
  };
}

/** The fields of an imported port that are not at Ironic's default. */
export function importedPort(port: Port): PortFields {
  const link = port.local_link_connection;
  return {
    address: port.address,
    name: port.name ?? null,
    pxe_enabled: port.pxe_enabled === false ? false : null,
    physical_network: port.physical_network,
    port_group_uuid: port.portgroup_uuid,
    is_smart_nic: port.is_smartnic || null,
    local_link_connection: Object.keys(link).length > 0 ? asTextMap(link) : null,
    extra: null,
  };
}

export const portSchema = {
  id: computed(string(), "UUID of the port.", { notNull: true }),
  node_uuid: nodeUuidField,
  ...portFields,
  timeouts,
};

export const port = plainResource({
  name: "ironic_port",
  noun: "port",
  description:
    "A network port of a node, as a resource of its own. Changes wait for a node in transition, and put it in " +
    "maintenance for a moment where Ironic demands that. Import it by UUID, MAC address or name.",
  schema: portSchema,
  moveFrom: { ironic_port_v1: ({ state }) => withoutBlanks(state) },
  needs: ({ name }) => (isKnown(name) && name ? ["port names"] : []),
  collection: (client) => client.ports,
  refresh: (snapshot, id, signal) => snapshot.port(id, signal),
  body: (values) => ({ ...portBody(portSettings(values)), node_uuid: values.node_uuid.toLowerCase() }),
  ops: (actual, wanted, previous) => portOps(actual, portSettings(wanted), portSettings(previous)),
  restricted: isRestrictedPortChange,
  observed: (prior, actual) => ({
    ...observedPort(prior, actual),
    address: parseMac(prior.address) === actual.address ? prior.address : actual.address,
  }),
  imported: (actual) => ({ ...importedPort(actual), node_uuid: actual.node_uuid }),

  async find(client, id, signal) {
    const mac = parseMac(id);
    if (mac) return withAddress(client, mac, signal);
    if (!z.guid().safeParse(id).success) await client.session.require(["port names"], signal);
    return client.ports.find(id, { signal });
  },

  async rival(client, values, signal) {
    const found = await withAddress(client, macOf(values), signal);
    if (!found || sameUuid(found.node_uuid, values.node_uuid)) return found;
    const owner = nodeLabel(await client.nodes.get(found.node_uuid, { signal }));
    throw new IronicError(
      `The MAC address ${found.address} belongs to port ${found.uuid} of node ${owner}. ` +
        "Correct the address, or remove that port.",
    );
  },
});

async function withAddress(client: IronicClient, address: string, signal: AbortSignal) {
  return (await client.ports.list({ address }, { signal }))[0];
}
