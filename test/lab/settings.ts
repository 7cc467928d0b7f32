import { quickSettings, shortcutSettings, virtualAgentSettings } from "../../lab/settings";
import { merged, serverTlsSettings, type Settings, standaloneSettings } from "../../server/ironic/settings";
import type { Certificates } from "./certificates";

export { renderSettings, type Settings } from "../../server/ironic/settings";

/** They change Ironic's locks and timing, so the matrix also runs without them. */
export const takesShortcuts = !process.env.LAB_NO_SHORTCUTS;

const testSettings: Settings = {
  // No default interface is named, so each hardware type takes the first that it supports.
  DEFAULT: {
    host: "lab",
    auth_strategy: "noauth",
    enabled_hardware_types: "fake-hardware,redfish",
    enabled_bios_interfaces: "fake,no-bios,redfish",
    enabled_boot_interfaces: "fake,ipxe,pxe,redfish-virtual-media",
    enabled_console_interfaces: "fake,no-console",
    enabled_deploy_interfaces: "fake,direct,ramdisk,custom-agent",
    enabled_firmware_interfaces: "fake,no-firmware,redfish",
    enabled_inspect_interfaces: "fake,no-inspect,redfish",
    enabled_management_interfaces: "fake,noop,redfish",
    enabled_power_interfaces: "fake,redfish",
    enabled_raid_interfaces: "fake,no-raid,agent,redfish",
    enabled_rescue_interfaces: "fake,no-rescue,agent",
    enabled_vendor_interfaces: "fake,no-vendor",
  },
  database: { sqlite_synchronous: false },
  // Nodes outlive their machines here, and a closed BMC's port may pass to another program.
  conductor: { sync_power_state_interval: 0, power_failure_recovery_interval: 0, soft_power_off_timeout: 5 },
};

export function baseSettings(folder: string, url: string, filesUrl: string): Settings {
  const rescue = { rescue_kernel: `file://${folder}/boot/kernel`, rescue_ramdisk: `file://${folder}/boot/ramdisk` };
  const standalone = standaloneSettings(folder, url, filesUrl);
  const shortcuts = takesShortcuts ? [shortcutSettings] : [];
  return merged([standalone, quickSettings, ...shortcuts, virtualAgentSettings, testSettings, { conductor: rescue }]);
}

export function tlsSettings(files: Certificates, clients: "anyone" | "certified"): Settings {
  const demandCertificate: Settings = clients === "certified" ? { ssl: { ca_file: files.ca } } : {};
  return merged([serverTlsSettings(files.serverCert, files.serverKey), demandCertificate]);
}
