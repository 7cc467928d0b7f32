import { join } from "node:path";
import { withoutBrackets } from "../http";

/** The sections of an ironic.conf. */
export type Settings = Record<string, Record<string, string | number | boolean>>;

/** One process on SQLite, with no other OpenStack service, that keeps all its files in `folder`. */
export function standaloneSettings(folder: string, apiUrl: string, httpUrl: string): Settings {
  const path = (name: string) => join(folder, name);
  const { hostname, port } = new URL(apiUrl);
  const address = withoutBrackets(hostname);
  return {
    DEFAULT: {
      my_ip: address,
      rpc_transport: "none",
      state_path: folder,
      tempdir: path("tmp"),
      force_raw_images: false,
      enabled_network_interfaces: "noop",
      enabled_storage_interfaces: "noop",
    },
    api: { host_ip: address, port: port || (apiUrl.startsWith("https:") ? 443 : 80) },
    json_rpc: { host_ip: "127.0.0.1" },
    vnc: { host_ip: "127.0.0.1" },
    database: { connection: `sqlite:///${path("ironic.sqlite")}`, max_overflow: -1 },
    oslo_concurrency: { lock_path: path("tmp") },
    service_catalog: { auth_type: "none", endpoint_override: apiUrl },
    dhcp: { dhcp_provider: "none" },
    conductor: {
      deploy_kernel: `file://${path("boot/kernel")}`,
      deploy_ramdisk: `file://${path("boot/ramdisk")}`,
      bootloader: `file://${path("boot/esp")}`,
      file_url_allowed_paths: path("boot"),
    },
    deploy: {
      http_root: path("http"),
      http_url: httpUrl,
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
    redfish: { use_swift: false },
  };
}

export function basicAuthSettings(htpasswd: string): Settings {
  return { DEFAULT: { auth_strategy: "http_basic", http_basic_auth_user_file: htpasswd } };
}

export function serverTlsSettings(cert_file: string, key_file: string): Settings {
  // Newer releases read the pair from [api].
  return { api: { enable_ssl_api: true, cert_file, key_file }, ssl: { cert_file, key_file } };
}

/** Later layers win, key by key. */
export function merged(layers: Settings[]): Settings {
  const all: Settings = {};
  for (const [section, values] of layers.flatMap((layer) => Object.entries(layer))) {
    all[section] = { ...all[section], ...values };
  }
  return all;
}

export function renderSettings(layers: Settings[]): string {
  return Object.entries(merged(layers))
    .flatMap(([section, values]) => [
      `[${section}]`,
      ...Object.entries(values).map(([key, value]) => `${key} = ${value}`),
    ])
    .join("\n");
}
