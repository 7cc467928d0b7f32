import { withoutBlanks, type Json, type JsonObject, type Optional } from "../../../json";
import { IronicError } from "../errors/errors";

// An image, and the keys of `instance_info` that stand for it.

export interface Image extends Optional<{ checksum: string; format: string }> {
  url: string;
  /** False skips the look for the image and its checksum file that comes before a running system is erased. */
  verify?: boolean | null | undefined;
  /** Boots the image as an ISO, and writes nothing to the disks. */
  live_iso?: boolean | null | undefined;
}

const ALGORITHMS: Readonly<Record<number, string>> = { 32: "md5", 64: "sha256", 128: "sha512" };

export const algorithmOf = (digest: string) => ALGORITHMS[digest.length];

/** The digest, or the URL of the checksum file, that Ironic goes by. */
export function checksumIn(info: JsonObject): Json | undefined {
  return info.image_os_hash_value ?? info.image_checksum;
}

export function literalDigestIn(info: JsonObject): string | undefined {
  const checksum = checksumIn(info);
  return typeof checksum === "string" && /^[\da-f]+$/i.test(checksum) ? checksum.toLowerCase() : undefined;
}

/** The `instance_info` keys for a digest, bare or after "sha256:", or for the URL of a checksum file. */
export function checksumInfo(checksum: string): JsonObject {
  const text = checksum.trim();
  if (/^https?:\/\//i.test(text)) {
    const algorithm = /sha(256|512)[^/]*$/i.exec(text)?.[1];
    return {
      image_checksum: text,
      ...(algorithm && { image_os_hash_algo: `sha${algorithm}`, image_os_hash_value: text }),
    };
  }
  const [, named, digest = ""] = /^(?:(md5|sha256|sha512):)?([\da-f]+)$/.exec(text.toLowerCase()) ?? [];
  const algorithm = algorithmOf(digest);
  if (!algorithm || (named && named !== algorithm)) {
    throw new IronicError("A checksum is an MD5, SHA-256 or SHA-512 digest in hex, or the URL of a checksum file.");
  }
  // Older agents read `image_checksum` as MD5 unless the other two keys are there.
  const hash = algorithm !== "md5" && { image_os_hash_algo: algorithm, image_os_hash_value: digest };
  return { image_checksum: digest, ...hash };
}

export function imageInfo({ url, checksum, format, live_iso }: Image): JsonObject {
  if (live_iso) return { boot_iso: url, deploy_interface: "ramdisk" };
  return {
    ...withoutBlanks({ image_source: url, image_disk_format: format }),
    ...(checksum && checksumInfo(checksum)),
  };
}

/** Whether this `instance_info` makes the machine boot an image, where others write one to a disk. */
export function bootsLive(info: JsonObject): boolean {
  return info.deploy_interface === "ramdisk";
}

export function imageUrlIn(info: JsonObject): Json | undefined {
  return info.image_source ?? (bootsLive(info) ? info.boot_iso : undefined);
}

/** The keys that say where an image and its digest are. They change nothing about what is installed. */
const ADDRESS_KEYS = ["image_source", "image_checksum", "image_os_hash_algo", "image_os_hash_value"];

export function addressIn(info: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(info).filter(([key]) => ADDRESS_KEYS.includes(key)));
}

export function withoutAddress(info: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(info).filter(([key]) => !ADDRESS_KEYS.includes(key)));
}
