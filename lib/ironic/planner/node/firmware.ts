import { type FirmwareImage, firmwareImages, isVersion } from "../../../bios";
import { entry } from "../../../json";
import { show } from "../../../problem";
import {
  can,
  type Capability,
  failed,
  type Failure,
  fingerprint,
  firstReleaseThatCan,
  isIn,
  type Journal,
  refused,
  releaseOf,
} from "../../model";
import { served } from "../attempts";
import type { NodeGoal, Situation } from "../goal";
import { checked, type Read } from "./inspection";

// Which firmware images are to be written, and whether they then run.

/** The `field` of a refusal of what this release of Ironic cannot do. */
export const RELEASE = "release";

export function refusalOfRelease(
  { apiVersion }: NodeGoal,
  capability: Capability,
  otherwise: string,
): Failure | undefined {
  if (apiVersion === undefined || can(apiVersion, capability)) return undefined;
  const cause = `This one is of the release ${releaseOf(apiVersion)}, with API 1.${apiVersion}, and that needs ${firstReleaseThatCan(capability)}.`;
  return refused(
    `needs an Ironic that can ${capability}`,
    `${cause}\nThe machine was not touched. Upgrade Ironic, or ${otherwise}.`,
    RELEASE,
  );
}

export function imagesToWrite(situation: Situation<NodeGoal>, journal: Journal): FirmwareImage[] | Failure | Read {
  const { node, goal, attempts, firmware: listed } = situation;
  const wanted = checked("firmware", () => firmwareImages(goal.firmware));
  if (wanted.refusal) return wanted.refusal;
  // Ironic lists a node's firmware once it has verified the BMC.
  const needsList = wanted.value.some(({ component, version }) => version || isCard(component));
  if (needsList && !listed && !isIn(node, "enroll")) return { kind: "read", part: "firmware" };

  const isWritten = ({ component, url }: FirmwareImage) => entry(journal.firmware, component) === fingerprint(url);
  if (served(attempts, "firmware")) return failureToRun(situation, wanted.value) ?? [];
  // A plan goes by Ironic's list, so a BMC that disagrees with it must not add a reboot. The failure tells of that.
  const images = wanted.value.filter((image) => !(runs(situation, image) ?? isWritten(image)));
  const rest = wanted.value.filter((image) => !images.includes(image));
  return refusalOfImages(situation, images) ?? failureToRun(situation, rest) ?? images;
}

const isCard = (component: string) => component.startsWith("nic:");

/** What the BMC shows of a component, and what Ironic last read. */
function versionsOf({ hardware: reading, firmware }: Situation, component: string): string[] {
  const live = reading?.isLive ? reading.hardware.firmware : undefined;
  return [live ?? {}, firmware].flatMap((versions) => entry(versions, component) ?? []);
}

/** Undefined where the image names no version, or nothing tells the component's. */
function runs(situation: Situation, { component, version }: FirmwareImage): boolean | undefined {
  const shown = versionsOf(situation, component);
  return version && shown.length > 0 ? shown.some((each) => isVersion(each, version)) : undefined;
}

function failureToRun(situation: Situation<NodeGoal>, images: FirmwareImage[]): Failure | undefined {
  const faults = images.flatMap(({ component, version }) => {
    const [shown] = versionsOf(situation, component);
    return version && shown && !isVersion(shown, version)
      ? `${component}: wanted ${show(version)}, actual ${show(shown)}`
      : [];
  });
  const advice = served(situation.attempts, "firmware")
    ? "Ironic wrote the image. If it has the actual version, correct version. Otherwise look for a failed or pending job on the BMC."
    : "Ironic's own list still has the wanted one, so nothing was written. To write the image, apply once without version.";
  return faults.length > 0
    ? failed("does not run the firmware asked for", [...faults, advice].join("\n"), "firmware")
    : undefined;
}

function refusalOfImages(
  { node, goal, firmware = {} }: Situation<NodeGoal>,
  images: FirmwareImage[],
): Failure | undefined {
  if (images.length === 0) return undefined;
  const tooOld = refusalOfRelease(goal, "update firmware", "update it at the BMC");
  if (tooOld) return tooOld;
  if ((goal.settings?.firmware_interface ?? node.firmware_interface) === "no-firmware") {
    const advice = 'Set "firmware_interface" to one that its driver and this Ironic have, such as "redfish".';
    return refused("cannot update firmware, because its firmware interface is no-firmware", advice, "firmware");
  }
  const cards = images.map(({ component }) => component).filter(isCard);
  if (cards.length === 0) return undefined;
  // Some BMCs list no card at all while the machine is off, which rules none out.
  const listed = Object.keys(firmware).filter(isCard);
  const unknown = listed.length > 0 ? cards.find((card) => !listed.includes(card)) : undefined;
  const advice = `Its components are ${Object.keys(firmware).map(show).join(", ")}. Newer Ironic names a card by its serial number.`;
  return (
    refusalOfRelease(goal, "update the firmware of a network card", "update it at the BMC") ??
    (unknown ? refused(`has no component ${show(unknown)}`, advice, "firmware") : undefined)
  );
}

/** What a finished run could not read back. */
export function unconfirmedFirmware(situation: Situation<NodeGoal>): string[] {
  const unread = firmwareImages(situation.goal.firmware).filter(
    (image) => image.version && runs(situation, image) === undefined,
  );
  return unread.map(
    ({ component, version }) =>
      `Neither its BMC nor Ironic tells the version of ${component}, so ${version} was not confirmed.`,
  );
}
