import { execFile } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { projectRoot } from "../../scripts/setup/project";
import { cacheFolder, ensureIronic, type IronicInstallation, isolatedEnvironment, runQuietly } from "../../server/host";
import { type Credentials, freePort } from "../../server/http";
import { type IronicAddress, IronicProcess } from "../../server/ironic/process";
import { basicAuthSettings } from "../../server/ironic/settings";
import { noteAxes } from "./axes";
import { type Certificates, clientTls, makeCertificates } from "./certificates";
import { startFileServer } from "./files";
import { baseSettings, renderSettings, type Settings, takesShortcuts, tlsSettings } from "./settings";

export interface LabOptions {
  /** Turns on http_basic. */
  credentials?: Credentials;
  /** Serves HTTPS under a private CA; "mutual" also demands a client certificate. */
  tls?: "server" | "mutual";
  /** Laid over the lab's ironic.conf. */
  settings?: Settings;
  port?: number;
  /** A Python with another Ironic than IRONIC_PYTHON's. Empty stands for Debian's. */
  python?: string;
  /** Leaves Debian 13's Ironic as it is. */
  unmended?: boolean;
}

/** Plain data, so that other processes can use a lab. */
export interface LabAddress extends IronicAddress {
  /** Holds ironic.log, and `http`, whose files are served under `filesUrl`. */
  folder: string;
  filesUrl: string;
  image: { url: string; checksum: string };
  python: string;
  certificates?: Certificates;
}

export interface Lab extends LabAddress {
  /** Starts Ironic, and waits until a conductor has registered. */
  start(): Promise<void>;
  /** Kills Ironic as a crash would, keeping its port number and database. */
  kill(): Promise<void>;
  restart(): Promise<void>;
  /** Ends everything and deletes the folder. */
  stop(): Promise<void>;
}

const launcher = join(__dirname, "launcher.py");
const run = promisify(execFile);

/** Creating the schema takes seconds, so an empty database is kept in the cache. */
async function createDatabase({ python, fingerprint }: IronicInstallation, folder: string): Promise<void> {
  const cached = join(cacheFolder("databases"), `${fingerprint}.sqlite`);
  if (existsSync(cached)) return copyFileSync(cached, join(folder, "ironic.sqlite"));
  await run(python, [launcher, "schema", folder], { env: isolatedEnvironment() });
  const partial = `${cached}.${process.pid}`;
  copyFileSync(join(folder, "empty.sqlite"), partial);
  renameSync(partial, cached);
}

function authSettings({ python, folder, credentials }: LabAddress): Settings {
  if (!credentials) return {};
  const script = join(projectRoot, "server/ironic/credentials.py");
  const file = join(folder, "htpasswd");
  writeFileSync(
    file,
    `${credentials.username}:${runQuietly(python, [script, "hash"], { input: credentials.password })}`,
  );
  return basicAuthSettings(file);
}

/** Prepares a lab whose address is known but whose Ironic has not started. */
export async function createLab(options: LabOptions = {}): Promise<Lab> {
  if (options.python === undefined) noteAxes("ironic");
  const ironic = ensureIronic(options.python);
  const folder = mkdtempSync(join(tmpdir(), "ironic-lab-"));
  const files = await startFileServer(folder);
  const certificates = options.tls && makeCertificates(folder);
  const address: LabAddress = {
    url: `${options.tls ? "https" : "http"}://127.0.0.1:${options.port ?? (await freePort())}`,
    folder,
    filesUrl: files.url,
    image: files.image,
    python: ironic.python,
    credentials: options.credentials,
    certificates,
    tls: clientTls(certificates),
  };
  const mends = ironic.hasBadBackport && !options.unmended;
  let running: IronicProcess | undefined;

  const lab: Lab = {
    ...address,
    async start() {
      if (running?.running) throw new Error("This lab's Ironic is already running.");
      running = new IronicProcess(
        ironic.python,
        [launcher, takesShortcuts ? "serve-quickly" : "serve", folder, ...(mends ? ["mend-backport"] : [])],
        join(folder, "ironic.log"),
      );
      await running.ready(address);
    },
    async kill() {
      await running?.stop("SIGKILL");
    },
    async restart() {
      await lab.kill();
      await lab.start();
    },
    async stop() {
      await lab.kill();
      await files.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };

  return stopOnFailure(lab, async () => {
    const layers = [
      baseSettings(folder, address.url, files.url),
      authSettings(address),
      address.certificates ? tlsSettings(address.certificates, options.tls === "mutual" ? "certified" : "anyone") : {},
      options.settings ?? {},
    ];
    writeFileSync(join(folder, "ironic.conf"), renderSettings(layers));
    await createDatabase(ironic, folder);
  });
}

async function stopOnFailure(lab: Lab, work: () => Promise<void>): Promise<Lab> {
  try {
    await work();
    return lab;
  } catch (error) {
    await lab.stop();
    throw error;
  }
}

/** Real Ironic on a loopback port, in a temporary folder. It ends with this process at the latest. */
export async function startLab(options: LabOptions = {}): Promise<Lab> {
  const lab = await createLab(options);
  return stopOnFailure(lab, () => lab.start());
}
