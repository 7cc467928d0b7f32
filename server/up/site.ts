import { rmSync } from "node:fs";
import { isIPv6 } from "node:net";
import { virtualAgentSettings } from "../../lab/settings";
import type { IronicInstallation } from "../host";
import { isLoopback } from "../http";
import { addCaToRamdisk, getBootFiles, installBootFiles, requireAmd64, type BootSources } from "./boot/boot-files";
import { hasDatabase } from "./database";
import { envFileOf, variablesOf } from "./env";
import { startFileServer } from "./file-server";
import { Folder, writePrivately } from "./folder";
import { caFileOf, certificateOf, prepareIronic } from "./ironic";
import { keepTrimmingLogs } from "./logs";
import { bootNetwork, type Pxe, startNetworkBoot } from "./boot/network-boot";
import { choosePorts, type Listening } from "./ports";
import { Supervisor } from "./supervisor";
import { startVirtualMachines } from "./virtual-machines";

export interface SiteOptions extends BootSources, Listening {
  dir: string;
  /** By default, as many as last time. */
  virtualMachines?: number | undefined;
  /** By default, as last time. */
  pxe?: Pxe | "none" | undefined;
  /** Keeps all of Ironic's waits, though there are only virtual machines. */
  unhurried?: boolean;
}

/** Real Ironic with its file server and any virtual machines, ready for use. */
export interface Site {
  folder: Folder;
  ironic: Supervisor;
  /** Rejects if a server has ended for good. */
  lost: Promise<never>;
  version: string;
  url: string;
  imagesUrl: string;
  hasAgent: boolean;
  /** What the file `env` holds. */
  variables: Record<string, string>;
}

/** No real server can reach loopback, so there the agent is not worth building. */
export const bootsRealServers = ({ address, agent }: SiteOptions) => !isLoopback(address) || agent !== undefined;

/** Starts a site, hands it to `use`, and stops it however that ends. */
export async function withSite<T>(
  installation: IronicInstallation,
  options: SiteOptions,
  use: (site: Site) => Promise<T>,
) {
  const folder = new Folder(options.dir);
  const cleanUps: (() => unknown)[] = [() => folder.close()];
  // Scripts wait for this file, so it is there only while it is true.
  const removeEnv = () => rmSync(folder.path("env"), { force: true });
  try {
    removeEnv();
    const site = await start(folder, installation, options, (work) => cleanUps.unshift(work));
    writePrivately(folder.path("env"), envFileOf(folder, site.variables));
    return await use(site);
  } finally {
    removeEnv();
    for (const work of cleanUps) await work();
  }
}

type AtEnd = (work: () => unknown) => void;

/** Settles what boots the machines, from the options and from last time, and has the folder remember it. */
async function chooseBoot(folder: Folder, options: SiteOptions) {
  const { address, virtualMachines = folder.record.virtualMachines ?? 0, pxe: chosen = folder.record.pxe } = options;
  const pxe = chosen === "none" ? undefined : chosen;
  const network = pxe && !isLoopback(address) ? bootNetwork(pxe, address) : undefined;
  const boot = bootsRealServers(options) ? await getBootFiles(options) : undefined;
  if (boot && network) requireAmd64(boot.files.kernel, "the iPXE of --pxe", "Give --pxe none.");
  Object.assign(folder.record, { virtualMachines, pxe }, boot && { agent: boot.agentVersion });
  return { virtualMachines, network, boot };
}

async function start(folder: Folder, installation: IronicInstallation, options: SiteOptions, atEnd: AtEnd) {
  const { address } = options;
  const { virtualMachines, network, boot } = await chooseBoot(folder, options);

  const { apiPort, imagePort, httpsPort } = await choosePorts(folder, options);
  const host = isIPv6(address) ? `[${address}]` : address;
  const url = `${isLoopback(address) ? "http" : "https"}://${host}:${apiPort}`;
  const filesUrl = `http://${host}:${imagePort}`;

  installBootFiles(folder, boot);
  const { bootSecret, imageSecret, hadPublicImages } = folder.record;
  const isNewDatabase = !hasDatabase(folder);
  const bootFilesUrl = `${filesUrl}/${bootSecret}`;
  const [api, startIronic] = prepareIronic(folder, {
    installation,
    address,
    url,
    bootFilesUrl,
    quickly: !boot && virtualMachines > 0 && !options.unhurried,
    settings: [
      boot?.settings ?? {},
      httpsPort ? { up: { https_url: `https://${host}:${httpsPort}/${bootSecret}` } } : {},
      virtualMachines > 0 ? virtualAgentSettings : {},
    ],
  });
  if (network) addCaToRamdisk(folder, caFileOf(folder));

  const served = {
    secure: httpsPort ? { port: httpsPort, ...certificateOf(folder) } : undefined,
    images: folder.path("images"),
    bootFiles: folder.dataPath("http"),
    bootSecret,
    imageSecret,
    hadPublicImages,
  };
  atEnd(await startFileServer({ address, port: imagePort, ...served }));
  rmSync(folder.path("machines.csv"), { force: true });
  if (virtualMachines > 0) atEnd(await startVirtualMachines(folder, api, virtualMachines));
  const ironic = new Supervisor(startIronic, api);
  atEnd(() => ironic.stop());
  await ironic.ready();
  const networkBoot = network && (await startNetworkBoot(folder, network, api, bootFilesUrl));
  atEnd(() => networkBoot?.stop());
  await networkBoot?.ready();
  atEnd(keepTrimmingLogs(folder.dataPath("ironic.log"), folder.dataPath("agent-logs")));

  const imagesUrl = `${filesUrl}/${imageSecret}/images`;
  const variables = variablesOf(folder, api, imagesUrl, isNewDatabase);
  const lost = networkBoot ? Promise.race([ironic.lost, networkBoot.lost]) : ironic.lost;
  // Beside a command nobody waits for this.
  lost.catch(() => undefined);
  const { version } = installation;
  return { folder, ironic, lost, version, url, imagesUrl, hasAgent: !!boot, variables } satisfies Site;
}
