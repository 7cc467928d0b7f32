import * as z from "zod";
import { expecting, flag } from "../../../input";
import { isBlank, withoutBlanks, type Json, type JsonObject } from "../../../json";
import { networkProblems, plainNetworkData, type Network } from "../../../network";
import { throwIfInvalid } from "../../../problem";
import { isPlain, json, jsonMap, listOf, object, passing, step, text, wanting, type Shape } from "../checks";
import type { Rollout } from "../records/member";
import { checkProbeArguments, checkProbeCa, checkProbeUrl, parseHostPort, type Ready } from "../records/probe";
import { checkVif } from "../wire/names";
import type { ConfigDrive, DeployStep } from "../wire/requests";
import { parseCapabilities } from "../wire/values";
import { hostMetadata, parseHostname, parseSshKeys } from "./host-metadata";
import { checksumInfo, imageInfo, type Image } from "./image";

const aboveZero = expecting("a number of seconds above 0");
const fromOne = expecting("a whole number from 1");

const readyFields = object({
  tcp: text.pipe(passing(parseHostPort)).optional(),
  url: text.pipe(passing(checkProbeUrl)).optional(),
  ca_cert: text.pipe(passing(checkProbeCa)).optional(),
  insecure: flag.optional(),
  timeout_seconds: z.number(aboveZero).positive(aboveZero).optional(),
} satisfies Shape<Ready>);

export const ready = readyFields.pipe(passing<z.output<typeof readyFields>>(checkProbeArguments));

export const rollout = object({
  group: z.string(wanting("the group's name")),
  max_unavailable: z.int(fromOne).min(1, fromOne).optional(),
} satisfies Shape<Rollout>);

/** All that differs between the arguments of a deployment. */
export interface DeploymentField<Value> {
  /** What a change takes: a new `image` or a new `first boot`, as `on_change` allows, or `nothing` but an update. */
  needs: "image" | "first boot" | "nothing";
  /** The check of what the library is given. */
  input: z.ZodType;
  /** Its keys of `instance_info`. A later row wins. */
  info?(value: Value): JsonObject;
  /** Its part of the config drive. An earlier row wins. */
  drive?(value: Value): ConfigDrive;
}

function ofImage<Value>(input: z.ZodType, info: (value: Value) => JsonObject) {
  return { needs: "image" as const, input, info };
}

function ofFirstBoot<Value>(input: z.ZodType, drive: (value: Value) => ConfigDrive) {
  return { needs: "first boot" as const, input, drive };
}

/** For an argument that `deployGoal` hands to the planner by name. */
function ofGoal<Value, Needs extends "image" | "nothing" = "nothing">(input: z.ZodType, needs = "nothing" as Needs) {
  return { needs, input } as DeploymentField<Value> & { needs: Needs };
}

const image = object({
  url: z.string(wanting("the image's URL, as text")),
  checksum: text.pipe(passing(checksumInfo)).optional(),
  format: text.optional(),
  verify: flag.optional(),
  live_iso: flag.optional(),
} satisfies Shape<Image>);

// Ironic also takes a JSON document, such as an Ignition configuration.
const userData = z
  .custom<unknown>(
    (value) => typeof value === "string" || isPlain(value),
    wanting('text, as readFileSync(path, "utf8") gives it'),
  )
  .pipe(json);

const priority = expecting("a whole number from 0");
const deployStep = step({
  args: jsonMap,
  priority: z.int(priority).min(0, priority),
} satisfies Shape<Omit<DeployStep, "interface" | "step">>);

function givenInfo(info: JsonObject): JsonObject {
  const { capabilities, ...given } = withoutBlanks<Json>(info);
  return { ...given, ...(!isBlank(capabilities) && { capabilities: parseCapabilities(capabilities) }) };
}

/** One row gives an argument its type, its input check, its way to the machine, and what a change to it needs. */
export const DEPLOYMENT_FIELDS = {
  name: ofGoal<string>(text),
  image: ofImage(image, imageInfo),
  /** Wins over what `image` implies. */
  instance_info: ofImage(jsonMap, givenInfo),
  deploy_steps: ofGoal<readonly DeployStep[], "image">(listOf(deployStep), "image"),
  hostname: ofFirstBoot(text.pipe(passing(parseHostname)), (hostname: string) => ({
    meta_data: hostMetadata({ hostname }),
  })),
  /** OpenSSH public keys. An item may hold several, one on each line. */
  ssh_authorized_keys: ofFirstBoot(listOf(text.pipe(passing(parseSshKeys))), (keys: readonly string[]) => ({
    meta_data: hostMetadata({ ssh_authorized_keys: keys }),
  })),
  /** Becomes the network data, so it excludes `network_data`. */
  network: ofFirstBoot(
    jsonMap.pipe(passing<unknown>((network) => throwIfInvalid(networkProblems(network)))),
    (network: Network) => ({ network_data: plainNetworkData(network) }),
  ),
  user_data: ofFirstBoot(userData, (user_data: string) => ({ user_data })),
  metadata: ofFirstBoot(jsonMap, (meta_data: JsonObject) => ({ meta_data })),
  network_data: ofFirstBoot(jsonMap, (network_data: JsonObject) => ({ network_data })),
  vendor_data: ofFirstBoot(jsonMap, (vendor_data: JsonObject) => ({ vendor_data })),
  /** All of the Neutron ports to attach. Left out, those on the node are left alone. */
  vifs: ofGoal<readonly string[]>(listOf(text.pipe(passing(checkVif)))),
  protected: ofGoal<boolean>(flag),
  ready: ofGoal<Ready>(ready),
  rollout: ofGoal<Rollout>(rollout),
};
