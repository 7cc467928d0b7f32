import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, copyFileSync, existsSync, mkdtempSync, openSync, readFileSync } from "node:fs";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { cacheFolder, ensureIronic, type IronicInstallation } from "../../lab/host";
import { isolatedEnvironment } from "../../scripts/setup/provider";
import { type Certificates, clientTls, makeCertificates } from "../../lab/certificates";
import { startFileServer } from "./files";
import { basicAuthorization, freePort, send } from "../../lab/http";
import { baseSettings, renderSettings, type Settings, tlsSettings } from "./settings";

export interface LabOptions {
  /** Turns on http_basic. */
  credentials?: { username: string; password: string };
  /** Serves HTTPS under a private CA; "mutual" also demands a client certificate. */
  tls?: "server" | "mutual";
  /** Laid over the lab's ironic.conf. */
  settings?: Settings;
  port?: number;
  /** A Python with another Ironic than IRONIC_PYTHON's. Empty stands for Debian's. */
  python?: string;
}

/** Plain data, so that other processes can use a lab. */
export interface LabAddress {
  /** Without /v1. */
  url: string;
  /** Holds ironic.log, and `http`, whose files are served under `filesUrl`. */
  folder: string;
  filesUrl: string;
  image: { url: string; checksum: string };
  python: string;
  credentials?: LabOptions["credentials"];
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

async function basicAuthSettings({ python, folder, credentials }: LabAddress): Promise<Settings> {
  if (!credentials) return {};
  // The lowest cost, since Ironic checks the hash on every request.
  const hash = "import bcrypt, sys; print(bcrypt.hashpw(sys.argv[1].encode(), bcrypt.gensalt(4)).decode())";
  const { stdout } = await run(python, ["-c", hash, credentials.password]);
  const file = join(folder, "htpasswd");
  writeFileSync(file, `${credentials.username}:${stdout}`);
  return { DEFAULT: { auth_strategy: "http_basic", http_basic_auth_user_file: file } };
}

async function isReady({ url, credentials, certificates }: LabAddress): Promise<boolean> {
  const headers = credentials && { authorization: basicAuthorization(credentials) };
  const options = { headers, tls: clientTls(certificates), signal: AbortSignal.timeout(10_000) };
  const reply = await send(`${url}/v1/drivers`, options).catch(() => undefined);
  // Under Keystone the lab has no token. The API starts after the conductor, so a refusal is proof enough.
  return reply?.status === 401 || (reply?.status === 200 && reply.body.includes('"hosts"'));
}

const isRunning = (child: ChildProcess) => child.exitCode === null && child.signalCode === null;

/** Prepares a lab whose address is known but whose Ironic has not started. */
export async function createLab(options: LabOptions = {}): Promise<Lab> {
  const ironic = ensureIronic(options.python);
  const folder = mkdtempSync(join(tmpdir(), "ironic-lab-"));
  const files = await startFileServer(folder);
  const address: LabAddress = {
    url: `${options.tls ? "https" : "http"}://127.0.0.1:${options.port ?? (await freePort())}`,
    folder,
    filesUrl: files.url,
    image: files.image,
    python: ironic.python,
    credentials: options.credentials,
    certificates: options.tls && makeCertificates(folder),
  };
  const logFile = join(folder, "ironic.log");
  let child: ChildProcess | undefined;

  const lab: Lab = {
    ...address,
    async start() {
      if (child && isRunning(child)) throw new Error("This lab's Ironic is already running.");
      const log = openSync(logFile, "a");
      // In a process group of its own, Ironic outlasts a Ctrl-C long enough for the caller to clean up.
      const started = spawn(ironic.python, [launcher, "serve", folder], {
        stdio: ["pipe", log, log],
        detached: true,
        env: isolatedEnvironment(),
      });
      child = started;
      closeSync(log);
      const deadline = Date.now() + 180_000;
      while (!(await isReady(address))) {
        if (!isRunning(started) || Date.now() > deadline) {
          throw new Error(`Ironic did not start. Its log ends:\n${readFileSync(logFile, "utf8").slice(-4000)}`);
        }
        await sleep(100);
      }
    },
    async kill() {
      if (!child?.pid || !isRunning(child)) return;
      const exited = once(child, "exit");
      process.kill(-child.pid, "SIGKILL");
      await exited;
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
      await basicAuthSettings(address),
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
