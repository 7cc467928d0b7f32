import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { BlockList, isIPv4 } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { advising, ensurePrograms, runQuietly, SetupError } from "../../host";
import { basicAuthorization, send } from "../../http";
import type { IronicAddress } from "../../ironic";
import { ensureNetworkLoaders } from "../../ramdisk";
import { Dnsmasq } from "./dnsmasq";
import { type Folder, type FolderRecord, writePrivately } from "../folder";

export type Pxe = NonNullable<FolderRecord["pxe"]>;

/** The interface, with the address of `up` on it. */
export interface BootNetwork extends Pxe {
  address: string;
}

/** By dnsmasq's names for a client's firmware. UEFI on amd64 goes by two. */
const LOADERS = { x86PC: "undionly.kpxe", BC_EFI: "snponly.efi", "X86-64_EFI": "snponly.efi" };

// Ironic writes that file while it wants a machine to boot the agent. Any other goes on to its next boot device.
const FIRST_SCRIPT = "#!ipxe\nchain pxelinux.cfg/${netX/mac:hexhyp} || exit 1\n";

/** Milliseconds between two looks at Ironic's ports. A server's self-test takes far longer. */
const PORTS_PERIOD = 5_000;

const addressesReply = z.array(z.object({ addr_info: z.array(z.object({ local: z.string(), prefixlen: z.int() })) }));
const portsReply = z.object({ ports: z.array(z.object({ address: z.string() })), next: z.string().optional() });

/** Refuses a network on which no machine could boot, before anything has started. */
export function bootNetwork({ device, range }: Pxe, address: string): BootNetwork {
  if (process.getuid?.() !== 0) throw new SetupError("--pxe needs root, for the ports of DHCP and TFTP.");
  ensurePrograms({ ip: "iproute2", dnsmasq: "dnsmasq-base" });
  const listed = advising("Name another interface with --pxe, or give --pxe none.", () =>
    runQuietly("ip", ["-json", "-4", "address", "show", "dev", device]),
  );
  const present = addressesReply.parse(JSON.parse(listed)).flatMap(({ addr_info }) => addr_info);
  const own = present.find(({ local }) => local === address);
  if (!own) {
    const has = present.map(({ local }) => local).join(", ") || "none";
    throw new SetupError(`With --pxe ${device}, --listen must be an IPv4 address of that interface. It has ${has}.`);
  }
  const subnet = new BlockList();
  subnet.addSubnet(address, own.prefixlen);
  if (range && !range.every((end) => isIPv4(end) && subnet.check(end))) {
    throw new SetupError(`--pxe-range must lie in ${address}/${own.prefixlen}, the network of ${device}.`);
  }
  return { device, range, address };
}

function dnsmasqSettings(
  { device, range, address }: BootNetwork,
  files: string,
  script: string,
  leases: string,
): string {
  return [
    // No DNS, and nothing on any other interface.
    "port=0",
    `interface=${device}`,
    "except-interface=lo",
    "bind-interfaces",
    `dhcp-hostsfile=${join(files, "hosts")}`,
    "dhcp-ignore=tag:!enrolled",
    `dhcp-leasefile=${leases}`,
    `dhcp-range=${range?.join() ?? `${address},proxy`}`,
    // It would otherwise call this machine a router.
    "dhcp-option=option:router",
    "enable-tftp",
    `tftp-root=${join(files, "tftp")}`,
    // An iPXE that speaks HTTP gets the script, and all other firmware gets such an iPXE.
    "dhcp-match=set:ipxe,175,19",
    ...Object.entries(LOADERS).flatMap(([firmware, loader]) => [
      `pxe-service=tag:!ipxe,${firmware},Ironic,${loader}`,
      `pxe-service=tag:ipxe,${firmware},Ironic,${script}`,
    ]),
    "",
  ].join("\n");
}

async function enrolledMacs({ url, credentials, tls }: IronicAddress): Promise<string[]> {
  const headers = { authorization: credentials && basicAuthorization(credentials) };
  const macs: string[] = [];
  for (let page: string | undefined = `${url}/v1/ports`; page;) {
    const { body } = await send(page, { headers, tls, signal: AbortSignal.timeout(60_000) });
    const { ports, next } = portsReply.parse(JSON.parse(body.toString()));
    macs.push(...ports.map(({ address }) => address));
    page = next;
  }
  return macs;
}

/** Answers the network boot of the machines that have a port in Ironic, and of no other. */
export async function startNetworkBoot(folder: Folder, network: BootNetwork, api: IronicAddress, bootFilesUrl: string) {
  const loaders = ensureNetworkLoaders();
  // dnsmasq gives up root's rights, and then cannot look into the folder.
  const files = mkdtempSync(join(tmpdir(), "ironic-pxe-"));
  mkdirSync(join(files, "tftp"));
  for (const name of Object.values(LOADERS)) copyFileSync(join(loaders, name), join(files, "tftp", name));
  for (const path of [files, join(files, "tftp")]) chmodSync(path, 0o755);
  const writeHosts = (macs: string[]) => {
    writeFileSync(join(files, "partial"), macs.map((mac) => `${mac},set:enrolled\n`).join(""));
    chmodSync(join(files, "partial"), 0o644);
    renameSync(join(files, "partial"), join(files, "hosts"));
  };
  let known = await enrolledMacs(api);
  writeHosts(known);

  writeFileSync(folder.dataPath("http", "first.ipxe"), FIRST_SCRIPT);
  const settings = dnsmasqSettings(network, files, `${bootFilesUrl}/first.ipxe`, folder.dataPath("dnsmasq.leases"));
  writePrivately(folder.dataPath("dnsmasq.conf"), settings);
  const dnsmasq = new Dnsmasq(folder.dataPath("dnsmasq.conf"), join(files, "pid"), folder.dataPath("ironic.log"));

  const follow = async () => {
    const macs = await enrolledMacs(api);
    if (macs.join() === known.join()) return;
    writeHosts(macs);
    known = macs;
    dnsmasq.reload();
  };
  // While Ironic starts again, the last list holds.
  const following = setInterval(() => void follow().catch(() => undefined), PORTS_PERIOD);
  const stop = async () => {
    clearInterval(following);
    await dnsmasq.stop();
    rmSync(files, { recursive: true, force: true });
  };
  return { ready: () => dnsmasq.ready(), lost: dnsmasq.lost, stop };
}
