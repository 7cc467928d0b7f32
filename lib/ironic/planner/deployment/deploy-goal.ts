import { randomUUID } from "node:crypto";
import { pick } from "../../../json";
import {
  configDriveOf,
  driveToSend,
  fingerprint,
  instanceInfoOf,
  memberOf,
  type ConfigDrive,
  type Deployment,
  type HostNames,
} from "../../model";
import type { DeployGoal } from "../goal";
import { checked } from "../node/inspection";
import type { Owner } from "./ownership";

const PASSED_ON = ["effects", "acceptInstalled", "rescue", "digests", "readdress"] as const;

export interface DeployGoalOptions extends Pick<DeployGoal, (typeof PASSED_ON)[number]> {
  install?: DeployGoal["install"];
  /** By default, that of a new deployment. */
  owner?: Owner | undefined;
  /** What was deployed last time, where the node carries no claim that tells. */
  previous?: Deployment | undefined;
  /** Puts back the record of a system that runs. Its fingerprint is as it was, where that is known. */
  restores?: { fingerprint?: string | undefined };
  /** What the system is called, if its deployment drains it. Null if only the previous one did. */
  drain?: HostNames | null | undefined;
  /** The system that runs has a config drive, whatever `previous` says. */
  hasDrive?: boolean;
  /** Stands for the user data when deciding whether a system is this one: for text that differs at each reading. */
  userDataVersion?: string | undefined;
}

export function deployGoal(node: string, deployment: Deployment, options: DeployGoalOptions): DeployGoal {
  const { install = "once", owner = { id: randomUUID() }, previous, userDataVersion, restores } = options;
  const instanceInfo = instanceInfoOf(deployment);

  const deploySteps = deployment.deploy_steps?.length ? deployment.deploy_steps : undefined;
  // A system that stays keeps the hints that found its disk.
  const root_device = install === "never" ? previous?.instance_info?.root_device : undefined;

  return {
    kind: "deploy",
    owner,
    install,
    ...pick(options, PASSED_ON),
    fingerprint: restores?.fingerprint ?? systemFingerprint(node, deployment, userDataVersion),
    instanceInfo: root_device ? { root_device, ...instanceInfo } : instanceInfo,
    restores: restores && true,
    verifyImage: deployment.image?.verify ?? true,
    previousKeys: previous && Object.keys(instanceInfoOf(previous)),
    ...(install !== "never" && firstBootOf(deployment, options)),
    deploySteps,
    ...settingsOf(deployment, options),
  };
}

/** What a claim knows a system by. The node's UUID salts it, so that equal user data cannot be recognised. */
export function systemFingerprint(node: string, system: Deployment, userDataVersion: string | undefined): string {
  const written = configDriveOf(system);
  const drive = { ...written, user_data: userDataVersion ?? written?.user_data };
  return fingerprint([node, instanceInfoOf(system), drive, system.deploy_steps?.length ? system.deploy_steps : null]);
}

function firstBootOf(system: Deployment, options: DeployGoalOptions): Pick<DeployGoal, "configDrive" | "refusal"> {
  const drive = checked("first-boot", () => driveToSend(system));
  if (drive.refusal) return { refusal: drive.refusal };
  return { configDrive: drive.value ?? (options.install === "rebuild" ? driveInPlaceOf(options) : undefined) };
}

/** What can change without an installation. One that only the previous deployment had is taken back. */
function settingsOf(deployment: Deployment, { previous, drain }: DeployGoalOptions) {
  const wasMember = drain === null || (previous && memberOf(previous));
  return {
    name: deployment.name || (previous?.name ? null : undefined),
    protected: deployment.protected ?? (previous?.protected ? false : undefined),
    vifs: deployment.vifs ?? (previous?.vifs ? [] : undefined),
    member: memberOf({ ...deployment, drain }) ?? (wasMember ? null : undefined),
  };
}

/** Without a new config drive, a rebuild would bring back the old one. */
function driveInPlaceOf({ previous, hasDrive }: DeployGoalOptions): ConfigDrive | undefined {
  return hasDrive || (previous && configDriveOf(previous)) ? { meta_data: {} } : undefined;
}
