import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { projectRoot } from "../../../scripts/setup/programs";
import { isolatedEnvironment } from "../../../scripts/setup/provider";
import { cleanUp, lab } from "./shared";

export const packageName = "terraform-provider-ironic";

/** Runs npm as a user's shell would, without what `npm test` told this process about the checkout. */
export function npm(args: string[], cwd: string) {
  const inherited = /^(npm_(?!config_(cache|registry|userconfig)$)|INIT_CWD$)/;
  const env = Object.fromEntries(Object.entries(isolatedEnvironment()).filter(([name]) => !inherited.test(name)));
  const quiet = { npm_config_audit: "false", npm_config_fund: "false", npm_config_update_notifier: "false" };
  return promisify(execFile)("npm", args, { cwd, env: { ...env, ...quiet } });
}

/** Copies what a build reads, so that it leaves the checkout's dist alone. */
export function copySources(to: string): void {
  const files = ["package.json", "package-lock.json", "tsconfig.json", "tsconfig.build.json", "LICENSE", ".gitignore"];
  for (const name of ["lib", "provider", "scripts", ...files])
    cpSync(join(projectRoot, name), join(to, name), { recursive: true });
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

async function packAndInstall(folder: string): Promise<Packed> {
  const [sources, project] = [join(folder, "sources"), join(folder, "project")];
  copySources(sources);
  symlinkSync(join(projectRoot, "node_modules"), join(sources, "node_modules"));
  const [{ filename, size, files }] = JSON.parse((await npm(["pack", "--json"], sources)).stdout);
  seedDependencies(project);
  writeFileSync(join(project, "package.json"), "{}");
  await npm(["install", "--offline", join(sources, filename)], project);
  return { project, size, files: files.map(({ path }: { path: string }) => path) };
}

interface Packed {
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
  if (example) {
    const filter = (path: string) => !path.endsWith("node_modules");
    cpSync(join(projectRoot, example), dir, { recursive: true, filter });
  }
  return { dir, command: join(modules, ".bin", packageName) };
}
