import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { entry, isObject, type JsonObject } from "../../json";
import { decodeText, isGarbled } from "../../text";
import { FILE_BYTES, MIB, SettingsError, type Environment } from "../api";
import type * as Yaml from "yaml";

/** One cloud's settings, flat, under the names of clouds.yaml. `OS_*` variables have the same names in capitals. */
export interface Profile {
  /** The entry in clouds.yaml, if that is where they come from. */
  cloud?: string | undefined;
  values: Readonly<Record<string, string | undefined>>;
}

/** The named cloud, or else the one in `OS_CLOUD`, or else the `OS_*` variables. */
export function loadProfile(env: Environment, name?: string): Profile {
  const variables = Object.entries(env).filter(([key]) => key.startsWith("OS_"));
  const fromEnv = textValues(Object.fromEntries(variables.map(([key, value]) => [key.slice(3).toLowerCase(), value])));
  const cloud = name || fromEnv.cloud;
  if (!cloud) return { values: fromEnv };

  const files = [findFile("clouds", "OS_CLIENT_CONFIG_FILE", env), findFile("secure", "OS_CLIENT_SECURE_FILE", env)];
  if (!files[0]) {
    const places = folders(env).join(", ");
    throw new SettingsError(`The cloud "${cloud}" needs a clouds.yaml in one of ${places}, or OS_CLIENT_CONFIG_FILE.`);
  }
  const lists = files.flatMap((file) => (file ? [readClouds(file)] : []));
  const entries = lists.map((clouds) => entry(clouds, cloud)).filter(isObject);
  if (entries.length === 0) {
    const names = Object.keys(lists[0] ?? {}).join(", ") || 'nothing under "clouds:"';
    throw new SettingsError(`${files[0]} has no cloud "${cloud}". It has ${names}.`);
  }
  // Entries often leave these three to the environment. Other variables may be left over from another cloud.
  const { password, region_name, interface: kind } = fromEnv;
  const own = flatten(entries);
  const region = regionOf(entries, own.region_name ?? region_name);
  return { cloud, values: { password, region_name, interface: kind, ...own, ...flatten(region) } };
}

/** Later entries are laid over earlier ones, and the keys under `auth` stand beside the others. */
function flatten(entries: readonly JsonObject[]): Profile["values"] {
  const layers = entries.flatMap((found) => [found, found.auth].filter(isObject).map(textValues));
  return layers.reduce((all, layer) => ({ ...all, ...layer }), {});
}

/** What the list `regions` says of the named region, or else of its first. Each is a name, or a name with values. */
function regionOf(entries: readonly JsonObject[], name: string | undefined): JsonObject[] {
  const listed = entries.flatMap(({ regions }) => (Array.isArray(regions) ? [regions] : [])).at(-1) ?? [];
  const regions = listed.map((region): JsonObject => (isObject(region) ? region : { name: region }));
  const chosen = regions.find((region) => name === undefined || region.name === name);
  return chosen ? [{ region_name: chosen.name ?? null }, ...[chosen.values].filter(isObject)] : [];
}

function textValues(map: Readonly<Record<string, unknown>>): Profile["values"] {
  const pairs = Object.entries(map).flatMap(([written, given]): [string, string][] => {
    // "endpoint_type" is the older name of "interface", which may be a list in order of preference.
    const key = written.replaceAll("-", "_").replace(/endpoint_type$/, "interface");
    const value = key.endsWith("interface") && Array.isArray(given) ? given.join(",") : given;
    const isOutranked = key !== written && Object.hasOwn(map, key);
    return typeof value === "string" && value !== "" && !isOutranked ? [[key, value]] : [];
  });
  return Object.fromEntries(pairs);
}

function folders(env: Environment): string[] {
  const own = [env.XDG_CONFIG_HOME, expandHome("~/.config", env)];
  return [...new Set([resolve(), ...own.flatMap((home) => (home ? join(home, "openstack") : [])), "/etc/openstack"])];
}

function findFile(stem: string, variable: string, env: Environment): string | undefined {
  const given = env[variable];
  if (given) return expandHome(given, env);
  const names = ["yaml", "yml", "json"].map((extension) => `${stem}.${extension}`);
  return folders(env)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((file) => existsSync(file));
}

function readClouds(file: string): JsonObject {
  // Loaded on first use, since most launches read no YAML.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { parseDocument } = require("yaml") as typeof Yaml;
  // Every scalar stays text: the password 0123 is not a number.
  // As in openstacksdk, the last of a repeated key counts. Bifrost writes "cacert" twice.
  const options = { schema: "failsafe", customTags: ["null" as const], merge: true, uniqueKeys: false };
  const document = parseDocument(readTextFile(file, file), options);
  // The parser's own messages quote the line, which may hold a password.
  const invalid = (what: string) =>
    new SettingsError(
      `${file} is not valid YAML: ${what}. Indent with spaces (no tabs or no-break spaces), and put quotes around values that hold punctuation.`,
    );
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) throw invalid(`${problem.code.toLowerCase().replaceAll("_", " ")} in line ${problem.linePos?.[0].line}`);
  try {
    const root: unknown = document.toJS();
    return isObject(root) && isObject(root.clouds) ? root.clouds : {};
  } catch {
    throw invalid("an alias (a value that starts with *) has no anchor, or expands too far");
  }
}

export const expandHome = (path: string, env: Environment) => path.replace(/^~(?=[/\\])/, () => env.HOME || homedir());

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

/** Messages call the file `label`, since a mistaken path may really be a key. */
export function readTextFile(path: string, label: string): string {
  const text = decodeText(readBytes(path, label));
  // A password with a lost character would only be refused by the server, which does not say why.
  if (isGarbled(text)) throw new SettingsError(`Cannot read ${label}: it is not UTF-8 text. Save it as UTF-8.`);
  return text;
}

function readBytes(path: string, label: string): Buffer {
  try {
    if (statSync(path).size <= FILE_BYTES) return readFileSync(path);
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new SettingsError(`Cannot read ${label}: ${REASONS[code] ?? code}.`);
  }
  throw new SettingsError(`Cannot read ${label}: it is over the limit of ${FILE_BYTES / MIB} MiB.`);
}
