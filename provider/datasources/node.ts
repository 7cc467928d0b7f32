import { Collection, orHidden } from "../../lib/ironic/api";
import { machineParts, readStoredHardware, withoutBmcLink } from "../../lib/ironic/engine";
import {
  bmcAddress,
  currentStep,
  nodeReply,
  perInterface,
  replyText,
  visibleError,
  withoutRecords,
} from "../../lib/ironic/model";
import { pick } from "../../lib/json";
import { dataSource } from "../connection";
import { bool, computed, dynamic, list, map, mapValues, object, set, string } from "../plugin";
import { machineFields } from "./inventory";
import { lookUp, lookupFields, validateLookup } from "./node-lookup";

/** Text that Ironic's record holds under the same name. */
const TEXTS = {
  driver: "Hardware type.",
  ...perInterface((field) => `The ${field.replace("_", " ")}.`),
  provision_state: "Ironic's provision state.",
  target_provision_state: "The provision state that the node is heading for.",
  power_state: "The power state that Ironic last saw.",
  target_power_state: "The power state that the node is heading for.",
  last_error: "Ironic's last error.",
  fault: "The failure for which Ironic put the node in maintenance.",
  maintenance_reason: "Why the node is in maintenance.",
  resource_class: "Class by which allocations find the node.",
  description: "Free text.",
  owner: "Project that owns the node.",
  lessee: "Project that leases the node.",
  conductor: "Conductor that serves the node.",
  conductor_group: "Group of conductors that serves the node.",
  shard: "Shard that the node belongs to.",
  chassis_uuid: "UUID of the node's chassis.",
  instance_uuid: "UUID of the instance on the node.",
  allocation_uuid: "UUID of the allocation that holds the node.",
  created_at: "When the node was enrolled.",
  updated_at: "When its record last changed.",
  provision_updated_at: "When its provision state last changed.",
  inspection_started_at: "When the inspection in progress began.",
  inspection_finished_at: "When the last inspection ended.",
};

/** The life cycle has no use for these fields, so its model leaves them out. */
const detailSchema = nodeReply.extend({
  conductor: replyText.optional(),
  chassis_uuid: replyText.optional(),
  created_at: replyText,
  updated_at: replyText,
  inspection_started_at: replyText,
});

const mapTexts = <T>(value: (field: keyof typeof TEXTS) => T) =>
  mapValues(TEXTS, (_description, field) => value(field as keyof typeof TEXTS)) as Record<keyof typeof TEXTS, T>;

export const nodeData = dataSource({
  name: "ironic_node",
  description: "One node, by UUID or name. `driver_info` and `instance_info` are left out, since they hold secrets.",
  schema: {
    ...lookupFields,
    ...mapTexts((field) => computed(string(), TEXTS[field])),
    ...machineFields,
    maintenance: computed(bool(), "Whether the node is in maintenance."),
    protected: computed(bool(), "Whether Ironic refuses to undeploy, rebuild or delete it."),
    automated_clean: computed(
      bool(),
      "Whether disks are erased before it becomes available. Null: the server's choice.",
    ),
    traits: computed(set(string()), "The node's traits."),
    properties: computed(dynamic(), "Hardware properties."),
    extra: computed(dynamic(), "Free-form data, without the provider's own record."),
    bmc_address: computed(string(), "Address of the BMC, as the `bmc` block takes it."),
    current_step: computed(string(), "The clean, deploy or service step in progress, such as `deploy.write_image`."),
    firmware_versions: computed(
      map(string()),
      "The current version of each firmware component, such as `bios` and `bmc`, as Ironic last read it. " +
        "Empty before API 1.86, and where the node's firmware interface reports none or policy hides them.",
    ),
    mac_addresses: computed(list(string()), "MAC addresses of its ports, sorted. The link to its own BMC is left out."),
    ports: computed(
      list(
        object({
          uuid: string(),
          mac_address: string(),
          pxe_enabled: bool(),
          physical_network: string(),
          port_group_uuid: string(),
        }),
      ),
      "Its ports, in the same order: `uuid`, `mac_address`, `pxe_enabled`, `physical_network` and `port_group_uuid`.",
    ),
  },
  validate: validateLookup,
  async read(args) {
    const { client } = args.connection.engine;
    const { node, found } = await lookUp(new Collection(client.session, { name: "nodes", schema: detailSchema }), args);
    const hardware = await readStoredHardware(client, node, args.signal);
    const allPorts = await client.ports.list({ node: node.uuid }, { signal: args.signal });
    const ports = withoutBmcLink(allPorts, ({ address }) => address, hardware);
    ports.sort((a, b) => (a.address < b.address ? -1 : 1));
    const firmware = (await orHidden(client.nodes.firmware(node.uuid, { signal: args.signal }))) ?? [];
    const versions = firmware.flatMap(({ component, current_version }) =>
      current_version ? [[component, current_version] as const] : [],
    );
    return {
      ...found,
      ...mapTexts((field) => node[field] ?? null),
      ...pick(node, ["maintenance", "protected", "automated_clean", "traits", "properties"]),
      ...machineParts(hardware),
      last_error: visibleError(node),
      extra: withoutRecords(node.extra),
      bmc_address: bmcAddress(node.driver, node.driver_info, node.boot_interface) ?? null,
      current_step: currentStep(node) ?? null,
      firmware_versions: Object.fromEntries(versions),
      mac_addresses: ports.map(({ address }) => address),
      ports: ports.map(({ uuid, address, pxe_enabled, physical_network, portgroup_uuid }) => ({
        ...{ uuid, pxe_enabled, physical_network },
        mac_address: address,
        port_group_uuid: portgroup_uuid,
      })),
    };
  },
});
