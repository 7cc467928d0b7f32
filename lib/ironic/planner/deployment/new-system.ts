import { containsMask, MASK, type Json, type JsonObject } from "../../../json";
import { cardsIn, withMtus } from "../../../network";
import { hostCards, UNKNOWN_HARDWARE } from "../../../redfish";
import {
  bootsLive,
  imageUrlIn,
  isDeployed,
  isRetired,
  recordedHardware,
  refused,
  type ConfigDrive,
  type Failure,
  type InterfaceField,
  type Node,
} from "../../model";
import type { Action } from "../action";
import { attempted } from "../attempts";
import type { NewSystem, Situation } from "../goal";
import { checkRootDisk } from "./root-disk";

// What is checked of a new system while the old one still runs.

const isHttp = (value: Json | undefined) => typeof value === "string" && /^https?:\/\//i.test(value);

/** Why the node could not be deployed with this `instance_info`, as far as its record tells. */
export function refusalToDeploy(node: Node, given: JsonObject, inherited: JsonObject): Failure | undefined {
  if (containsMask(imageUrlIn(given))) {
    const advice = `"${MASK}" is how Ironic hides a secret. Put the real value in its place.`;
    return refused("cannot be deployed from a URL that is partly hidden", advice, "image");
  }
  const info = { ...inherited, ...given };
  // An interface that is named in `instance_info` stands in for the node's own.
  const uses = (field: InterfaceField) => info[field] ?? node[field];
  const writesImage = uses("deploy_interface") === "direct" && uses("storage_interface") === "noop";
  // Only `autodetect` reads this key, and it then leaves the direct interface.
  if (!writesImage || info.ironic_ramdisk_deploy) return undefined;
  if (!info.image_source) return refused("needs an image", "Its deploy interface writes one. Give its URL.", "image");
  const hasHash = Boolean(info.image_os_hash_algo) && Boolean(info.image_os_hash_value);
  if (!isHttp(info.image_source) || hasHash || info.image_checksum) return undefined;
  const advice =
    "Its deploy interface takes no http image without one. Give the digest, or the URL of a checksum file.";
  return refused("needs a checksum for its image", advice, "image");
}

/** Why the node could not be deployed again once it has been undeployed. */
export function refusalToReuse(node: Node): Failure | undefined {
  if (!isRetired(node)) return undefined;
  const advice = 'Its system was not touched. Clear "retired" first, in a change of its own, or rebuild it in place.';
  return refused("is retired, so it could not be deployed again", advice);
}

/** Ironic remembers a whole-disk image until it undeploys the node, and would boot that disk in place of the ISO. */
export function refusalOfLiveIso(node: Node, { instanceInfo, previousKeys = [] }: NewSystem): Failure | undefined {
  if (!bootsLive(instanceInfo) || !instanceInfo.boot_iso) return undefined;
  // A plan and a lessee cannot see Ironic's note, so they go by what was installed.
  const wroteWholeDisk = isDeployed(node) && previousKeys.includes("image_source") && !previousKeys.includes("kernel");
  if (!(node.driver_internal_info?.is_whole_disk_image ?? wroteWholeDisk)) return undefined;
  const advice = 'Ironic boots the disk until it has undeployed the node. Use on_change = "reinstall".';
  return refused("cannot go straight from a disk image to a live ISO", advice, "image");
}

/** Ironic gives a live ISO its config drive as a virtual USB stick, and looks for a slot only when it boots the machine. */
export function refusalOfMedia(node: Node, { instanceInfo, configDrive }: NewSystem): Failure | undefined {
  const isLive = (instanceInfo.deploy_interface ?? node.deploy_interface) === "ramdisk";
  const media = isLive && configDrive ? recordedHardware(node)?.media : undefined;
  if (!media?.length || media.includes("USBStick") || !node.boot_interface?.includes("redfish-virtual-media"))
    return undefined;
  const advice = `Its virtual media take only ${media.join(", ")}. Put the settings into the ISO, and leave the user data, host name, keys, network and metadata out.`;
  return refused("has no virtual USB slot for the config drive of a live ISO", advice, "image");
}

/** All the cards of the system's network, unless the BMC has shown each of them. */
export function doubtfulCards(node: Node, { configDrive }: Pick<NewSystem, "configDrive">): string[] {
  const [needed, shown] = [cardsIn(configDrive?.network_data), hostCards(recordedHardware(node) ?? UNKNOWN_HARDWARE)];
  return needed.every((mac) => shown.includes(mac)) ? [] : needed;
}

/** Where Neutron has the node's network, newer Ironic puts its own in place of one that has a link without an MTU. */
export function driveFor(node: Node, { instanceInfo, configDrive }: NewSystem): ConfigDrive | undefined {
  const isNeutrons = ["flat", "neutron"].some(
    (name) => name === (instanceInfo.network_interface ?? node.network_interface),
  );
  return isNeutrons && configDrive?.network_data
    ? { ...configDrive, network_data: withMtus(configDrive.network_data) }
    : configDrive;
}

/** The next check of a system that is to be installed on the node, or its refusal. */
export function checkNewSystem(situation: Situation, system: NewSystem, inherited: JsonObject): Action | undefined {
  const { node, attempts } = situation;
  const { instanceInfo } = system;
  const looksForImage = system.verifyImage && isDeployed(node) && !attempted(attempts, "check-image");
  const cards = attempted(attempts, "check-cards") ? [] : doubtfulCards(node, system);
  return (
    system.refusal ??
    refusalToDeploy(node, instanceInfo, inherited) ??
    refusalOfMedia(node, system) ??
    checkRootDisk(situation, system, inherited) ??
    (cards.length > 0 ? { kind: "check-cards", macs: cards } : undefined) ??
    (looksForImage ? { kind: "check-image", instanceInfo } : undefined)
  );
}
