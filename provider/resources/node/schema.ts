import * as z from "zod";
import { bmcSettings, perInterface } from "../../../lib/ironic/model";
import {
  drain,
  jsonObject,
  nodeName,
  oneOf,
  passes,
  previewFields,
  raidFields,
  sharedObject,
  timeouts,
  traitName,
} from "../../common";
import {
  block,
  blocks,
  bool,
  computed,
  dynamic,
  map,
  number,
  optional,
  required,
  set,
  string,
  type ConfigOf,
  type DraftOf,
  type StateOf,
} from "../../plugin";
import { portFields } from "../plain/port";

const wholeNumber = number(z.int("Use a whole number"));

const bmc = {
  address: required(
    string(passes((address) => bmcSettings({ address }))),
    "Such as `redfish-virtualmedia://bmc.example/redfish/v1/Systems/1` or `ipmi://192.0.2.1`.",
  ),
  username: optional(string(), "User name on the BMC."),
  password: optional(string(), "Password on the BMC. It is stored in the state.", { sensitive: true }),
  password_wo: optional(string(), "The password, kept out of plan and state.", { sensitive: true, writeOnly: true }),
  password_wo_version: optional(wholeNumber, "Change it to send `password_wo` again."),
  verify_ca: optional(string(), "`false` to accept any certificate, or the path of a CA bundle on the conductor."),
};

const bios = {
  virtualization: optional(bool(), "CPU virtualization, under whichever name this node lists it."),
  smt: optional(bool(), "Simultaneous multithreading, under whichever name this node lists it."),
  sriov: optional(bool(), "SR-IOV, under whichever name this node lists it."),
  settings: optional(map(string()), "Settings under the vendor's names. Others are left alone."),
  types: optional(
    map(string()),
    "`string`, `integer` or `boolean` for some of `settings`. Where the node lists no type, it is otherwise guessed.",
  ),
};

const firmware = {
  component: required(
    string(),
    "`bios`, `bmc`, or `nic:` and Ironic's name for the card, which is its serial number or its ID.",
  ),
  url: required(string(), "Where the image is."),
  version: optional(
    string(),
    "The image's version. It is not written if that runs already, and is read back afterwards.",
  ),
};

const ownedKeys = "Keys that are not named here are left alone.";

export const nodeSchema = {
  id: computed(string(), "UUID of the node.", { notNull: true }),
  name: required(string(nodeName), "Unique name of the node."),
  bmc: block(bmc, "The machine's BMC. It sets `driver`, `driver_info` and the interfaces."),
  serial: optional(
    string(z.string().trim().min(1, "Give the serial number, or leave it out")),
    "The machine's serial number, or Dell's service tag, in any case. A BMC that shows another is refused. Without it, the BMC must list one of the node's ports among its cards.",
  ),
  driver: optional(string(), "Hardware type. Wins over what `bmc` implies.", { computed: true }),
  driver_info: optional(dynamic(jsonObject), `Driver settings. They win over what \`bmc\` implies. ${ownedKeys}`, {
    sensitive: true,
  }),
  driver_secrets: optional(
    map(string()),
    "Further keys of `driver_info` that are secret. Unlike `driver_info`, the CLI never logs them. They are stored in the state.",
    { sensitive: true },
  ),
  driver_secrets_wo: optional(map(string()), "The same, kept out of plan and state.", {
    sensitive: true,
    writeOnly: true,
  }),
  driver_secrets_wo_version: optional(wholeNumber, "Change it to send `driver_secrets_wo` again."),
  ...perInterface((field) =>
    optional(
      string(),
      `The ${field.replace("_", " ")}. Defaults to what \`bmc\` implies, or else to the server's choice.`,
    ),
  ),
  port: blocks(portFields, "A network port. Ports that are not named here are left alone."),

  raid: block(raidFields, "The RAID layout. **Changing it erases the disks.** Absent: RAID is left alone."),
  bios: block(bios, "BIOS settings. They are read back after they are applied."),
  firmware: blocks(
    firmware,
    "A firmware image, written unless its `version` runs, or else once for each URL. Needs API 1.86.",
  ),
  inspect: optional(
    bool(),
    "Takes the hardware inventory, and takes it again after each RAID change. Where that can save a boot, it is taken before software RAID instead.",
  ),
  fast_track: optional(
    bool(),
    "Keeps the agent running between steps, so that inspection, software RAID, cleaning and deployment share one boot. An idle machine then stays on. Defaults to the server's choice.",
  ),
  boot_mode: optional(string(oneOf("uefi", "bios")), "`uefi` or `bios`. Takes effect at the next deployment."),
  secure_boot: optional(bool(), "UEFI secure boot. Takes effect at the next deployment."),
  root_device: optional(
    dynamic(jsonObject),
    'Hints that pick the disk to install on, such as `{ size = ">= 100" }`. They must not select a member of a software RAID.',
  ),

  resource_class: optional(string(z.string().max(80)), "Class by which allocations find the node."),
  traits: optional(set(string(traitName)), "All of the node's traits. Absent: they are left alone."),
  properties: optional(dynamic(jsonObject), `Hardware properties. ${ownedKeys}`),
  extra: optional(dynamic(sharedObject), `Free-form data. ${ownedKeys}`),
  description: optional(string(z.string().max(4096)), "Free text."),
  owner: optional(string(), "Project that owns the node."),
  lessee: optional(string(), "Project that leases the node."),
  conductor_group: optional(string(), "Group of conductors that serves the node."),
  shard: optional(string(), "Shard that the node belongs to. Needs API 1.82."),
  automated_clean: optional(
    bool(),
    "Whether disks are erased before the node becomes available. Defaults to the server's choice.",
  ),
  retired: optional(bool(), "Keeps the node from becoming available: it is left `manageable`. Needs API 1.61."),
  retired_reason: optional(string(), "Why the node is retired."),
  network_data: optional(dynamic(jsonObject), "Network data for the agent's ramdisk. Needs API 1.66."),
  disable_power_off: optional(bool(), "Makes Ironic reboot the machine where it would power it off. Needs API 1.95."),
  maintenance: optional(bool(), "Puts the node in maintenance, or keeps it out. Absent: left alone."),
  maintenance_reason: optional(string(), "Why the node is in maintenance."),

  target_power_state: optional(
    string(oneOf("power on", "power off", "soft power off")),
    "`power on`, `power off`, or `soft power off`, which asks the system to shut down and never cuts the power. A deployed node is powered off only when this changes.",
  ),
  target_state: optional(
    string(oneOf("enroll", "manageable", "available")),
    "`enroll`, `manageable` or `available`. Defaults to `available`, or after import to the state found.",
    { computed: true },
  ),
  adopt: optional(bool(), "Takes over a machine that is already running, without cleaning or rebooting it."),
  overwrite: optional(bool(), "Lets a new node boot and erase a machine that is powered on."),
  allow_reboot: optional(
    bool(),
    "Lets BIOS and firmware changes, and inspection during adoption, reboot a running machine.",
  ),
  drain,
  on_destroy: optional(
    string(oneOf("delete", "detach")),
    "`delete` refuses a deployed node. `detach` forgets it and leaves it running, and is the default for a node that was adopted, or imported while deployed.",
    { computed: true },
  ),
  erase_on_destroy: optional(
    string(oneOf("full", "metadata")),
    "**Erases all disks** before the node's record is deleted, and keeps the record if that fails. `full` erases all data, and `metadata` only the partition tables and signatures.",
  ),
  timeouts,

  provision_state: computed(string(), "Ironic's provision state.", { volatile: true }),
  power_state: computed(string(), "The power state that Ironic last saw.", { volatile: true }),
  last_error: computed(string(), "Ironic's last error.", { volatile: true }),
  raid_revision: computed(wholeNumber, "Rises only when RAID steps will run. For `replace_triggered_by`."),
  ...previewFields,
};

export type NodeSchema = typeof nodeSchema;
export type NodeConfig = ConfigOf<NodeSchema>;
export type NodeDraft = DraftOf<NodeSchema>;
export type NodeState = StateOf<NodeSchema>;
