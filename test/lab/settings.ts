import { join } from "node:path";
import type { Certificates } from "../../lab/certificates";

/** ironic.conf, by section. */
export type Settings = Record<string, Record<string, string | number | boolean>>;

export function baseSettings(folder: string, url: string, filesUrl: string): Settings {
  const path = (name: string) => join(folder, name);
  return {
    // No default interface is named, so each hardware type takes the first that it supports.
    DEFAULT: {
      host: "lab",
      my_ip: "127.0.0.1",
      auth_strategy: "noauth",
      rpc_transport: "none",
      state_path: folder,
      tempdir: path("tmp"),
      force_raw_images: false,
      minimum_required_memory: 0,
      enabled_hardware_types: "fake-hardware,redfish",
      enabled_bios_interfaces: "fake,no-bios,redfish",
      enabled_boot_interfaces: "fake,ipxe,pxe,redfish-virtual-media",
      enabled_console_interfaces: "fake,no-console",
      enabled_deploy_interfaces: "fake,direct,ramdisk,custom-agent",
      enabled_firmware_interfaces: "fake,no-firmware,redfish",
      enabled_inspect_interfaces: "fake,no-inspect,redfish",
      enabled_management_interfaces: "fake,noop,redfish",
      enabled_network_interfaces: "noop",
      enabled_power_interfaces: "fake,redfish",
      enabled_raid_interfaces: "fake,no-raid,agent,redfish",
      enabled_rescue_interfaces: "fake,no-rescue",
      enabled_storage_interfaces: "noop",
      enabled_vendor_interfaces: "fake,no-vendor",
    },
    api: { host_ip: "127.0.0.1", port: new URL(url).port },
    json_rpc: { host_ip: "127.0.0.1" },
    vnc: { host_ip: "127.0.0.1" },
    database: { connection: `sqlite:///${path("ironic.sqlite")}`, sqlite_synchronous: false, max_overflow: -1 },
    oslo_concurrency: { lock_path: path("tmp") },
    service_catalog: { auth_type: "none", endpoint_override: url },
    dhcp: { dhcp_provider: "none" },
    conductor: {
      deploy_kernel: `file://${path("boot/kernel")}`,
      deploy_ramdisk: `file://${path("boot/ramdisk")}`,
      bootloader: `file://${path("boot/esp")}`,
      file_url_allowed_paths: path("boot"),
      node_locked_retry_interval: 0.1,
      node_locked_retry_attempts: 20,
      // Nodes outlive their machines here, and a closed BMC's port may pass to another program.
      sync_power_state_interval: 0,
      power_failure_recovery_interval: 0,
    },
    agent: {
      deploy_logs_collect: "never",
      require_tls: false,
      post_deploy_get_power_state_retry_interval: 1,
      command_wait_interval: 1,
    },
    deploy: {
      http_root: path("http"),
      http_url: filesUrl,
      iso_master_path: path("iso-master"),
      // Automated cleaning erases metadata only, as it does under Metal3.
      erase_devices_priority: 0,
    },
    pxe: {
      tftp_root: path("tftp"),
      tftp_master_path: path("tftp-master"),
      images_path: path("images"),
      instance_master_path: path("image-master"),
    },
    redfish: {
      use_swift: false,
      connection_attempts: 2,
      connection_retry_interval: 0.1,
      raid_config_status_interval: 1,
      firmware_update_status_interval: 1,
      firmware_update_fail_interval: 1,
      // A virtual BMC is back at once after an update.
      firmware_update_reboot_delay: 1,
      firmware_update_bmc_version_check_interval: 1,
      firmware_update_required_successes: 0,
    },
  };
}

export function tlsSettings(files: Certificates, clients: "anyone" | "certified"): Settings {
  const pair = { cert_file: files.serverCert, key_file: files.serverKey };
  // Newer releases read the pair from [api].
  return {
    api: { enable_ssl_api: true, ...pair },
    ssl: { ...pair, ...(clients === "certified" && { ca_file: files.ca }) },
  };
}

/** Later layers win, key by key. */
export function renderSettings(layers: Settings[]): string {
  const merged: Settings = {};
  for (const [section, values] of layers.flatMap((layer) => Object.entries(layer))) {
    merged[section] = { ...merged[section], ...values };
  }
  return Object.entries(merged)
    .flatMap(([section, values]) => [
      `[${section}]`,
      ...Object.entries(values).map(([key, value]) => `${key} = ${value}`),
    ])
    .join("\n");
}
