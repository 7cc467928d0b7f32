import * as z from "zod";
import { expecting, fields, parseInput } from "../input";
import { show, throwIfInvalid } from "../problem";
import type { Step } from "../step";

export interface FirmwareImage {
  /** `bios`, `bmc`, or `nic:` and Ironic's name for the card. */
  component: string;
  url: string;
  /** The image's. It is not written if that runs already, and the result is read back. */
  version?: string | null | undefined;
}

const component = expecting('"bios", "bmc", or "nic:" and the name of a network card');
// The message does not quote the URL, which may carry a signature.
const url = "This is not a URL. Give the image's full address, starting with its scheme, such as https://.";

const imagesSchema = z.array(
  fields({
    component: z
      .string(component)
      .trim()
      .regex(/^(bios|bmc|nic:.+)$/i, component)
      // An adapter's ID keeps its case.
      .transform((name) => name.replace(/^(bios$|bmc$|nic:)/i, (known) => known.toLowerCase())),
    url: z
      .string(url)
      .trim()
      .refine((text) => text.includes("://") && URL.canParse(text), url),
    version: z.string(expecting('text, such as "2.19.1"')).trim().optional(),
  }),
  "Firmware is a list of components and URLs.",
);

/** The images with each component in Ironic's spelling. Throws on a malformed list. */
export function firmwareImages(images: readonly FirmwareImage[] = []): FirmwareImage[] {
  const wanted = parseInput(imagesSchema, images);
  throwIfInvalid(
    wanted.flatMap(({ component }, i) =>
      wanted.findIndex((other) => other.component === component) === i
        ? []
        : { path: [i, "component"], message: `${show(component)} has two images. Keep one for each component.` },
    ),
  );
  return wanted;
}

export function firmwareSteps(images: readonly FirmwareImage[]): Step[] {
  const settings = images.map(({ component, url }) => ({ component, url }));
  return settings.length ? [{ interface: "firmware", step: "update", args: { settings } }] : [];
}

/** Vendors put more than the number in what they show, as in `A42 v2.80 (07/31/2023)`, so one word of it will do. */
export function isVersion(shown: string, version: string): boolean {
  const bare = (text: string) =>
    text
      .trim()
      .toLowerCase()
      .replace(/^v(?=\d)/, "");
  const numbers = shown.split(/\s+/).filter((word) => /\d[.-]/.test(word));
  return [shown, ...numbers].some((text) => bare(text) === bare(version));
}
