import { closeSync, existsSync, openSync, readdirSync, readSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { UsageError } from "./command";

export const DEFAULT_SOURCE = "terraform.local/local/ironic";

/** What a source without a host means to Terraform, and to OpenTofu. */
const REGISTRIES = ["registry.terraform.io", "registry.opentofu.org"];

export interface Surroundings {
  env: NodeJS.ProcessEnv;
  cwd: string;
  home: string;
  platform: NodeJS.Platform;
}

export const here = (): Surroundings => ({
  env: process.env,
  cwd: process.cwd(),
  home: homedir(),
  platform: process.platform,
});

/** This machine, as the CLIs name it: `linux_amd64`. */
export function cliPlatform(platform: string = process.platform, arch: string = process.arch): string {
  const names: Record<string, string> = { win32: "windows", x64: "amd64", ia32: "386", ppc64: "ppc64le" };
  return `${names[platform] ?? platform}_${names[arch] ?? arch}`;
}

/** The user's plugin folder, which both CLIs search. */
export function userPluginFolder({ env, home, platform }: Surroundings = here()): string {
  if (platform === "win32") return join(env.APPDATA || join(home, "AppData", "Roaming"), "terraform.d", "plugins");
  return join(home, ".terraform.d", "plugins");
}

/** The folders that the CLIs search, unless their configuration has a `provider_installation` block. */
export function pluginFolders(surroundings: Surroundings = here()): string[] {
  const { env, cwd, home, platform } = surroundings;
  const folders = [resolve(cwd, "terraform.d", "plugins"), userPluginFolder(surroundings)];
  if (platform === "win32") return [...folders, join(env.APPDATA ?? home, "HashiCorp", "Terraform", "plugins")];
  if (platform === "darwin") {
    return [...folders, ...[home, "/"].map((top) => join(top, "Library/Application Support/io.terraform/plugins"))];
  }
  const shared = (env.XDG_DATA_DIRS || "/usr/local/share:/usr/share").split(":");
  const data = [env.XDG_DATA_HOME || join(home, ".local", "share"), ...shared];
  return [...folders, ...data.map((folder) => join(folder, "terraform", "plugins"))];
}

/** The full addresses that a `source` argument stands for: two when it has no host. */
export function addressesOf(source: string): string[] {
  // The CLIs fold case, and search only the folded path.
  const folded = source.trim().toLowerCase();
  const name = "[a-z\\d]+(?:-[a-z\\d]+)*";
  const label = "[a-z\\d](?:[a-z\\d-]*[a-z\\d])?";
  const match = new RegExp(`^(${label}(?:\\.${label})*/)?${name}/(${name})$`).exec(folded);
  if (!match || match[2]!.startsWith("terraform-")) {
    throw new UsageError(
      `${JSON.stringify(source)} is not a source address. Write NAMESPACE/TYPE or HOST/NAMESPACE/TYPE, ` +
        `such as openshift-metal3/ironic or ${DEFAULT_SOURCE}.`,
    );
  }
  return match[1] ? [folded] : REGISTRIES.map((host) => `${host}/${folded}`);
}

export interface InstalledCopy {
  version: string;
  /** The program, or the zip that holds it. */
  path: string;
}

/** The copies of a provider that these folders hold for this machine, unpacked or as zips. */
export function findInstalled(source = DEFAULT_SOURCE, folders = pluginFolders()): InstalledCopy[] {
  const list = (folder: string) =>
    existsSync(`${folder}/`) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  const platform = cliPlatform();
  return addressesOf(source).flatMap((address) => {
    const program = `terraform-provider-${basename(address)}`;
    const zip = new RegExp(`^${program}_(.+)_${platform}\\.zip$`);
    return folders
      .flatMap((folder) => list(join(folder, address)))
      .flatMap((entry) => {
        const version = zip.exec(basename(entry))?.[1];
        if (version) return [{ version, path: entry }];
        return list(join(entry, platform))
          .filter((path) => basename(path).startsWith(program))
          .map((path) => ({ version: basename(entry), path }));
      });
  });
}

const HEAD_BYTES = 4096;

/** The dynamic loader that a Linux executable names near its start. That tells glibc's from musl's. */
export function loaderOf(program: string): string | undefined {
  const head = Buffer.alloc(HEAD_BYTES);
  const file = openSync(program, "r");
  try {
    readSync(file, head);
  } finally {
    closeSync(file);
  }
  const text = head.toString("latin1");
  return text.startsWith("\x7fELF") ? /\/[\w/.+-]*\/ld-[\w.-]+/.exec(text)?.[0] : undefined;
}

/** The loader that keeps a program from starting here. The system then says only that the program does not exist. */
export function missingLoader(program: string): string | undefined {
  const loader = loaderOf(program);
  return loader && !existsSync(loader) ? loader : undefined;
}
