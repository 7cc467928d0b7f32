import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { advising, cached, cacheFolder, onPath, runVisibly, SetupError } from "../../server/host";

export type CliName = "tofu" | "terraform";

const packages = {
  tofu: { name: "opentofu", version: "1.11.5", instructions: "https://opentofu.org/docs/intro/install/" },
  terraform: {
    name: "terraform",
    version: "1.15.5",
    instructions: "https://developer.hashicorp.com/terraform/install",
  },
};

const CONDA_CLIENTS = ["micromamba", "mamba", "conda"];

/** A folder in the cache with this package of conda-forge, and the libraries that it needs. */
export function ensureCondaPackage(name: string, version: string): string {
  return cached(join(cacheFolder(`${name}-${version}`), "prefix"), (scratch) => {
    const [client, prefix] = [CONDA_CLIENTS.find(onPath), join(scratch, "prefix")];
    const failure = `Could not get ${name} from conda-forge`;
    if (!client) throw new SetupError(`${failure}: that takes one of ${CONDA_CLIENTS.join(", ")} on PATH.`);
    const create = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge"];
    if (runVisibly(client, ...create, `${name}=${version}`)) return prefix;
    throw new SetupError(`${failure}: ${client} failed.`);
  });
}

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
  const prefix = advising(advice, () => ensureCondaPackage(pinned.name, pinned.version));
  return join(prefix, "bin", name);
}

/** Whichever CLI the user has, and OpenTofu when there is none. */
export function ensureAnyCli(): string {
  return fromPath("tofu", defaultMinimum) ?? fromPath("terraform", defaultMinimum) ?? ensureCli("tofu");
}
