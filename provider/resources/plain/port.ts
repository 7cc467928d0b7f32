import * as z from "zod";
import type { IronicClient } from "../../../lib/ironic/api";
import {
  IronicError,
  isRestrictedPortChange,
  macOf,
  nodeLabel,
  parseMac,
  portBody,
  portOps,
} from "../../../lib/ironic/model";
import { withoutBlanks } from "../../../lib/json";
import { timeouts } from "../../common";
import { computed, isKnown, string } from "../../plugin";
import { nodeUuidField, plainResource, sameUuid } from "./plain-resource";
import { importedPort, observedPort, portFields, portSettings } from "./port-fields";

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
    node_uuid: sameUuid(prior.node_uuid, actual.node_uuid) ? prior.node_uuid : actual.node_uuid,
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
