import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { quickSettings, shortcutSettings } from "../../lab/settings";
import { ensurePrograms, type IronicInstallation, runQuietly } from "../host";
import {
  basicAuthSettings,
  type IronicAddress,
  IronicProcess,
  renderSettings,
  serverTlsSettings,
  type Settings,
  standaloneSettings,
  writeScripts,
} from "../ironic";
import { prepareDatabase } from "./database";
import { type Folder, writePrivately } from "./folder";
import { siteSettings } from "./settings";

export interface IronicOptions {
  installation: IronicInstallation;
  address: string;
  /** With https, a certificate for the address is issued. */
  url: string;
  bootFilesUrl: string;
  /** Whether only virtual machines will be used, so that no wait is needed. */
  quickly: boolean;
  settings: Settings[];
}

export const USERNAME = "ironic";

export const caFileOf = (folder: Folder) => folder.dataPath("ca.crt");

/** The API's certificate and key, which `prepareIronic` has written. */
export function certificateOf(folder: Folder) {
  const read = (name: string) => readFileSync(folder.dataPath(name), "utf8");
  return { cert: read("server.crt"), key: read("server.key") };
}

/** Writes what Ironic needs into the folder. Returns how to reach it, and a function that starts it. */
export function prepareIronic(folder: Folder, options: IronicOptions): [IronicAddress, () => IronicProcess] {
  const { installation, url, quickly } = options;
  const { python } = installation;
  const { password } = folder.record;
  ensurePrograms({ ipmitool: "ipmitool" });
  const scripts = writeScripts(folder.dataPath("scripts"));
  rmSync(folder.dataPath("tmp"), { recursive: true, force: true });
  for (const name of ["tmp", "http", "tftp", "agent-certificates"])
    mkdirSync(folder.dataPath(name), { recursive: true });

  const hash = runQuietly(python, [scripts.credentials, "hash"], { input: password });
  writePrivately(folder.dataPath("htpasswd"), `${USERNAME}:${hash}`);
  const secure = url.startsWith("https:");
  if (secure) runQuietly(python, [scripts.credentials, "certificate", folder.data, options.address]);

  const layers = [
    standaloneSettings(folder.data, url, options.bootFilesUrl),
    siteSettings(folder, installation),
    basicAuthSettings(folder.dataPath("htpasswd")),
    ...(secure ? tlsSettings(folder) : []),
    ...options.settings,
  ];
  const generated = folder.dataPath("ironic.conf");
  const configurations = [generated, copyUsersSettings(folder)];
  prepareDatabase(folder, installation, (task, database) => {
    const elsewhere = database ? [{ database: { connection: `sqlite:///${database}` } }] : [];
    writePrivately(generated, renderSettings([...layers, ...elsewhere]));
    runQuietly(python, [scripts.runIronic, task, generated]);
  });
  // Only the server can read these, because some are fractions.
  writePrivately(generated, renderSettings(quickly ? [...layers, quickSettings, shortcutSettings] : layers));

  const log = folder.dataPath("ironic.log");
  if (existsSync(log)) renameSync(log, `${log}.previous`);
  const tls = secure ? { ca: readFileSync(caFileOf(folder), "utf8") } : undefined;
  const args = [scripts.runIronic, quickly ? "serve-quickly" : "serve", ...configurations];
  return [{ url, credentials: { username: USERNAME, password }, tls }, () => new IronicProcess(python, args, log)];
}

/** Ironic reads only plain UTF-8, and editors save more than that. */
function copyUsersSettings(folder: Folder): string {
  const [original, copy] = [folder.path("ironic.conf"), folder.dataPath("copy-of-your-ironic.conf")];
  writePrivately(copy, existsSync(original) ? legacyHookDecode(readFileSync(original)) : "");
  return copy;
}

function tlsSettings(folder: Folder): Settings[] {
  // Ironic puts this CA on each boot ISO, where the agent finds it.
  const forAgents = { agent: { api_ca_file: caFileOf(folder) } };
  return [serverTlsSettings(folder.dataPath("server.crt"), folder.dataPath("server.key")), forAgents];
}
