import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ensureDebianPackages, ensureIronic, isolatedEnvironment } from "../../server/host";
import { freePort, send } from "../../server/http";
import { noteAxes } from "./axes";
import { startFileServer } from "./files";
import { baseSettings, renderSettings, type Settings } from "./settings";

/** Ironic calls a conductor by its host name, on a port that all of them share. */
const CONDUCTORS = ["127.0.0.2", "127.0.0.3"] as const;
const launcher = join(__dirname, "cluster_launcher.py");

export interface Cluster {
  url: string;
  /** Holds a log for each service. The API's is ironic.log. */
  folder: string;
  conductors: typeof CONDUCTORS;
  /** Kills a conductor as a crash would. */
  kill(conductor: string): Promise<void>;
  stop(): Promise<void>;
}

/** Ironic as large sites run it: an API and two conductors on MariaDB. It ends with this process at the latest. */
export async function startCluster(settings: Settings = {}): Promise<Cluster> {
  noteAxes("ironic");
  const { python, hasBadBackport } = ensureIronic();
  ensureDebianPackages(["mariadb-server-core", "mariadb-client-core", "python3-pymysql"]);
  const folder = mkdtempSync(join(tmpdir(), "ironic-cluster-"));
  const files = await startFileServer(folder);
  const url = `http://127.0.0.1:${await freePort()}`;
  const socket = join(folder, "mariadb.sock");
  const env = isolatedEnvironment();
  const services = new Map<string, ChildProcess>();

  const start = (name: string, program: string, ...args: string[]) => {
    const log = openSync(join(folder, `${name}.log`), "a");
    services.set(name, spawn(program, args, { stdio: ["pipe", log, log], detached: true, env }));
    closeSync(log);
  };
  const isRunning = (child: ChildProcess) => child.exitCode === null && child.signalCode === null;
  const kill = async (name: string) => {
    const child = services.get(name);
    services.delete(name);
    if (!child?.pid || !isRunning(child)) return;
    const exited = once(child, "exit");
    process.kill(-child.pid, "SIGKILL");
    await exited;
  };
  const stop = async () => {
    for (const name of [...services.keys()].reverse()) await kill(name);
    await files.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  const until = async (ready: () => boolean | Promise<boolean>) => {
    for (const deadline = Date.now() + 300_000; !(await ready()); await sleep(200)) {
      const name = [...services].find(([, child]) => !isRunning(child) || Date.now() > deadline)?.[0];
      if (name)
        throw new Error(`${name} did not start:\n${readFileSync(join(folder, `${name}.log`), "utf8").slice(-4000)}`);
    }
  };

  const rpcPort = await freePort();
  const configure = (host: string) => {
    const file = join(folder, `${host}.conf`);
    const own: Settings = {
      DEFAULT: { host, rpc_transport: "json-rpc" },
      api: { api_workers: 1 },
      json_rpc: { host_ip: host, port: rpcPort },
      database: { connection: `mysql+pymysql://root@localhost/ironic?unix_socket=${socket}&charset=utf8` },
    };
    writeFileSync(file, renderSettings([baseSettings(folder, url, files.url), own, settings]));
    return file;
  };

  try {
    const server = ["--no-defaults", `--datadir=${join(folder, "data")}`, `--user=${userInfo().username}`];
    execFileSync("mariadb-install-db", [...server, "--skip-test-db", "--force"], { stdio: "pipe" });
    const options = [`--socket=${socket}`, "--skip-networking", "--skip-grant-tables", "--max-connections=1000"];
    // The shell ends its own process group when our end of its stdin closes.
    start("mariadb", "sh", "-c", '"$@" & read -r _; kill -KILL 0', "sh", "/usr/sbin/mariadbd", ...server, ...options);
    const create = ["--no-defaults", `--socket=${socket}`, "-e", "CREATE DATABASE ironic CHARACTER SET utf8"];
    await until(() => spawnSync("mariadb", create).status === 0);
    execFileSync(python, [launcher, "dbsync", configure("127.0.0.1")], { env, stdio: "pipe" });

    for (const host of CONDUCTORS) start(host, python, launcher, "conductor", configure(host));
    start("ironic", python, launcher, "api", configure("127.0.0.1"), ...(hasBadBackport ? ["mend-backport"] : []));
    await until(async () => {
      const reply = await send(`${url}/v1/drivers`).catch(() => undefined);
      return CONDUCTORS.every((host) => reply?.body.includes(`"${host}"`));
    });
    return { url, folder, conductors: CONDUCTORS, kill, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
