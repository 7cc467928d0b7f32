import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inspectionReport } from "../../lab/machine/inventory";
import type { Machine } from "../../lab/machine/machine";
import { ensureDebianPackages, isolatedEnvironment } from "../../server/host";
import { freePort, send } from "../../server/http";
import type { LabAddress } from "./lab";
import { renderSettings, type Settings } from "./settings";

/** The service is no longer released, so it is always Debian's, whichever Ironic the lab runs. */
const python = "/usr/bin/python3";

/** Real ironic-inspector behind http_basic on a loopback port. It filters no PXE traffic, and so needs no root. */
export async function createInspector(credentials: { username: string; password: string }) {
  ensureDebianPackages(["python3-ironic-inspector"]);
  const folder = mkdtempSync(join(tmpdir(), "ironic-inspector-"));
  const path = (name: string) => join(folder, name);
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  let child: ChildProcess | undefined;

  const settingsFor = (lab: LabAddress): Settings => ({
    DEFAULT: {
      host: "lab",
      listen_address: "127.0.0.1",
      listen_port: port,
      transport_url: "fake://",
      auth_strategy: "http_basic",
      http_basic_auth_user_file: path("htpasswd"),
      can_manage_boot: false,
    },
    database: { connection: `sqlite:///${path("inspector.sqlite")}` },
    // The default is a memcached on its usual port, which is not ours.
    coordination: { backend_url: `file://${path("locks")}` },
    pxe_filter: { driver: "noop" },
    processing: { store_data: "database", power_off: false, ramdisk_logs_dir: folder },
    ironic: { auth_type: lab.credentials ? "http_basic" : "none", endpoint_override: lab.url, ...lab.credentials },
  });

  return {
    url,
    /** For the lab whose nodes it inspects. */
    ironicSettings: {
      DEFAULT: { enabled_inspect_interfaces: "fake,no-inspect,redfish,inspector" },
      inspector: {
        auth_type: "http_basic",
        endpoint_override: url,
        status_check_period: 1,
        // Ironic wants a routable name here. It only goes on a kernel command line, which nothing in the lab reads.
        callback_endpoint_override: "http://inspector.invalid",
        ...credentials,
      },
    } satisfies Settings,

    async start(lab: LabAddress): Promise<void> {
      const hash = "import bcrypt, sys; print(bcrypt.hashpw(sys.argv[1].encode(), bcrypt.gensalt(4)).decode())";
      const hashed = execFileSync(python, ["-c", hash, credentials.password], { encoding: "utf8" });
      writeFileSync(path("htpasswd"), `${credentials.username}:${hashed}`);
      writeFileSync(path("inspector.conf"), renderSettings([settingsFor(lab)]));
      const log = openSync(path("inspector.log"), "a");
      child = spawn(python, ["-B", join(__dirname, "inspector.py"), folder], {
        stdio: ["pipe", log, log],
        detached: true,
        env: isolatedEnvironment(),
      });
      closeSync(log);
      const deadline = Date.now() + 180_000;
      while (!(await send(`${url}/v1`).catch(() => undefined))) {
        if (child.exitCode !== null || Date.now() > deadline) {
          const tail = readFileSync(path("inspector.log"), "utf8").slice(-4000);
          throw new Error(`The inspector did not start. Its log ends:\n${tail}`);
        }
        await sleep(100);
      }
    },

    /** Sends what the machine's ramdisk would. False while the inspector does not expect it. */
    async report(machine: Machine, ip: string): Promise<boolean> {
      const body = inspectionReport(machine, ip);
      return (await send(`${url}/v1/continue`, { method: "POST", body })).status === 200;
    },

    async stop(): Promise<void> {
      if (child?.pid && child.exitCode === null && child.signalCode === null) {
        const exited = once(child, "exit");
        process.kill(-child.pid, "SIGKILL");
        await exited;
      }
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
