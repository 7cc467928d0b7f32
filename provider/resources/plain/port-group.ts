import * as z from "zod";
import { parseMac } from "../../../lib/ironic/model";
import { matches, withoutBlanks, type JsonObject } from "../../../lib/json";
import { asTextMap, objectName, timeouts } from "../../common";
import { bool, computed, map, optional, required, string, type StateOf } from "../../plugin";
import { extraField, extraOps, fieldOps, nodeUuidField, observedExtra, plainResource } from "./plain-resource";

const DEFAULT_MODE = "active-backup";

const groupName = objectName
  .min(1, "A port group needs a name")
  .refine((name) => name !== "detail", 'Ironic reserves the name "detail"');

const macOrBlank = z
  .string()
  .refine((text) => text === "" || parseMac(text), 'Use a MAC address, such as "52:54:00:12:34:56"');

const schema = {
  id: computed(string(), "UUID of the port group.", { notNull: true }),
  node_uuid: nodeUuidField,
  name: required(string(groupName), "Unique name of the port group."),
  address: optional(string(macOrBlank), "MAC address of the bond, in any usual spelling."),
  mode: optional(string(), "Bonding mode, such as `802.3ad`.", { default: DEFAULT_MODE }),
  standalone_ports_supported: optional(bool(), "Whether the members also work alone, as booting from them needs.", {
    default: true,
  }),
  properties: optional(map(string()), 'All of the bonding options, such as `{ miimon = "100" }`.'),
  extra: extraField,
  timeouts,
};

function fieldsOf(values: StateOf<typeof schema>) {
  return {
    name: values.name,
    address: parseMac(values.address ?? "") ?? null,
    mode: values.mode || DEFAULT_MODE,
    standalone_ports_supported: values.standalone_ports_supported,
    properties: withoutBlanks(values.properties ?? {}),
  } satisfies JsonObject;
}

export const portGroup = plainResource({
  name: "ironic_port_group",
  noun: "port group",
  description:
    "A bond of a node's ports, which join it through their `port_group_uuid`. Destroying it takes the remaining " +
    "members out of it, and keeps them. Import it by UUID or name.",
  schema,
  collection: (client) => client.portGroups,
  body: (values) => ({
    ...withoutBlanks(fieldsOf(values)),
    node_uuid: values.node_uuid.toLowerCase(),
    extra: withoutBlanks(values.extra ?? {}),
  }),
  ops: (actual, wanted, previous) => [
    ...fieldOps(actual, fieldsOf(wanted), fieldsOf(previous)),
    ...extraOps(actual.extra, wanted.extra, previous.extra),
  ],
  observed(prior, actual) {
    const ours = fieldsOf(prior);
    return {
      ...prior,
      name: actual.name ?? "",
      address: ours.address === actual.address ? prior.address : actual.address,
      mode: ours.mode === actual.mode ? prior.mode : (actual.mode ?? ""),
      standalone_ports_supported: actual.standalone_ports_supported ?? true,
      properties: matches(ours.properties, actual.properties) ? prior.properties : asTextMap(actual.properties),
      extra: observedExtra(prior.extra, actual.extra),
    };
  },
  imported: ({ node_uuid }) => ({ node_uuid }),

  // Ironic deletes only an empty group, and Terraform destroys a group before it updates the ports that leave it.
  async beforeDelete({ client, parts }, group, options) {
    const members = await client.ports.list({ portgroup: group.uuid }, { signal: options.signal });
    if (members.length === 0) return;
    const write = async (signal: AbortSignal) => {
      for (const { uuid } of members) {
        await client.ports.patch(uuid, [{ op: "add", path: "/portgroup_uuid", value: null }], { signal });
      }
    };
    await parts.make({ node: group.node_uuid, restricted: true, write }, options);
  },
});
