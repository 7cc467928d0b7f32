import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { version } from "../../package.json";
import { type Command, CommandError, UsageError } from "./command";
import {
  addressesOf,
  cliPlatform,
  DEFAULT_SOURCE,
  findInstalled,
  missingLoader,
  pluginFolders,
  userPluginFolder,
} from "./install-locations";
import { linkCommand } from "./install-link";

const help = `Usage: terraform-provider-ironic install [--dir FOLDER] [--source ADDRESS]

Puts the provider where Terraform and OpenTofu find it, and prints the required_providers block.
Without --dir, it also links the command terraform-provider-ironic into ~/.local/bin.

Options:
  --dir FOLDER      The plugin folder or mirror. Default: ~/.terraform.d/plugins.
                    terraform.d/plugins serves the configuration in the current folder alone.
  --source ADDRESS  The address to install it under. Default: ${DEFAULT_SOURCE}.
                    One without a host, such as openshift-metal3/ironic, is installed for both CLIs.`;

const suffix = process.platform === "win32" ? ".exe" : "";

export const install: Command = {
  help,
  run(args) {
    const { values } = parseArgs({
      args,
      options: { dir: { type: "string" }, source: { type: "string", default: DEFAULT_SOURCE } },
    });
    if (values.dir === "") throw new UsageError("--dir is empty. Name a folder, or leave it out.");
    const addresses = addressesOf(values.source);
    const folder = resolve(values.dir ?? userPluginFolder());
    const program = ownProgram();
    const content = readFileSync(program.path);

    const paths = addresses.map((address) => {
      // Without the extension, Node would take the bundle for an ES module in a project that is one.
      const name = `terraform-provider-${basename(address)}_v${version}${program.standalone ? suffix : ".cjs"}`;
      return join(folder, address, version, cliPlatform(), name);
    });
    const outcomes = paths.map((path) => {
      const outcome = place(content, path);
      console.error(`${outcome === "kept" ? "Already installed:" : "Installed"} ${path}`);
      return outcome;
    });

    const searched = pluginFolders().includes(folder);
    const others = findInstalled(values.source, searched ? pluginFolders() : [folder]);
    const notes = [
      values.dir === undefined && linkCommand(paths[0]!),
      !program.standalone && "It runs on Node.js, so `node` must be on the PATH of Terraform or OpenTofu.",
      !searched && `The CLIs do not search that folder by themselves. Run init with -plugin-dir=${quoted(folder)}`,
      outcomes.includes("replaced") &&
        `This replaced another build of ${version}, whose checksum a lock file may hold. Where init objects, delete ` +
          "this provider's block from .terraform.lock.hcl and run init again.",
      others.some((other) => other.version !== version) &&
        'Other versions are installed too. Run "init -upgrade" where a lock file selects one of them.',
    ];
    for (const note of notes) if (note) console.error(note);

    // Only the block goes to standard output, so that it can be sent to a file.
    console.error("\nAdd this to your configuration, then run init:\n");
    console.log(requiredProviders(values.source.trim().toLowerCase()));
  },
};

const requiredProviders = (source: string) => `terraform {
  required_providers {
    ironic = {
      source  = "${source}"
      version = "~> ${version}"
    }
  }
}`;

const quoted = (path: string) => (/^[\w@:./\\-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`);

/** This executable; or the one that was built beside this bundle; or else the bundle, which names Node in its first line. */
export function ownProgram(): { path: string; standalone: boolean } {
  const script = process.argv[1]!;
  // A standalone executable's script lies in a file system of its own.
  if (/^(\/\$bunfs\/|B:[\\/]~BUN)/.test(script)) return { path: process.execPath, standalone: true };
  const bundle = realpathSync(script);
  const built = join(dirname(bundle), `terraform-provider-ironic${suffix}`);
  // A checkout that was built under glibc may be mounted in a container that has musl.
  const runsHere = existsSync(built) && !missingLoader(built);
  if (basename(bundle) === "bundle.cjs" && runsHere) return { path: built, standalone: true };
  if (process.platform === "win32") {
    throw new CommandError("On Windows the CLIs start only executables. Run install from the release's zip instead.");
  }
  return { path: bundle, standalone: false };
}

/** Makes the program the only file in its folder: the CLIs hash all of it, and start the first name that fits. */
function place(content: Buffer, path: string): "added" | "kept" | "replaced" {
  const folder = dirname(path);
  try {
    mkdirSync(folder, { recursive: true });
    const strays = readdirSync(folder).filter(
      (name) => name.startsWith("terraform-provider-") && name !== basename(path),
    );
    const existed = existsSync(path);
    const same = existed && readFileSync(path).equals(content);
    if (!same || (!suffix && !(statSync(path).mode & 0o100))) {
      // Renamed into place, because the old copy may be running.
      const scratch = mkdtempSync(join(dirname(folder), ".install-"));
      try {
        writeFileSync(join(scratch, "program"), content, { mode: 0o755 });
        renameSync(join(scratch, "program"), path);
      } finally {
        rmSync(scratch, { recursive: true, force: true });
      }
    }
    for (const name of strays) rmSync(join(folder, name));
    return strays.length > 0 || (existed && !same) ? "replaced" : same ? "kept" : "added";
  } catch (error) {
    throw new CommandError(`Cannot install to ${folder}: ${(error as Error).message}\nPick another folder with --dir.`);
  }
}
