import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cacheFolder } from "../../server/host";
import { cleanUp, hclString, workspace } from "../acceptance/support";
import { startCommand } from "../acceptance/support/command";
import { startUp } from "../acceptance/support/up";
import { Server, type ServerOptions } from "./server";

const ip = (command: string) => execFileSync("ip", command.split(" "), { encoding: "utf8" });

// These addresses are set aside for documentation, and lead nowhere.
export const SITE_ADDRESS = "192.0.2.1";
export const TAP = "rack";

if (ip("route show default") !== "") throw new Error("This network has a route out. Use `npm run test:metal`.");

// The agent's console is the only trace of a boot that fails.
const IRONIC_CONF = `[redfish]
kernel_append_params = console=ttyS0 quiet
[pxe]
kernel_append_params = console=ttyS0 quiet
`;

/** What the site's own DHCP server gives the server. */
export const LEASED_ADDRESS = "192.0.2.70";

interface SiteOptions {
  dhcp: boolean;
  upArguments?: string[];
  upEnvironment?: NodeJS.ProcessEnv;
  server?: Partial<ServerOptions>;
}

/** `up` off loopback, and one server on its network. The folder stays afterwards, with logs and consoles. */
export async function startSite(name: string, { dhcp, upArguments = [], upEnvironment, ...options }: SiteOptions) {
  const folder = join(cacheFolder("metal"), name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, "up/images"), { recursive: true });
  copyFileSync(process.env.METAL_IMAGE, join(folder, "up/images/debian.qcow2"));
  writeFileSync(join(folder, "up/ironic.conf"), IRONIC_CONF);

  ip(`tuntap add ${TAP} mode tap`);
  ip(`address add ${SITE_ADDRESS}/24 dev ${TAP}`);
  ip(`link set ${TAP} up`);
  const up = await startUp(join(folder, "up"), ["--listen", SITE_ADDRESS, ...upArguments], upEnvironment);
  const tls = { ca: readFileSync(up.variables.IRONIC_CA_CERT, "utf8") };
  const server = new Server(folder, TAP, { disksGb: [12, 12], tls, ...options.server });

  const leases = ["--dhcp-range=192.0.2.100,192.0.2.200", `--dhcp-host=${server.machine.mac},${LEASED_ADDRESS}`];
  const dnsmasq = ["--no-daemon", "--conf-file=/dev/null", "--port=0", "--leasefile-ro", "--bind-interfaces"];
  const dhcpServer = dhcp
    ? startCommand("dnsmasq", [...dnsmasq, `--interface=${TAP}`, ...leases], folder, process.env)
    : undefined;

  const { address, unplug } = await server.plugIn();
  cleanUp(unplug);
  const { username, password, mac } = server.machine;

  return {
    folder,
    up,
    server,
    bmcAddress: address,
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

/** Waits for the server's console to show something, by default after a start from disk. */
export async function onConsole(server: Server, pattern: RegExp, from?: "agent"): Promise<RegExpExecArray> {
  for (const deadline = Date.now() + 600_000; Date.now() < deadline; await sleep(500)) {
    const found = pattern.exec(server.console(from));
    if (found) return found;
  }
  throw new Error(`The console never showed ${pattern}. It ends:\n${server.console(from).slice(-3000)}`);
}
