import type { IronicInstallation } from "../host";
import type { Settings } from "../ironic";
import type { Folder } from "./folder";

const standard = {
  hardware_types: ["redfish", "ipmi"],
  bios_interfaces: ["redfish", "no-bios"],
  // Without a network boot, an address that names no way to boot gets virtual media, and for IPMI `fake`.
  boot_interfaces: ["redfish-virtual-media", "fake"],
  deploy_interfaces: ["direct", "ramdisk", "custom-agent"],
  firmware_interfaces: ["redfish", "no-firmware"],
  inspect_interfaces: ["redfish", "no-inspect"],
  management_interfaces: ["redfish", "ipmitool", "noop"],
  power_interfaces: ["redfish", "ipmitool"],
  raid_interfaces: ["redfish", "agent", "no-raid"],
  rescue_interfaces: ["agent", "no-rescue"],
  vendor_interfaces: ["no-vendor"],
};

/** Dell's variants of Redfish, and inspection by the agent. Older releases need further packages for these. */
const recent: Partial<typeof standard> = {
  hardware_types: ["idrac"],
  bios_interfaces: ["idrac-redfish"],
  boot_interfaces: ["idrac-redfish-virtual-media"],
  inspect_interfaces: ["agent", "idrac-redfish"],
  management_interfaces: ["idrac-redfish"],
  power_interfaces: ["idrac-redfish"],
  raid_interfaces: ["idrac-redfish"],
  vendor_interfaces: ["idrac-redfish"],
};

const networkBoot: Partial<typeof standard> = { boot_interfaces: ["ipxe"] };

/** What makes a standalone Ironic one for real servers. */
export function siteSettings(folder: Folder, { inspectsByAgent }: IronicInstallation): Settings {
  const layers = [standard, inspectsByAgent ? recent : {}, folder.record.pxe ? networkBoot : {}];
  const enabled = (Object.keys(standard) as (keyof typeof standard)[]).map((kind) => [
    `enabled_${kind}`,
    layers.flatMap((layer) => layer[kind] ?? []).join(),
  ]);
  return {
    DEFAULT: {
      // Ironic frees the locks of a crashed conductor when one of the same name starts.
      host: "up",
      ...(Object.fromEntries(enabled) as Record<string, string>),
      ...(inspectsByAgent && { default_inspect_interface: "agent" }),
      default_rescue_interface: "agent",
    },
    // An agent calls at about half of this, and Ironic takes many of its steps only when it does.
    api: { ramdisk_heartbeat_timeout: 20 },
    conductor: {
      // Ironic would otherwise cut the power of a system that it has on record as off, with no plan.
      force_power_state_during_sync: false,
      // Some BMCs take over a minute to switch, and a large server's self-test takes a good part of the stock half hour.
      power_state_change_timeout: 120,
      deploy_callback_timeout: 4800,
      clean_callback_timeout: 4800,
      rescue_callback_timeout: 4800,
      rescue_kernel: `file://${folder.dataPath("boot/kernel")}`,
      rescue_ramdisk: `file://${folder.dataPath("boot/ramdisk")}`,
      // NVMe erases itself in seconds. The metadata goes first, which any agent can erase.
      clean_step_priority_override: "deploy.erase_devices_express:98",
    },
    agent: {
      // A short break in the network would otherwise fail a whole deployment.
      max_command_attempts: 30,
      certificates_path: folder.dataPath("agent-certificates"),
      deploy_logs_local_path: folder.dataPath("agent-logs"),
    },
    // A disk that is frozen refuses its own erase at every try, so it is overwritten.
    deploy: { fast_track: true, continue_if_disk_secure_erase_fails: true },
    inspector: { power_off: false },
  };
}
