import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isolatedEnvironment } from "../../server/host";
import { ensureAnyCli } from "./cli";
import { projectRoot, runScript } from "./project";
import { buildProvider, defaultSource, writeCliConfig } from "./provider";

export interface Master {
  name: string;
  address: string;
  username: string;
  mac: string;
}

export interface Playground {
  masters: Master[];
  cli: string;
  /** The file with the variables of `up`, which this process has too. */
  envFile: string;
  /** A copy of examples/masters with its variables filled in, and the environment in which it finds the provider. */
  folder: string;
  env: Record<string, string>;
  /** Aborted by Ctrl-C. */
  signal: AbortSignal;
}

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Runs this script again, as the command of an `up` with three virtual machines in a temporary folder. */
async function underUp(): Promise<number> {
  const [cli, executable] = [ensureAnyCli(), buildProvider()];
  const dir = mkdtempSync(join(tmpdir(), "ironic-lab-"));
  try {
    const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1, 2), dir, cli, executable];
    const env = { ...isolatedEnvironment(), IRONIC_PYTHON: process.env.IRONIC_PYTHON };
    const up = spawn(executable, ["up", "--dir", dir, "--virtual", "3", "--", ...again], { stdio: "inherit", env });
    // SIGTERM, because a second Ctrl-C would keep `up` from stopping cleanly.
    for (const name of SIGNALS) process.on(name, () => up.kill("SIGTERM"));
    const [status] = (await once(up, "exit")) as [number | null];
    return status ?? 1;
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

function readMasters(dir: string): Master[] {
  const rows = readFileSync(join(dir, "machines.csv"), "utf8").trim().split("\n").slice(1);
  return rows.map((row, number) => {
    const [, address = "", username = "", mac = ""] = row.split(",");
    return { name: `master-${number}`, address, username, mac };
  });
}

function copyExample(dir: string, masters: Master[]): string {
  const folder = join(dir, "masters");
  // State and variables that lie beside the example belong to someone's real machines.
  for (const name of ["main.tf", "variables.tf"])
    cpSync(join(projectRoot, "examples/masters", name), join(folder, name));
  const url = `${process.env.TF_VAR_images_url}/virtual.raw`;
  const variables = {
    ironic_url: process.env.IRONIC_ENDPOINT,
    image: { url, checksum: `${url}.sha256` },
    bmc_username: masters[0]?.username,
    hosts: Object.fromEntries(
      masters.map(({ name, address, mac }) => [name, { bmc_address: address, mac_address: mac }]),
    ),
  };
  writeFileSync(join(folder, "terraform.tfvars.json"), JSON.stringify(variables, null, 2));
  return folder;
}

async function run(play: (playground: Playground) => Promise<void>): Promise<number> {
  const [dir, cli, executable] = process.argv.slice(2);
  if (!dir || !cli || !executable) return underUp();

  const interruption = new AbortController();
  const { signal } = interruption;
  for (const name of SIGNALS) process.on(name, () => interruption.abort());
  const masters = readMasters(dir);
  const folder = copyExample(dir, masters);
  const env = writeCliConfig(join(dir, "cli.tfrc"), folder, { [defaultSource]: executable });
  try {
    await play({ masters, cli, envFile: join(dir, "env"), folder, env, signal });
    return 0;
  } catch (error) {
    if (!signal.aborted) throw error;
    console.error("\nInterrupted.");
    return 130;
  }
}

/** Runs a script against real Ironic with three virtual machines, and removes them however the script ends. */
export function withPlayground(play: (playground: Playground) => Promise<void>): void {
  runScript(() => run(play));
}
