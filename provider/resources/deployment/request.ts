import { fetchUserData } from "../../../lib/ironic/api";
import {
  argumentsNeeding,
  type Deployment,
  DEPLOYMENT_ARGUMENTS,
  IronicError,
  type Node,
  runningRescue,
} from "../../../lib/ironic/model";
import { deployGoal, type Rescue } from "../../../lib/ironic/planner";
import { pick, withoutBlanks } from "../../../lib/json";
import type { Network } from "../../../lib/network";
import { DiagnosticError } from "../../plugin";
import { memberArguments } from "./membership";
import type { DeploymentConfig, DeploymentState } from "./schema";
import { parseDeploySteps } from "./steps";

export const IMAGE_ARGUMENTS = argumentsNeeding("image");

/** What goes on the config drive, which a system reads only when it first boots. */
export const FIRST_BOOT_ARGUMENTS = [
  ...argumentsNeeding("first boot"),
  "user_data_wo_version",
  "user_data_url",
] as const;

/** The arguments that make up the installed system. A change to one can only be made by installing again. */
export const SYSTEM_ARGUMENTS = [...IMAGE_ARGUMENTS, ...FIRST_BOOT_ARGUMENTS] as const;
export type System = Pick<DeploymentState, (typeof SYSTEM_ARGUMENTS)[number]>;

export function deploymentOf(values: System & Partial<DeploymentState>): Deployment {
  return {
    ...pick(values, DEPLOYMENT_ARGUMENTS),
    // Validation has held the modes and policies to the library's words.
    network: values.network as Network | null,
    deploy_steps: parseDeploySteps(values.deploy_steps),
    ready: null,
    ...memberArguments(values),
  };
}

/** What identifies user data that the state does not hold. */
export function userDataVersion({ user_data_url, user_data_wo_version }: System): string | undefined {
  return user_data_url || user_data_wo_version?.toString();
}

/** What the claim of this system has, once it is on this node. */
export function fingerprintOf(node: string, system: DeploymentState): string {
  return deployGoal(node, deploymentOf(system), { userDataVersion: userDataVersion(system), effects: "unchecked" })
    .fingerprint;
}

export async function userDataOf(config: DeploymentConfig, signal: AbortSignal): Promise<string | null> {
  const { user_data_url: url, user_data_url_ca_cert: ca } = config;
  if (!url) return config.user_data || config.user_data_wo;
  const caCert = ca && !ca.includes("-----BEGIN") ? Buffer.from(ca, "base64").toString() : ca;
  const tls = { caCert: caCert || undefined, insecure: config.user_data_url_insecure ?? false };
  try {
    return await fetchUserData({ url, headers: withoutBlanks(config.user_data_url_headers ?? {}), tls }, signal);
  } catch (error) {
    if (!(error instanceof IronicError)) throw error;
    throw new DiagnosticError("Cannot fetch the user data", `${error.message}\nThe node was not touched.`, [
      "user_data_url",
    ]);
  }
}

// The `rescue` block. The state has one for exactly as long as the machine runs a ramdisk that we booted.

export function rescueOf({ rescue }: DeploymentState, config: DeploymentConfig | undefined): Rescue | null {
  return rescue && { password: config?.rescue?.password_wo ?? "", revision: rescue.password_wo_version };
}

export function observedRescue(node: Node): DeploymentState["rescue"] {
  const running = runningRescue(node);
  return running ? { password_wo: null, password_wo_version: running.revision } : null;
}
