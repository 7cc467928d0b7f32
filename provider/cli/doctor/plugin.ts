import { accessSync, constants, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { decodeText } from "../../../lib/text";
import {
  addressesOf,
  DEFAULT_SOURCE,
  findInstalled,
  missingLoader,
  pluginFolders,
  type Surroundings,
} from "../install-locations";
import { failed, type Finding, ok, warning } from "./check";

const CLIS = ["terraform", "tofu"] as const;
type Cli = (typeof CLIS)[number];

/** Whether each CLI on the PATH will find the provider. It reads what they read, and runs neither. */
export function checkPlugin(source: string, surroundings: Surroundings): Finding {
  const { env, platform } = surroundings;
  const suffix = platform === "win32" ? ".exe" : "";
  const onPath = CLIS.filter((cli) => (env.PATH ?? "").split(delimiter).some((at) => canRun(join(at, cli + suffix))));
  const results = (onPath.length > 0 ? onPath : CLIS).map((cli) => lookUp(cli, source, surroundings));
  const worst = results.find(({ status }) => status === "failed") ?? results.find(({ status }) => status !== "ok");
  if (worst) return worst;
  const message = results.map((result) => result.message).join("\n");
  if (onPath.length > 0) return ok(message);
  return warning(`Neither terraform nor tofu is on the PATH.\n${message}`, "Install OpenTofu or Terraform.");
}

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function configFileOf(cli: Cli, { env, home, platform }: Surroundings): string | undefined {
  const named = (name: string) =>
    platform === "win32" ? join(env.APPDATA ?? home, `${name}.rc`) : join(home, `.${name}rc`);
  const xdg = env.XDG_CONFIG_HOME ? [join(env.XDG_CONFIG_HOME, "opentofu", "tofurc")] : [];
  const usual = cli === "tofu" ? [named("tofu"), named("terraform"), ...xdg] : [named("terraform")];
  return (env.TF_CLI_CONFIG_FILE ? [env.TF_CLI_CONFIG_FILE] : usual).find(
    (file) => existsSync(file) && statSync(file).isFile(),
  );
}

/** The flat blocks inside `provider_installation`, or undefined where there is no such block. */
function installationMethods(file: string): { type: string; body: string }[] | undefined {
  const text = decodeText(readFileSync(file)).replace(/("(?:\\.|[^"\\])*")|(?:#|\/\/).*|\/\*[^]*?\*\//g, "$1");
  if (!/\bprovider_installation\s*\{/.test(text)) return undefined;
  const blocks = text.matchAll(/\b(dev_overrides|direct|\w+_mirror)\s*\{((?:"(?:\\.|[^"\\])*"|[^{}"])*)\}/g);
  return [...blocks].map(([, type = "", body = ""]) => ({ type, body }));
}

const textsIn = (hcl = "") =>
  [...hcl.matchAll(/"((?:\\.|[^"\\])*)"/g)].map(([, text = ""]) => text.replace(/\\(.)/g, "$1"));

function lookUp(cli: Cli, source: string, surroundings: Surroundings): Finding {
  const registry = cli === "tofu" ? "registry.opentofu.org" : "registry.terraform.io";
  const addresses = addressesOf(source);
  const address = addresses.find((full) => full.startsWith(`${registry}/`)) ?? addresses[0] ?? source;
  const install = `Run "terraform-provider-ironic install${source === DEFAULT_SOURCE ? "" : ` --source ${source}`}`;
  const found = (paths: string[]) => {
    const path = paths.at(-1);
    if (!path) return undefined;
    if (path.endsWith(".zip")) return ok(`${cli} finds ${path}`);
    if (!canRun(path)) {
      return failed(`${cli} finds ${path}, which cannot be run.`, `${install}" again, or make the file executable.`);
    }
    const loader = missingLoader(path);
    if (!loader) return ok(`${cli} finds ${path}`);
    const message = `${cli} finds ${path}, which was built for another C library: this system has no ${loader}.`;
    return failed(message, `${install}" here, to replace it with a build that runs.`);
  };
  const inFolders = (folders: string[]) => found(findInstalled(address, folders).map(({ path }) => path));

  const file = configFileOf(cli, surroundings);
  const methods = file && installationMethods(file);
  if (!methods) {
    const missing = failed(`${cli} will not find ${address} in its plugin folders.`, `${install}".`);
    return inFolders(pluginFolders(surroundings)) ?? missing;
  }

  const fits = (pattern: string) => {
    const parts = pattern.toLowerCase().split("/");
    return (parts.length === 2 ? [registry, ...parts] : parts).every(
      (p, i) => p === "*" || p === address.split("/")[i],
    );
  };
  const overrides = methods.filter(({ type }) => type === "dev_overrides").flatMap(({ body }) => textsIn(body));
  const override = overrides.find((_, i) => i % 2 === 1 && fits(overrides[i - 1] ?? ""));
  if (override) {
    const folder = resolve(surroundings.cwd, override);
    const names = existsSync(`${folder}/`) ? readdirSync(folder) : [];
    const programs = names.filter((name) =>
      new RegExp(`^terraform-provider-${basename(address)}(_|\\.exe$|$)`).test(name),
    );
    const stale = failed(
      `dev_overrides in ${file} sends ${cli} to ${folder}, which has no plugin.`,
      "Correct or remove that line.",
    );
    return found(programs.map((name) => join(folder, name))) ?? stale;
  }

  const serving = methods.filter(({ type, body }) => {
    const patterns = (name: string) => textsIn(new RegExp(`\\b${name}\\s*=\\s*\\[([^\\]]*)`).exec(body)?.[1]);
    const included = patterns("include").length === 0 || patterns("include").some(fits);
    return type !== "dev_overrides" && included && !patterns("exclude").some(fits);
  });
  if (serving.some(({ type }) => type === "direct") && address.startsWith("terraform.local/")) {
    const message = `The direct block in ${file} makes ${cli} ask terraform.local, which is no registry.`;
    return failed(
      message,
      `Add exclude = ["terraform.local/*/*"] to it, and list the plugin folder as a filesystem_mirror.`,
    );
  }
  const mirrors = serving.flatMap(({ body }) => textsIn(/\bpath\s*=(.*)/.exec(body)?.[1])[0] ?? []);
  const local = inFolders(mirrors.map((mirror) => resolve(surroundings.cwd, mirror)));
  if (local) return local;
  if (serving.length > mirrors.length) {
    return warning(
      `${file} has ${cli} fetch ${address} over the network, which is not checked here.`,
      `Run "${cli} init".`,
    );
  }
  return failed(
    `The provider_installation block in ${file} keeps ${cli} from the usual folders, and no mirror in it has ${address}.`,
    mirrors[0] ? `${install} --dir ${mirrors[0]}".` : `Add a filesystem_mirror to it. ${install} --dir" with its path.`,
  );
}
