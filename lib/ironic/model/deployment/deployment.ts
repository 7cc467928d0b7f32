import { isBlank, type Json, type JsonObject, type Optional, withoutBlanks } from "../../../json";
import { type Network, networkData, staticAddresses } from "../../../network";
import { IronicError } from "../errors/error";
import type { HostNames } from "../records/drain";
import type { Rollout } from "../records/member";
import type { Ready } from "../records/probe";
import { parseCapabilities } from "../wire/capabilities";
import type { ConfigDrive, DeployStep } from "../wire/requests";
import { hostMetadata, parseHostname } from "./host-metadata";

export interface Image extends Optional<{ checksum: string; format: string }> {
  url: string;
  /** False skips the look for the image and its checksum file that comes before a running system is erased. */
  verify?: boolean | null | undefined;
  /** Boots the image as an ISO, and writes nothing to the disks. */
  live_iso?: boolean | null | undefined;
}

/** A system to install, under the names of `ironic_deployment`. */
export type Deployment = Optional<{
  name: string;
  image: Image;
  /** Wins over what `image` implies. */
  instance_info: JsonObject;
  hostname: string;
  /** OpenSSH public keys. An item may hold several, one on each line. */
  ssh_authorized_keys: readonly string[];
  /** Becomes the network data, so it excludes `network_data`. */
  network: Network;
  user_data: string;
  metadata: JsonObject;
  network_data: JsonObject;
  vendor_data: JsonObject;
  deploy_steps: readonly DeployStep[];
  /** All of the Neutron ports to attach. Left out, those on the node are left alone. */
  vifs: readonly string[];
  protected: boolean;
  ready: Ready;
  rollout: Rollout;
}>;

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

function imageInfo({ url, checksum, format, live_iso }: Image): JsonObject {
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

export function instanceInfoOf({ image, instance_info }: Deployment): JsonObject {
  const { capabilities, ...given } = withoutBlanks<Json>(instance_info ?? {});
  return {
    ...(image && imageInfo(image)),
    ...given,
    ...(!isBlank(capabilities) && { capabilities: parseCapabilities(capabilities) }),
  };
}

export function configDriveOf(system: Deployment): ConfigDrive | undefined {
  const { user_data, metadata, network, network_data, vendor_data } = system;
  const filled = (map: JsonObject | null | undefined) => (map && Object.keys(map).length > 0 ? map : undefined);
  const drive = {
    user_data: user_data || undefined,
    meta_data: filled({ ...metadata, ...hostMetadata(system) }),
    network_data: networkData(network) ?? filled(network_data),
    vendor_data: filled(vendor_data),
  };
  return Object.values(drive).some(Boolean) ? drive : undefined;
}

/** What a deployment's system is called. Its address is the first static one, or else that of its probe. */
export function hostNamesOf({
  hostname,
  network,
  ready,
}: Pick<Deployment, "hostname" | "network" | "ready">): HostNames {
  const probed = URL.parse(ready?.url || `tcp://${ready?.tcp ?? ""}`)?.hostname.replace(/^\[|\]$/g, "");
  const address = (network && staticAddresses(network)[0]) || probed;
  return withoutBlanks({ hostname: hostname && parseHostname(hostname), address });
}
