import { comparable, observedKeys, type Port, type PortSettings } from "../../../lib/ironic/model";
import { ifChanged, type JsonObject, pick, withoutBlanks } from "../../../lib/json";
import { asTextMap, macAddress, objectName } from "../../common";
import { bool, type ConfigOf, map, optional, required, string } from "../../plugin";

/** What a port is, in a node's `port` block and as a resource of its own. */
export const portFields = {
  address: required(string(macAddress), "MAC address, in any usual spelling."),
  name: optional(string(objectName), "Unique name of the port. Needs API 1.88."),
  pxe_enabled: optional(bool(), "Whether the node boots from the network through this port. Ironic's default is true."),
  physical_network: optional(string(), "Physical network that the port is cabled to."),
  port_group_uuid: optional(string(), "UUID of the port group that it belongs to."),
  is_smart_nic: optional(bool(), "Whether the port is a smart NIC."),
  local_link_connection: optional(map(string()), "The switch port: `switch_id`, `port_id` and `switch_info`."),
  extra: optional(map(string()), "Free-form data. Keys that are not named here are left alone."),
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
