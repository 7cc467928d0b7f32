import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, isolatedEnvironment } from "../../server/host";

export interface Service {
  name: "keystone" | "neutron";
  python: string;
  /** Holds its settings, and goes when it stops. */
  folder: string;
  env?: NodeJS.ProcessEnv;
}

/** Runs the launcher of an OpenStack service until it prints its URL. It ends with this process at the latest. */
export async function startService({ name, python, folder, env }: Service) {
  const logFile = join(folder, `${name}.log`);
  const log = openSync(logFile, "a");
  const child = spawn(python, ["-B", join(__dirname, `${name}_launcher.py`), folder, cacheFolder("databases")], {
    stdio: ["pipe", "pipe", log],
    detached: true,
    env: { ...isolatedEnvironment(), ...env },
  });
  closeSync(log);
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill("SIGKILL");
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };
  const url = await Promise.race([
    once(child.stdout!, "data").then(([line]) => String(line).trim()),
    exited.then(() => undefined),
  ]);
  if (url) return { url, stop };

  const tail = readFileSync(logFile, "utf8").slice(-4000);
  await stop();
  throw new Error(`The lab's ${name} did not start. Its log ends:\n${tail}`);
}
