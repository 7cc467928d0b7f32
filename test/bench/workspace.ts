import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { defaultSource, writeCliConfig } from "../../scripts/setup/provider";
import { isolatedEnvironment } from "../../server/host";
import { type Lab, type LabOptions, startLab } from "../lab";
import { cloneFleet, fleetConfiguration, type FleetShape } from "../lab/clone";
import { watchPlugins } from "./measure";

export interface Programs {
  cli: string;
  executable: string;
  /** A provider that does nothing. */
  idle: string;
}

export const withIdleProvider = (programs: Programs): Programs => ({ ...programs, executable: programs.idle });

export async function withLab<T>(options: LabOptions, work: (lab: Lab) => Promise<T>): Promise<T> {
  const lab = await startLab(options);
  return work(lab).finally(() => lab.stop());
}

/** A folder inside the lab's, in which the CLI runs as a user's would: with no tuning. */
export function workspace({ cli, executable }: Programs, lab: Pick<Lab, "url" | "folder">, hcl: string, state = "") {
  const cwd = mkdtempSync(join(lab.folder, "workspace-"));
  const stateFile = join(cwd, "terraform.tfstate");
  const header = `terraform {\n  required_providers {\n    ironic = { source = "${defaultSource}" }\n  }\n}`;
  writeFileSync(join(cwd, "main.tf"), `${header}\nprovider "ironic" { url = "${lab.url}" }\n${hcl}\n`);
  if (state) writeFileSync(stateFile, state);
  const env = {
    ...isolatedEnvironment(),
    ...writeCliConfig(join(cwd, "cli.tfrc"), cwd, { [defaultSource]: executable }),
  };

  async function run(args: string[], watch = false) {
    const began = performance.now();
    const child = spawn(cli, [...args, "-no-color", "-input=false"], { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
    const usage = watch ? watchPlugins(child.pid!) : undefined;
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
    const result = { seconds: (performance.now() - began) / 1000, cpu: 0, megabytes: 0, ...usage?.() };
    if (code !== 0)
      throw new Error(`${args.join(" ")} ended with ${code}:\n${stdout.slice(-2000)}${stderr.slice(0, 4000)}`);
    return result;
  }
  const plan = ["plan", "-detailed-exitcode"];
  return {
    apply: (...args: string[]) => run(["apply", "-auto-approve", ...args]),
    /** Fails unless the plan is empty. */
    plan: (...args: string[]) => run([...plan, ...args]),
    /** The same, with what the plugin used. */
    watchedPlan: () => run(plan, true),

    state: () => readFileSync(stateFile, "utf8"),
  };
}

/** Fills an empty lab. The result makes a workspace that owns so many of the hosts. */
export async function seed(programs: Programs, lab: Lab, size: number, shape: FleetShape) {
  const original = workspace(programs, lab, fleetConfiguration("original", shape));
  await original.apply();
  const stateOf = await cloneFleet(lab, original.state(), size);
  return (owned: number, under = programs) => workspace(under, lab, fleetConfiguration(owned, shape), stateOf(owned));
}
