import * as z from "zod";
import { expecting, fields, parseInput } from "../input";
import { show, throwIfInvalid } from "../problem";
import type { Step } from "../step";

export interface FirmwareImage {
  /** `bios`, `bmc`, or `nic:` and the adapter's ID. */
  component: string;
  url: string;
}

const component = expecting('the name of a component, such as "bios", "bmc" or "nic:NIC.1"');
// The message does not quote the URL, which may carry a signature.
const url = "This is not a URL. Give the image's full address, starting with its scheme, such as https://.";

const imagesSchema = z.array(
  fields({
    component: z
      .string(component)
      .trim()
      .min(1, component)
      // An adapter's ID keeps its case.
      .transform((name) => name.replace(/^(bios$|bmc$|nic:)/i, (known) => known.toLowerCase())),
    url: z
      .string(url)
      .trim()
      .refine((text) => text.includes("://") && URL.canParse(text), url),
  }),
  "Firmware is a list of components and URLs.",
);

/** The step that writes the images which are not among those last applied. Throws on a malformed list. */
export function firmwareSteps(images: readonly FirmwareImage[] = [], applied: readonly FirmwareImage[] = []): Step[] {
  const wanted = parseInput(imagesSchema, images);
  throwIfInvalid(
    wanted.flatMap(({ component }, i) =>
      wanted.findIndex((other) => other.component === component) === i
        ? []
        : { path: [i, "component"], message: `${show(component)} has two images. Keep one for each component.` },
    ),
  );
  const written = new Map(parseInput(imagesSchema, applied).map((image) => [image.component, image.url]));
  const settings = wanted.filter((image) => written.get(image.component) !== image.url);
  return settings.length ? [{ interface: "firmware", step: "update", args: { settings } }] : [];
}
