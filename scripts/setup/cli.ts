import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, onPath, SetupError } from "../../server/host";
import { type CondaPackage, installFromCondaForge } from "./conda-forge";

export type CliName = "tofu" | "terraform";

const packages: Record<CliName, CondaPackage & { instructions: string }> = {
  tofu: {
    name: "opentofu",
    program: "tofu",
    version: "1.11.5",
    instructions: "https://opentofu.org/docs/intro/install/",
  },
  terraform: {
    name: "terraform",
    program: "terraform",
    version: "1.15.5",
    instructions: "https://developer.hashicorp.com/terraform/install",
  },
};

/** The first release of both CLIs with write-only arguments. */
const defaultMinimum = "1.11";

const atLeast = (version: string, minimum: string) => version.localeCompare(minimum, "en", { numeric: true }) >= 0;

function fromPath(name: CliName, minimum: string): string | undefined {
  const program = onPath(name);
  if (!program) return undefined;
  const env = { ...process.env, CHECKPOINT_DISABLE: "1" };
  const version = /v(\d+\.\d+\.\d+)/.exec(spawnSync(program, ["version"], { encoding: "utf8", env }).stdout ?? "")?.[1];
  return version && atLeast(version, minimum) ? program : undefined;
}

/** The path of a CLI of at least the given version: from PATH, or else from conda-forge by way of the cache. */
export function ensureCli(name: CliName, minimum = defaultMinimum): string {
  const found = fromPath(name, minimum);
  if (found) return found;

  const pinned = packages[name];
  const advice = `Put ${name} ${minimum} or later on PATH: see ${pinned.instructions}`;
  if (!atLeast(pinned.version, minimum)) throw new SetupError(`Set-up only knows ${name} ${pinned.version}. ${advice}`);
  const cached = join(cacheFolder(`${pinned.name}-${pinned.version}`), name);
  try {
    if (!existsSync(cached)) installFromCondaForge(pinned, cached);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new SetupError(`Could not get ${pinned.name} from conda-forge: ${reason}\n${advice}`, { cause });
  }
  return cached;
}

/** Whichever CLI the user has, and OpenTofu when there is none. */
export function ensureAnyCli(): string {
  return fromPath("tofu", defaultMinimum) ?? fromPath("terraform", defaultMinimum) ?? ensureCli("tofu");
}
