import { rmSync } from "node:fs";
import { isIPv6 } from "node:net";
import { virtualAgentSettings } from "../../lab/settings";
import { ensurePreferredIronic, SetupError, shellWord } from "../host";
import { isLoopback } from "../http";
import { getBootFiles, installBootFiles, type BootSources } from "./boot-files";
import { hasDatabase } from "./database";
import { startFileServer } from "./file-server";
import { Folder, portFor, writePrivately } from "./folder";
import { caFileOf, prepareIronic, USERNAME } from "./ironic";
import { trimLogs } from "./logs";
import { Supervisor } from "./supervisor";
import { startVirtualMachines } from "./virtual-machines";

export interface SiteOptions extends BootSources {
  dir: string;
  address: string;
  apiPort?: number | undefined;
  imagePort?: number | undefined;
  /** By default, as many as last time. */
  virtualMachines?: number | undefined;
}

/** Real Ironic with its file server and any virtual machines, ready for use. */
export interface Site {
  folder: Folder;
  ironic: Supervisor;
  version: string;
  url: string;
  imagesUrl: string;
  hasAgent: boolean;
  /** What the file `env` holds. */
  variables: Record<string, string>;
}

/** Gets all that takes the internet, so that a later start needs none. */
export async function prepareSite(sources: BootSources): Promise<void> {
  ensurePreferredIronic();
  await getBootFiles(sources);
}

/** Starts a site, hands it to `use`, and stops it however that ends. */
export async function withSite<T>(options: SiteOptions, use: (site: Site) => Promise<T>) {
  const folder = new Folder(options.dir);
  const cleanUps: (() => unknown)[] = [() => folder.close()];
  // Scripts wait for this file, so it is there only while it is true.
  const removeEnv = () => rmSync(folder.path("env"), { force: true });
  try {
    removeEnv();
    const site = await start(folder, options, (work) => cleanUps.unshift(work));
    writePrivately(folder.path("env"), envFileOf(site));
    return await use(site);
  } finally {
    removeEnv();
    for (const work of cleanUps) await work();
  }
}

/** A kill leaves the file behind. The lock is then free, and the file says so to the shell that reads it. */
function envFileOf({ folder, variables }: Site): string {
  const complaint = shellWord(`up is not running in ${folder.root}. Start it, and read this file again.`);
  return [
    `if flock --shared --nonblock ${shellWord(folder.dataPath("lock"))} true 2>/dev/null; then printf '%s\\n' ${complaint} >&2; return 1; fi`,
    ...Object.entries(variables).map(([name, value]) => `export ${name}=${shellWord(value)}`),
    "",
  ].join("\n");
}

/** Milliseconds between two looks at the logs. */
const TRIM_PERIOD = 10_000;

async function start(folder: Folder, options: SiteOptions, atEnd: (work: () => unknown) => void) {
  const { address, virtualMachines = folder.record.virtualMachines ?? 0 } = options;
  folder.record.virtualMachines = virtualMachines;
  const local = isLoopback(address);
  const [apiPort, imagePort] = await choosePorts(folder, options);
  const host = isIPv6(address) ? `[${address}]` : address;
  const url = `${local ? "http" : "https"}://${host}:${apiPort}`;
  const filesUrl = `http://${host}:${imagePort}`;

  const installation = ensurePreferredIronic();
  // No real server can reach loopback, so there the agent is not worth building.
  const boot = local && !options.agent ? undefined : await getBootFiles(options);
  installBootFiles(folder, boot);
  const { bootSecret, imageSecret, hadPublicImages, bmcPassword, password } = folder.record;
  const isNewDatabase = !hasDatabase(folder);
  const [api, startIronic] = prepareIronic(folder, {
    installation,
    address,
    url,
    bootFilesUrl: `${filesUrl}/${bootSecret}`,
    quickly: !boot && virtualMachines > 0,
    settings: [boot?.settings ?? {}, virtualMachines > 0 ? virtualAgentSettings : {}],
  });

  const served = {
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
  const trimming = setInterval(() => {
    try {
      trimLogs(folder.dataPath("ironic.log"), folder.dataPath("agent-logs"));
    } catch (error) {
      console.error(`Could not shorten the logs: ${(error as Error).message}`);
    }
  }, TRIM_PERIOD);
  atEnd(() => clearInterval(trimming));

  const imagesUrl = `${filesUrl}/${imageSecret}/images`;
  const variables = {
    IRONIC_ENDPOINT: url,
    IRONIC_AUTH_STRATEGY: "http_basic",
    IRONIC_HTTP_BASIC_USERNAME: USERNAME,
    IRONIC_HTTP_BASIC_PASSWORD: password,
    ...(api.tls && { IRONIC_CA_CERT: caFileOf(folder) }),
    IRONIC_FAST_TRACK: "true",
    // A state that is older than the database names machines of which this Ironic cannot know.
    ...(isNewDatabase && { IRONIC_RESTORE: "true" }),
    TF_VAR_images_url: imagesUrl,
    ...(virtualMachines > 0 && { TF_VAR_bmc_password: bmcPassword }),
  };
  return { folder, ironic, version: installation.version, url, imagesUrl, hasAgent: !!boot, variables } satisfies Site;
}

/** Firewalls need fixed ports. On loopback any will do, so that several folders can be up at once. */
async function choosePorts(folder: Folder, { address, apiPort, imagePort }: SiteOptions): Promise<[number, number]> {
  const local = isLoopback(address);
  const choose = (what: string, flag: string, chosen: number | undefined, standard: number) =>
    portFor(folder, {
      name: local ? `${what} on loopback` : what,
      address,
      chosen,
      standard: local ? undefined : standard,
      advice: `Free it, or choose another with ${flag}.`,
    });
  const api = await choose("api", "--port", apiPort, 6385);
  const images = await choose("images", "--image-port", imagePort, 6180);
  if (api === images) throw new SetupError(`The API and the images cannot share port ${api}. Change --image-port.`);
  return [api, images];
}
