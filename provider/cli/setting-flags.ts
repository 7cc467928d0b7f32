import { existsSync } from "node:fs";
import type { ParseArgsConfig } from "node:util";
import { type Attribute, checkRules, Diagnostics, type Fields, type Schema, withDefaults } from "../plugin";
import { type Settings, settingsSchema } from "../settings";
import { UsageError } from "./command";

// The provider block's arguments as flags. Secrets are left to the environment: anyone can list a command line.

const attributes = Object.entries(settingsSchema as Schema).filter(
  (pair): pair is [string, Attribute] => pair[1].kind === "attribute",
);
/** A secret that may be given as a file's path has a flag that takes only that. */
const pathOnly = ({ sensitive, description }: Attribute) => sensitive && description.includes("path of a file");
const open = attributes.filter(([, attribute]) => !attribute.sensitive || pathOnly(attribute));
const secret = attributes.filter((pair) => !open.includes(pair));
const flagOf = (name: string) => name.replaceAll("_", "-");

/** The flags of secrets are taken too, so that their refusal can say what to do instead. */
export const settingFlags: NonNullable<ParseArgsConfig["options"]> = Object.fromEntries(
  attributes.map(([name, { type }]) => [flagOf(name), { type: type.kind === "bool" ? "boolean" : "string" }]),
);

const described = (head: string, text: string) =>
  `  ${head}\n${text.replaceAll("`", "").replace(/(.{1,94})(?:\s+|$)/g, "      $1\n")}`;

export const settingsHelp = [
  "Connection options, which are the provider block's arguments:\n",
  ...open.map(([name, attribute]) =>
    pathOnly(attribute)
      ? described(`--${flagOf(name)} FILE`, attribute.description.replace("PEM text, or ", ""))
      : described(`--${flagOf(name)}${attribute.type.kind === "bool" ? "" : " VALUE"}`, attribute.description),
  ),
  "\nThese are secret, and have no option:\n",
  ...secret.map(([name, { description }]) => described(name, description)),
]
  .join("")
  .trimEnd();

export function settingsFrom(flags: Readonly<Record<string, unknown>>): Settings {
  for (const [name, { description }] of secret) {
    if (flags[flagOf(name)] === undefined) continue;
    throw new UsageError(`${name} is a secret, so it has no option. ${description.replaceAll("`", "")}`);
  }
  const given: Fields = {};
  for (const [name, attribute] of open) {
    const value = flags[flagOf(name)];
    if (pathOnly(attribute) && typeof value === "string" && !existsSync(value)) {
      throw new UsageError(`--${flagOf(name)} takes the path of a file, and there is no such file.`);
    }
    given[name] = attribute.type.kind === "number" && value !== undefined ? Number(value) : value;
  }
  const settings = withDefaults(settingsSchema, given);
  const diagnostics = new Diagnostics();
  checkRules(settingsSchema, settings, diagnostics);
  // The value is not repeated: a URL may hold a password.
  const faults = diagnostics.all.map(
    ({ path, detail = "" }) => `--${flagOf(String(path?.[0]))}: ${detail.replace(/ Got .*/s, "")}`,
  );
  if (faults.length > 0) throw new UsageError(faults.join("\n"));
  return settings as Settings;
}
