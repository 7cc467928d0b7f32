import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cacheFolder } from "../../server/host";
import { cleanUp, hclString, workspace } from "../acceptance/support";
import { startCommand } from "../acceptance/support/command";
import { startUp } from "../acceptance/support/up";
import { Server } from "./server";

const ip = (command: string) => execFileSync("ip", command.split(" "), { encoding: "utf8" });

// These addresses are set aside for documentation, and lead nowhere.
export const SITE_ADDRESS = "192.0.2.1";
const TAP = "rack";

if (ip("route show default") !== "") throw new Error("This network has a route out. Use `npm run test:metal`.");

// The agent's console is the only trace of a boot that fails.
const IRONIC_CONF = `[redfish]
kernel_append_params = console=ttyS0 quiet
`;

/** `up` off loopback, and one server on its network. The folder stays afterwards, with logs and consoles. */
export async function startSite(name: string, { dhcp }: { dhcp: boolean }) {
  const folder = join(cacheFolder("metal"), name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, "up/images"), { recursive: true });
  copyFileSync(process.env.METAL_IMAGE, join(folder, "up/images/debian.qcow2"));
  writeFileSync(join(folder, "up/ironic.conf"), IRONIC_CONF);

  ip(`tuntap add ${TAP} mode tap`);
  ip(`address add ${SITE_ADDRESS}/24 dev ${TAP}`);
  ip(`link set ${TAP} up`);
  const range = "--dhcp-range=192.0.2.100,192.0.2.200";
  const dnsmasq = ["--no-daemon", "--conf-file=/dev/null", "--port=0", "--leasefile-ro", `--interface=${TAP}`, range];
  const dhcpServer = dhcp ? startCommand("dnsmasq", dnsmasq, folder, process.env) : undefined;

  const up = await startUp(join(folder, "up"), ["--listen", SITE_ADDRESS]);
  const server = new Server(folder, TAP, [12, 12]);
  const { address, unplug } = await server.plugIn();
  cleanUp(unplug);
  const { username, password, mac } = server.machine;

  return {
    up,
    server,
    w: workspace("", { provider: "", env: up.variables }),
    machineBlocks: `
  bmc {
    address  = ${hclString(address)}
    username = ${hclString(username)}
    password = ${hclString(password)}
  }
  port { address = "${mac}" }`,
    async stop() {
      await unplug();
      await Promise.all([up.interrupt(), dhcpServer?.kill()]);
      ip(`link delete ${TAP}`);
      for (const file of [...server.disks, join(folder, "up/images/debian.qcow2")]) rmSync(file);
    },
  };
}

/** Waits for the server's console to show something, after a start from disk. */
export async function onConsole(server: Server, pattern: RegExp): Promise<RegExpExecArray> {
  for (const deadline = Date.now() + 600_000; Date.now() < deadline; await sleep(500)) {
    const found = pattern.exec(server.console);
    if (found) return found;
  }
  throw new Error(`The console never showed ${pattern}. It ends:\n${server.console.slice(-3000)}`);
}
