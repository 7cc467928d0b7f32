import { orHidden, type ImageLook, type IronicClient } from "../api";
import { blocked, IronicError, refused, type Failure, type Node } from "../model";
import type { Check } from "../planner";
import { refusalOfCards } from "./deployment/cards";
import { tryBmc } from "./node/bmc-trial";
import type { Site } from "./site";

/** Carries out a check that the planner has asked for. Returns the refusal if it comes to one, or why it could not be made. */
export function makeCheck(
  { client, bmcs }: Site,
  node: Node,
  check: Check,
  signal: AbortSignal,
): Promise<Failure | string | undefined> {
  switch (check.kind) {
    case "check-image":
      return client.images.verify(check.instanceInfo, signal).then(refusalOfImage);
    case "check-firmware":
      return refusalOfFirmware(client, check.urls, signal);
    case "check-cards":
      return refusalOfCards(client, node, check.macs, signal);
    case "validate":
      return validate(client, node, signal);
    case "ask-bmc":
      return refusalIfSilent(client, node, signal);
    case "check-bmc":
      return bmcs.check(node, check, signal);
    case "try-bmc":
      return tryBmc(client, node, check, signal);
  }
}

export function refusalOfImage({ problem }: ImageLook): Failure | undefined {
  if (!problem) return undefined;
  const advice =
    'Publish it, or correct the URL or the checksum. If only Ironic sees the right server, set the image\'s "verify" to false.';
  return blocked("image", "cannot get its new image", `${problem}\n${advice}`, "image");
}

export async function refusalOfFirmware({ images }: IronicClient, urls: string[], signal: AbortSignal) {
  const looks = await Promise.all(urls.map((image_source) => images.look({ image_source }, signal)));
  const problems = looks.flatMap(({ problem }) => problem ?? []);
  const advice = [...problems, "The machine was not touched. Publish it, or correct the URL."].join("\n");
  return problems.length > 0 ? refused("cannot get its firmware", advice, "firmware") : undefined;
}

async function refusalIfSilent(client: IronicClient, node: Node, signal: AbortSignal): Promise<Failure | undefined> {
  try {
    return void (await client.nodes.askBmc(node.uuid, { signal }));
  } catch (error) {
    if (!(error instanceof IronicError)) throw error;
    const advice =
      "It was not touched, since it may be dead. Mend it, and try again. To give up on it, let its host fail over, " +
      'or apply on_destroy = "keep" before you destroy its deployment.';
    return refused("has a BMC that Ironic cannot reach", `${node.maintenance_reason ?? error.message}\n${advice}`);
  }
}

/** These two interfaces are the ones that Ironic itself validates when it is asked to deploy. */
async function validate(client: IronicClient, node: Node, signal: AbortSignal): Promise<Failure | undefined> {
  // A role may be allowed to deploy a node, and not to validate it.
  const results = await orHidden(client.nodes.validate(node.uuid, { signal }));
  // Autodetection will choose afresh for the new image, so the verdict of its last choice means nothing.
  const { original_deploy_interface, redacted } = node.driver_internal_info ?? {};
  const judges = original_deploy_interface || redacted ? ["power"] : ["power", "deploy"];
  const reasons = judges.flatMap((name) => (results?.[name]?.result === false ? [results[name].reason] : []));
  if (reasons.length === 0) return undefined;
  const advice = "Its system was not touched. Correct that, and try again.";
  return refused("would be refused its new deployment by Ironic", `${reasons.join("\n")}\n${advice}`);
}
