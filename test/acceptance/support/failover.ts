import { serve } from "../../../lab/http";
import type { VirtualMachine } from "../../lab";
import { cleanUp, machine, privateLab, unique, until } from ".";

/** With these settings Ironic notices a silent BMC within seconds, and its recovery too. */
export const WATCHFUL = {
  conductor: { sync_power_state_interval: 1, power_state_sync_max_retries: 1, power_failure_recovery_interval: 1 },
  redfish: { connection_attempts: 1 },
};

export async function watchfulLab() {
  const lab = await privateLab({ settings: WATCHFUL });
  return { lab, api: lab.api };
}

/** A resource class of its own, with machines that are added one by one. */
export async function poolOn({ lab, api }: Awaited<ReturnType<typeof watchfulLab>>) {
  const name = unique("pool");
  const members: { host: VirtualMachine; uuid: string }[] = [];
  const crashed = new Set<VirtualMachine>();
  const runs = (host: VirtualMachine, hostname: string) =>
    host.power === "On" && !crashed.has(host) && host.configDrive?.metaData?.hostname === hostname;
  const busy = new Set<string>();
  const statusOf = (hostname: string) => {
    if (!members.some(({ host }) => runs(host, hostname))) return 502;
    return busy.has(hostname) ? 503 : 200;
  };
  const server = await serve(({ path }) => ({ status: statusOf(path.split("/").at(-1)) }));
  cleanUp(server.close);

  const pool = {
    name,
    /** This URL, a slash and a host name answer while any machine runs that host, as an address that moves would. */
    url: server.url.replace("127.0.0.1", "0.0.0.0"),
    /** The probes go through a proxy, which says at once that a host is silent. No proxy is used for 127.0.0.1. */
    env: { HTTP_PROXY: server.url, NO_PROXY: "", no_proxy: "" },
    /** The hosts that answer with an error. */
    busy,
    members,
    runs,
    async add(options = {}) {
      const host = await machine(options, lab);
      const fields = { name: `${name}-node-${members.length}`, resource_class: name, automated_clean: false };
      const member = { host, uuid: "" };
      members.push(member);
      member.uuid = (await api.enroll(host, fields)).uuid;
      await api.provision(member.uuid, "manage");
      await api.provision(member.uuid, "provide");
      return member;
    },
    /** Returns once Ironic has put the node in maintenance. The system goes on answering. */
    async silenceBmc({ host, uuid }) {
      host.faults.dead = true;
      await until(async () => (await api.node(uuid)).fault === "power failure");
    },
    async kill(member) {
      crashed.add(member.host);
      await pool.silenceBmc(member);
    },
    async revive({ host, uuid }) {
      crashed.delete(host);
      host.faults.dead = false;
      await until(async () => (await api.node(uuid)).fault === null);
    },
  };
  return pool;
}
