import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { projectRoot } from "../../../scripts/setup/project";
import { isolatedEnvironment } from "../../../server/host";
import { cleanUp, lab } from "./shared";

export const packageName = "terraform-provider-ironic";

/** The environment of a user's shell, without what `npm test` told this process about the checkout. */
export function npmEnvironment(): NodeJS.ProcessEnv {
  const inherited = /^(npm_(?!config_(cache|registry|userconfig)$)|INIT_CWD$)/;
  const env = Object.fromEntries(Object.entries(isolatedEnvironment()).filter(([name]) => !inherited.test(name)));
  const quiet = { npm_config_audit: "false", npm_config_fund: "false", npm_config_update_notifier: "false" };
  return { ...env, ...quiet };
}

export const npm = (args: string[], cwd: string) => promisify(execFile)("npm", args, { cwd, env: npmEnvironment() });

/** Leaves out what running an example in the checkout has left there. */
const isSource = (path: string) =>
  !/^(node_modules|dist|cdktf\.out|\.terraform.*|package-lock\.json)$|\.tfstate/.test(basename(path));

/** Copies what a build and a pack read, so that it leaves the checkout's dist alone. */
export function copySources(to: string): void {
  const files = ["package.json", "package-lock.json", "tsconfig.json", "tsconfig.build.json", "LICENSE", ".gitignore"];
  for (const name of [
    "lab",
    "server",
    "lib",
    "provider",
    "scripts",
    "docs",
    "README.md",
    "CHANGELOG.md",
    "CONTRIBUTING.md",
    ...files,
  ])
    cpSync(join(projectRoot, name), join(to, name), { recursive: true });
  cpSync(join(projectRoot, "examples"), join(to, "examples"), { recursive: true, filter: isSource });
}

/** Gives a project the package's dependencies from the checkout, so that npm needs no registry. */
export function seedDependencies(project: string): void {
  const { packages } = JSON.parse(readFileSync(join(projectRoot, "package-lock.json"), "utf8"));
  const copy = (from: string) => {
    for (const name of Object.keys(packages[from].dependencies ?? {})) {
      const path = `node_modules/${name}`;
      cpSync(join(projectRoot, path), join(project, path), { recursive: true });
      // npm fetches a package again when one of its commands is missing.
      for (const [command, file] of Object.entries(packages[path].bin ?? {})) {
        mkdirSync(join(project, "node_modules", ".bin"), { recursive: true });
        symlinkSync(`../${name}/${file}`, join(project, "node_modules", ".bin", command));
      }
      copy(path);
    }
  };
  copy("");
}

/** An empty project outside the checkout, which goes when the test file ends. */
export function emptyProject(manifest: object = {}): string {
  const project = mkdtempSync(join(tmpdir(), "ironic-project-"));
  cleanUp(() => rmSync(project, { recursive: true, force: true }));
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, ...manifest }));
  return project;
}

/** What using the examples leaves in a checkout. Some of it holds passwords, so none of it may be packed. */
export const LEFTOVERS = [
  "examples/cdktf/cdktf.out/stacks/cluster/plan",
  "examples/cdktf/main.ts.bak",
  "examples/cdktf/node_modules/cdktn/index.js",
  "examples/cdktf/package-lock.json",
  "examples/cdktf/terraform.cluster.tfstate",
  "examples/masters/.env",
  "examples/masters/.terraform.lock.hcl",
  "examples/masters/.terraform/modules/modules.json",
  "examples/masters/site.auto.tfvars.json",
  "examples/masters/terraform.tfstate.backup",
  "examples/masters/terraform.tfstate.d/east/terraform.tfstate",
  "examples/masters/terraform.tfvars",
  "examples/masters/tfplan",
];

async function packAndInstall(folder: string): Promise<Packed> {
  const [sources, project] = [join(folder, "sources"), join(folder, "project")];
  copySources(sources);
  symlinkSync(join(projectRoot, "node_modules"), join(sources, "node_modules"));
  for (const path of LEFTOVERS) {
    mkdirSync(dirname(join(sources, path)), { recursive: true });
    writeFileSync(join(sources, path), "");
  }
  const [{ filename, size, files }] = JSON.parse((await npm(["pack", "--json"], sources)).stdout);
  seedDependencies(project);
  writeFileSync(join(project, "package.json"), "{}");
  await npm(["install", "--offline", join(sources, filename)], project);
  return { sources, project, size, files: files.map(({ path }: { path: string }) => path) };
}

interface Packed {
  /** The copy of the checkout in which npm left the tarball. */
  sources: string;
  /** Where npm installed it. Tests share this one, so they only read it. */
  project: string;
  /** The tarball's bytes and files. */
  size: number;
  files: string[];
}

/** The result of `npm pack` and `npm install`. The first worker to ask makes it, and it goes with the shared lab. */
export async function packed(): Promise<Packed> {
  const folder = join(lab.folder, "package");
  const result = join(folder, "result.json");
  let first = true;
  try {
    mkdirSync(folder);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    first = false;
  }
  if (first) {
    const outcome = await packAndInstall(folder).catch((error) => ({ failure: String(error) }));
    writeFileSync(`${result}.partial`, JSON.stringify(outcome));
    renameSync(`${result}.partial`, result);
  }
  // The worker that packs always leaves a result, however long a busy machine takes.
  while (!existsSync(result)) await sleep(200);
  const { failure, ...outcome } = JSON.parse(readFileSync(result, "utf8"));
  if (failure) throw new Error(`The package could not be packed and installed: ${failure}`);
  return outcome;
}

/**
 * A project of the test's own, outside the checkout, with the packed package installed. `peers` are further packages,
 * such as `cdktf` or `@types/node`, linked from the checkout; `example` is a folder of the checkout to copy in.
 */
export async function installedPackage({ peers = [], example }: { peers?: string[]; example?: string } = {}) {
  const dir = emptyProject();
  const modules = join(dir, "node_modules");
  cpSync(join((await packed()).project, "node_modules"), modules, { recursive: true, verbatimSymlinks: true });
  for (const name of peers.filter((name) => !existsSync(join(modules, name)))) {
    mkdirSync(dirname(join(modules, name)), { recursive: true });
    symlinkSync(join(projectRoot, "node_modules", name), join(modules, name));
  }
  if (example) cpSync(join(projectRoot, example), dir, { recursive: true, filter: isSource });
  return { dir, command: join(modules, ".bin", packageName) };
}
