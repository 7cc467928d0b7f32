import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureService } from "../../scripts/setup/tools";
import { send } from "../../server/http";
import { startService } from "./service";
import { renderSettings, type Settings } from "./settings";

/** The fields that tests look at. */
export interface NeutronPort {
  id: string;
  network_id: string;
  mac_address: string;
  fixed_ips: { subnet_id: string; ip_address: string }[];
  /** The UUID of the node that Ironic has bound it to, or empty. */
  "binding:host_id": string;
}

function configure(folder: string): void {
  const settings: Settings = {
    DEFAULT: {
      use_stderr: true,
      host: "lab",
      state_path: folder,
      auth_strategy: "noauth",
      core_plugin: "ml2",
      // Messages for agents stay in this process.
      transport_url: "fake://",
      dhcp_agent_notification: false,
      notify_nova_on_port_status_changes: false,
      notify_nova_on_port_data_changes: false,
    },
    database: { connection: `sqlite:///${join(folder, "neutron.sqlite")}`, sqlite_synchronous: false },
    oslo_concurrency: { lock_path: folder },
    // Tracking usage writes on a second connection in the middle of a read, which locks SQLite.
    quotas: { quota_driver: "neutron.db.quota.driver_null.DbQuotaDriverNull", track_quota_usage: false },
    ml2: { type_drivers: "flat,local" },
  };
  writeFileSync(join(folder, "neutron.conf"), renderSettings([settings]));
}

/** Real Neutron on a loopback port, with one flat network and no authentication. It has no agent, so it wires nothing. */
export async function startNeutron() {
  const python = ensureService("neutron");
  const folder = mkdtempSync(join(tmpdir(), "neutron-lab-"));
  configure(folder);
  const { url, stop } = await startService({ name: "neutron", python, folder });

  const call = async (method: string, path: string, body?: object) => {
    const reply = await send(`${url}/v2.0${path}`, { method, body });
    if (reply.status >= 400) throw new Error(`Neutron answered ${reply.status} to ${method} ${path}: ${reply.body}`);
    return reply.body.length > 0 ? JSON.parse(reply.body.toString()) : undefined;
  };
  const { network } = await call("POST", "/networks", {
    network: { name: "machines", "provider:network_type": "flat", "provider:physical_network": "lab" },
  });
  const network_id: string = network.id;
  await call("POST", "/subnets", { subnet: { network_id, ip_version: 4, cidr: "192.0.2.0/24" } });

  return {
    /** Without /v2.0. */
    url,
    stop,
    /** A lab's `settings`, which make `flat` the network interface of every node that names no other. */
    ironicSettings: {
      DEFAULT: { enabled_network_interfaces: "flat,noop", default_network_interface: "flat" },
      dhcp: { dhcp_provider: "neutron" },
      neutron: {
        auth_type: "none",
        endpoint_override: url,
        cleaning_network: network_id,
        provisioning_network: network_id,
        rescuing_network: network_id,
        inspection_network: network_id,
        servicing_network: network_id,
      },
    } satisfies Settings,
    createPort: async (fields: object = {}): Promise<NeutronPort> =>
      (await call("POST", "/ports", { port: { network_id, ...fields } })).port,
    port: async (id: string): Promise<NeutronPort> => (await call("GET", `/ports/${id}`)).port,
    /** With those that Ironic makes for cleaning, for as long as that lasts. */
    ports: async (): Promise<NeutronPort[]> => (await call("GET", "/ports")).ports,
    deletePort: (id: string): Promise<void> => call("DELETE", `/ports/${id}`),
  };
}
