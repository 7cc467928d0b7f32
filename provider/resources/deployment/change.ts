import {
  checksumIn,
  configDriveOf,
  fingerprint,
  installedFingerprint,
  instanceInfoOf,
  isHalfUndeployed,
  isOverwritten,
  literalDigestIn,
  nodeLabel,
  withoutAddress,
  type Digests,
} from "../../../lib/ironic/model";
import { isBlank, isObject, matches, pick, type Json, type JsonObject } from "../../../lib/json";
import { replaceUnknowns } from "../../common";
import { DiagnosticError, isKnown, unknown } from "../../plugin";
import { holdsNothing, type Installed } from "./installed";
import {
  deploymentOf,
  fingerprintOf,
  FIRST_BOOT_ARGUMENTS,
  IMAGE_ARGUMENTS,
  parseDeploySteps,
  SYSTEM_ARGUMENTS,
  userDataVersion,
  type System,
} from "./request";
import type { DeploymentDraftState, DeploymentState } from "./schema";

// What an edit does to a running system: the one place that reads `on_change`.

type Argument = keyof System;

export interface Change {
  install: "never" | "rebuild" | "reinstall";
  /** The arguments that call for an installation. With `never`, nothing allows one, and the change is an error. */
  causes: Argument[];
  /** The first-boot settings that are saved for the next installation. */
  pending: Argument[];
}

export interface Assumptions {
  /** The image has a new address, and the same digest. */
  sameImage?: boolean;
  /** A value that is not known yet turns out to differ. Otherwise it turns out to be what is installed. */
  atWorst?: boolean;
}

const NO_CHANGE: Change = { install: "never", causes: [], pending: [] };

export function changeOf(installed: Installed, planned: DeploymentDraftState, assumed: Assumptions = {}): Change {
  const { state, memory, node } = installed;
  if (memory.imported) return NO_CHANGE;
  const among = (group: readonly Argument[], differing: Argument[]) =>
    group.filter((name) => (isKnown(planned[name]) ? differing.includes(name) : assumed.atWorst));
  const found = differences(installed, replaceUnknowns(planned, state));
  const image = assumed.sameImage ? [] : among(IMAGE_ARGUMENTS, found);
  // The old provider's state does not tell exactly what its systems were given.
  const firstBoot = state.operations === null ? [] : among(FIRST_BOOT_ARGUMENTS, found);
  const causes = [...image, ...firstBoot];

  const onChange = planned.on_change === unknown ? "reinstall" : planned.on_change;
  const installing: Change = { install: onChange === "reinstall" ? "reinstall" : "rebuild", causes, pending: [] };
  // Only a reinstall can begin on a node that is half undeployed.
  if (isHalfUndeployed(node)) return { ...installing, install: "reinstall" };
  if (isOverwritten(node)) return installing;
  if (causes.length === 0) return NO_CHANGE;
  if (holdsNothing(installed) || onChange === "rebuild" || onChange === "reinstall") return installing;
  if (image.length > 0) return takesNewImage(planned) ? installing : { ...NO_CHANGE, causes };
  return onChange ? { ...NO_CHANGE, pending: firstBoot } : { ...NO_CHANGE, causes };
}

/** A rollout exists to bring new images. */
export function takesNewImage({ on_change, rollout }: DeploymentDraftState): boolean {
  return Boolean(on_change) || Boolean(rollout);
}

export const isUnasked = ({ install, causes }: Change) => install === "never" && causes.length > 0;

const CHOICES = [
  'on_change = "rebuild_for_image"  a new image overwrites the root disk, and other changes wait for it',
  'on_change = "rebuild"            any change overwrites the root disk',
  'on_change = "reinstall"          any change cleans all disks, and installs again',
];

export function unaskedError(installed: Installed, causes: string[]): DiagnosticError {
  const detail = [
    `The change to ${causes.join(", ")} needs a new installation. Revert it, or say what may be erased:`,
    "",
    // Terraform does not wrap lines that begin with a space.
    ...CHOICES.map((line) => `  ${line}`),
  ];
  const summary = `This change would erase the system on node ${nodeLabel(installed.node)}`;
  return new DiagnosticError(summary, detail.join("\n"), causes.slice(0, 1));
}

/** The arguments that differ from those that were installed. Another spelling of the same system is no difference. */
export function differences(installed: Installed, planned: DeploymentState): Argument[] {
  const { state, node } = installed;
  if (fingerprintOf(state.id, planned) === installedFingerprint(node)) return [];
  const [before, stated] = [digestsAsInstalled(installed), digestsOf(state.id, state)];
  const wanted = digestsOf(state.id, planned);
  const differing = (group: readonly Argument[], essence: (system: System) => Json) => {
    const stateTells = group.every((name) => before[name] === stated[name]);
    if (stateTells && matches(essence(planned), essence(state))) return [];
    return group.filter((name) => before[name] !== wanted[name]);
  };
  return [...differing(IMAGE_ARGUMENTS, imageEssence), ...differing(FIRST_BOOT_ARGUMENTS, driveEssence)];
}

/** Whether only the image's address has changed, and a checksum file must tell whether the image has too. */
export function mayBeSameImage(installed: Installed, planned: DeploymentDraftState): boolean {
  const { state, memory } = installed;
  if (memory.imported || holdsNothing(installed) || !isKnown(pick(planned, IMAGE_ARGUMENTS))) return false;
  const known = replaceUnknowns(planned, state);
  const infos = [state, known].map(infoOf);
  if (!infos.every((info) => checksumIn(info)) || infos.every((info) => literalDigestIn(info))) return false;

  const isOfImage = (name: Argument) => IMAGE_ARGUMENTS.some((each) => each === name);
  const [before, stated] = [digestsAsInstalled(installed), digestsOf(state.id, state)];
  const rest = (system: System) => [withoutAddress(infoOf(system)), stepsOf(system)];
  return (
    IMAGE_ARGUMENTS.every((name) => before[name] === stated[name]) &&
    differences(installed, known).some(isOfImage) &&
    matches(rest(known), rest(state))
  );
}

export function digestsAsInstalled({ state, memory }: Installed): Digests["arguments"] {
  return memory.installedAs?.arguments ?? digestsOf(state.id, state);
}

/** What counts as installed after an update that installs nothing: all that is written, but for what is pending. */
export function digestsAfterSaving(installed: Installed, planned: System, { pending }: Change): Digests["arguments"] {
  const isPending = ([name]: [string, string]) => pending.some((each) => each === name);
  const written = Object.entries(digestsOf(installed.state.id, planned)).filter((entry) => !isPending(entry));
  return Object.fromEntries([...written, ...Object.entries(digestsAsInstalled(installed)).filter(isPending)]);
}

/** A digest of each argument that is set. The node's UUID salts it, so that equal values cannot be recognised. */
export function digestsOf(node: string, system: System): Digests["arguments"] {
  const values = {
    ...pick(system, SYSTEM_ARGUMENTS),
    image: byDigest(instanceInfoOf({ image: system.image })),
    instance_info: byDigest(instanceInfoOf({ instance_info: system.instance_info })),
    deploy_steps: stepsOf(system),
  } as JsonObject;
  const entries = SYSTEM_ARGUMENTS.flatMap((name) => {
    const value = asWritten(values[name] ?? null);
    return value === null ? [] : [[name, fingerprint([node, name, value])] as const];
  });
  return Object.fromEntries(entries);
}

/** Without what is not set, so that a digest outlasts the new arguments that a block gains. */
function asWritten(value: Json): Json {
  if (Array.isArray(value)) return value.length > 0 ? value.map(asWritten) : null;
  if (!isObject(value)) return isBlank(value) ? null : value.toString();
  const entries = Object.entries(value).map(([key, item]) => [key, asWritten(item)] as const);
  const set = entries.filter(([, item]) => item !== null);
  return set.length > 0 ? Object.fromEntries(set) : null;
}

export const infoOf = ({ image, instance_info }: System) => instanceInfoOf({ image, instance_info });
const stepsOf = ({ deploy_steps }: System) => (parseDeploySteps(deploy_steps) ?? []) as unknown as Json;

/** An image is its digest, and not its address. */
function byDigest(info: JsonObject): JsonObject {
  const digest = literalDigestIn(info);
  return digest ? { ...withoutAddress(info), digest } : info;
}

const imageEssence = (system: System): Json => [byDigest(infoOf(system)), stepsOf(system)];

function driveEssence(system: System): Json {
  const drive = configDriveOf(deploymentOf(system));
  return { ...drive, user_data: userDataVersion(system) ?? drive?.user_data } as JsonObject;
}
