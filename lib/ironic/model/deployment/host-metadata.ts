import { isBlank, type JsonObject, type Optional } from "../../../json";
import { parseDomain } from "../../../network";
import { show } from "../../../problem";
import { IronicError } from "../errors/errors";

/** The key of `meta_data.json` that cloud-init and Afterburn read each of these from. */
export const METADATA_KEYS = { hostname: "hostname", ssh_authorized_keys: "public_keys" } as const;

type Host = Optional<{ hostname: string; ssh_authorized_keys: readonly string[] }>;

/** The metadata for a host's name and keys. The order of the keys, and any repeats, make no difference. */
export function hostMetadata({ hostname, ssh_authorized_keys }: Host): JsonObject {
  const keys = [...new Set(ssh_authorized_keys?.flatMap(parseSshKeys))].sort();
  // Afterburn takes only a map, with one key in each value.
  const named = Object.fromEntries(keys.map((key, index) => [`key-${index}`, key]));
  return {
    ...(!isBlank(hostname) && { [METADATA_KEYS.hostname]: parseHostname(hostname) }),
    ...(keys.length > 0 && { [METADATA_KEYS.ssh_authorized_keys]: named }),
  };
}

/** A host name in lower case, without a final dot. */
export function parseHostname(text: string): string {
  const name = parseDomain(text.trim());
  if (name) return name;
  throw new IronicError(
    `${show(text.slice(0, 80))} is not a host name. Use letters, digits and inner hyphens, at most 63 between dots.`,
  );
}

/** The public keys in the text of a `.pub` or `authorized_keys` file. No error quotes it, since it may be a secret. */
export function parseSshKeys(text: string): string[] {
  if (/PRIVATE KEY-|PuTTY-User-Key-File/.test(text)) {
    throw new IronicError("This is a private key. Use the public one, from the file that ends in .pub.");
  }
  // Trimming also removes a byte order mark.
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const keys = lines.flatMap((line, index) => (line === "" || line.startsWith("#") ? [] : [parseSshKey(line, index)]));
  if (keys.length === 0) throw new IronicError("This holds no key. Use the text of a .pub file, or leave it out.");
  return keys;
}

const KEY_LINE = /^(?:(.*?)\s+)??((?:ssh|ecdsa|sk)-[\w@.-]+)\s+(AAAA[A-Za-z\d+/]+={0,2})(?:\s+(.*))?$/;

function parseSshKey(line: string, index: number): string {
  const [, options, type, data, comment] = KEY_LINE.exec(line) ?? [];
  if (type && data && isWholeKey(type, Buffer.from(data, "base64"))) {
    return [options, type, data, comment].filter(Boolean).join(" ");
  }
  throw new IronicError(
    `Line ${index + 1} is not a whole OpenSSH public key. Use the text of a .pub file, such as "ssh-ed25519 AAAA...", ` +
      "and not its path.",
  );
}

/** A key is a row of fields, each after its length, and the first is its type. That shows one that was cut short. */
function isWholeKey(type: string, data: Buffer): boolean {
  if (data.toString("latin1", 4, 4 + type.length) !== type) return false;
  // A certificate also has fields without a length.
  if (type.includes("-cert-")) return true;
  let [end, fields] = [0, 0];
  for (; end + 4 <= data.length; fields++) end += 4 + data.readUInt32BE(end);
  return end === data.length && fields > 1;
}
