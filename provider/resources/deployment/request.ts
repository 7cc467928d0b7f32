import * as z from "zod";
import { expecting, fields, fromJsonText, parseInput } from "../../../lib/input";
import { fetchUserData } from "../../../lib/ironic/api";
import {
  argumentsNeeding,
  DEPLOYMENT_ARGUMENTS,
  IronicError,
  runningRescue,
  type Deployment,
  type DeployStep,
  type Node,
} from "../../../lib/ironic/model";
import { systemFingerprint, type Rescue } from "../../../lib/ironic/planner";
import { nestsDeeper, pick, VALUE_NESTING, withoutBlanks } from "../../../lib/json";
import type { Network } from "../../../lib/network";
import { jsonObject } from "../../common";
import { DiagnosticError } from "../../plugin";
import { memberArguments } from "./membership";
import type { DeploymentConfig, DeploymentState } from "./schema";

const EXAMPLE = '[{"interface":"deploy","step":"install_coreos","priority":80,"args":{}}]';

const stepsSchema = z.array(
  fields({
    interface: z.string(expecting('an interface, such as "deploy"')),
    step: z.string(expecting("the name of a step")),
    priority: z.coerce.number(expecting("a whole number from 0")).int().min(0),
    args: jsonObject
      .refine((args) => !nestsDeeper(args, VALUE_NESTING), `Nest at most ${VALUE_NESTING} levels deep.`)
      .default({}),
  }),
  `Write a list, such as ${EXAMPLE}.`,
);

export function parseDeploySteps(text: string | null): DeployStep[] {
  return parseInput(stepsSchema, fromJsonText(text, EXAMPLE) ?? []);
}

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
  return systemFingerprint(node, deploymentOf(system), userDataVersion(system));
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
