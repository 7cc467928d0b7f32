import { gunzipSync } from "node:zlib";
import { isObject, type JsonObject, parseJson } from "../../../json";
import type { SystemFile } from "../../../network";
import { throwInvalid } from "../../../problem";
import { isGarbled } from "../../../text";

// User data as a system reads it at its first boot. No message quotes it, since it holds secrets.

const PATH = ["user_data"];
const MOST_MIB = 16;
const BASE64 = /^[A-Za-z\d+/]+={0,2}$/;
/** Text may be encoded twice, as when a Kubernetes Secret holds what was packed. */
const MOST_LAYERS = 3;

/** The text without the encodings that no system takes off: base64, gzip inside that, a JSON string, a byte order mark. */
export function unpackedUserData(given: string, layers = MOST_LAYERS): string {
  const text = given.replace(/^\ufeff/, "");
  const inner = layers > 0 ? (fromBase64(text) ?? fromJsonString(text)) : undefined;
  return inner === undefined ? text : unpackedUserData(inner, layers - 1);
}

function fromBase64(text: string): string | undefined {
  const digits = text.replace(/[\r\n]/g, "").trim();
  if (!BASE64.test(digits) || digits.length % 4 !== 0) return undefined;
  const bytes = Buffer.from(digits, "base64");
  const isPacked = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const inner = (isPacked ? gunzipped(bytes) : bytes).toString();
  // A plain word can be base64 too, but seldom of a document.
  const isText = !isGarbled(inner) && !/[^\P{Cc}\s]/u.test(inner);
  if (isPacked && !isText)
    throwInvalid(PATH, "The user data is packed, and what it holds is not UTF-8 text. Give the text.");
  return isPacked || (isText && /^\s*[#{"]|\n|^H4sI/.test(inner)) ? inner : undefined;
}

function gunzipped(bytes: Buffer): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: MOST_MIB * 2 ** 20 });
  } catch {
    return throwInvalid(
      PATH,
      `The user data is gzip in base64, and is cut short or holds over ${MOST_MIB} MiB. Give the text.`,
    );
  }
}

function fromJsonString(text: string): string | undefined {
  const value = /^\s*"[#{]/.test(text) ? jsonIn(text) : undefined;
  return typeof value === "string" ? value : undefined;
}

function jsonIn(text: string) {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

export interface Ignition {
  config: JsonObject;
  /** The first number of its specification's version. */
  major: number;
}

/** Undefined for any other user data. Throws on what was meant for Ignition, and would stop the boot. */
export function ignitionIn(text: string): Ignition | undefined {
  if (/^variant: *["']?(fcos|flatcar|openshift|r4e|fiot|rhcos)\b/m.test(text) && !/^#(!|cloud-)/.test(text)) {
    throwInvalid(
      PATH,
      "The user data is a Butane config, which no system reads. Give the Ignition config that butane makes of it.",
    );
  }
  if (!/^\s*\{[^]*"ignition"\s*:/.test(text)) return undefined;
  const config = jsonIn(text);
  if (!isObject(config))
    throwInvalid(PATH, "The user data looks like an Ignition config, and is not valid JSON. Correct it.");
  if (!isObject(config.ignition)) return undefined;
  const { version } = config.ignition;
  if (typeof version === "string" && /^\d+\.\d+\.\d+/.test(version)) return { config, major: parseInt(version) };
  return throwInvalid(PATH, 'The Ignition config has no ignition.version, such as "3.4.0". Add it.');
}

const dataUrl = (text: string) => `data:;base64,${Buffer.from(text).toString("base64")}`;

/**
 * A config that adds files and keys, and has Ignition merge the user's own over that, byte for byte. So the user's wins,
 * and stays valid whatever its version, and whether it merges or replaces others.
 */
export function wrappedIgnition(text: string, { config }: Ignition, files: SystemFile[], keys: string[]): string {
  const storage = isObject(config.storage) ? config.storage : {};
  const theirs = [storage.files, storage.links]
    .flat()
    .filter(isObject)
    .map(({ path }) => path);
  const ours = files
    .filter(({ path }) => !theirs.includes(path))
    .map(({ path, mode, text }) => ({ path, mode, overwrite: true, contents: { source: dataUrl(text) } }));
  return JSON.stringify({
    ignition: { version: "3.0.0", config: { merge: [{ source: dataUrl(text) }] } },
    ...(ours.length > 0 && { storage: { files: ours } }),
    ...(keys.length > 0 && { passwd: { users: [{ name: "core", sshAuthorizedKeys: keys }] } }),
  });
}
