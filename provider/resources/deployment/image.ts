import { getOrMake } from "../../../lib/cache";
import type { ImageLook } from "../../../lib/ironic/api";
import { refusalOfImage } from "../../../lib/ironic/engine";
import {
  addressIn,
  fingerprint,
  imageUrlIn,
  instanceInfoOf,
  literalDigestIn,
  type Failure,
} from "../../../lib/ironic/model";
import type { JsonObject } from "../../../lib/json";
import type { Connection } from "../../connection";
import { perConnection } from "../../per-connection";
import { isKnown, type Connected } from "../../plugin";
import type { Installed } from "./installed";
import type { DeploymentDraftState } from "./schema";

// What a run learns from an image's own server.

type Args = Connected<Connection>;
type HasImage = Pick<DeploymentDraftState, "image" | "instance_info">;

/** Undefined while the plan does not know all of it. */
export function plannedInstanceInfo({ image, instance_info }: HasImage): JsonObject | undefined {
  return isKnown(image) && isKnown(instance_info) ? instanceInfoOf({ image, instance_info }) : undefined;
}

/** The part of it that names the image. An `image` block tells that, whatever else is open. */
export function plannedImage({ image, instance_info }: HasImage): JsonObject | undefined {
  return plannedInstanceInfo({ image, instance_info: image && !isKnown(instance_info) ? null : instance_info });
}

/** Many machines get one image, which is looked for once. */
const looks = perConnection(() => new Map<string, Promise<ImageLook>>());

async function lookAt({ connection, signal }: Args, system: HasImage, depth: "look" | "verify"): Promise<ImageLook> {
  const info = plannedImage(system);
  if (!info) return {};
  if (connection.pending || (isKnown(system.image) && system.image?.verify === false))
    return { digest: literalDigestIn(info) };
  const key = fingerprint([depth, imageUrlIn(info), addressIn(info)]);
  return getOrMake(looks(connection), key, () => connection.engine.client.images[depth](info, signal));
}

/** The refusal for an image that is not there now. `verify` also fetches it, and compares it with its checksum. */
export async function imageFault(args: Args, system: HasImage, depth: "look" | "verify"): Promise<Failure | undefined> {
  return refusalOfImage(await lookAt(args, system, depth));
}

/** The digest that the image is said to have now. */
export async function digestOfImage(args: Args, system: HasImage): Promise<string | undefined> {
  return literalDigestIn(plannedImage(system) ?? {}) ?? (await lookAt(args, system, "look")).digest;
}

/** Where none was recorded at the installation, the old checksum file is all that there is. */
export async function installedDigest(args: Args, { state, memory }: Installed): Promise<string | undefined> {
  return memory.installedAs?.image ?? digestOfImage(args, state);
}

/** Undefined where either digest cannot be had from here. */
export async function hasSameDigest(args: Args, installed: Installed, planned: HasImage): Promise<boolean | undefined> {
  const [before, after] = await Promise.all([installedDigest(args, installed), digestOfImage(args, planned)]);
  return before && after ? before === after : undefined;
}
