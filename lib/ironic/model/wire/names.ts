import * as z from "zod";
import { show, throwInvalid } from "../../../problem";

// The names that Ironic accepts.

const UUID = /^(urn:)?(uuid:)?\{?(-*[\da-f]){32}\}?$/i;
const RESERVED = ["detail", "states", "maintenance", "management", "vendor_passthru", "validate"];

export const objectName = z
  .string()
  .regex(/^[\w.~-]{0,255}$/, 'Use at most 255 letters, digits, "-", ".", "_" and "~"')
  .refine((name) => !UUID.test(name), "Ironic would take this name for a UUID. Use another")
  .refine((name) => !/^\.\.?$|\.json$/.test(name), 'Ironic cannot look up a name that is only dots or ends in ".json"');

export const nodeName = objectName
  .min(1, "A node needs a name")
  .refine((name) => !RESERVED.includes(name), `Ironic reserves the names ${RESERVED.join(", ")}`);

export const traitName = z
  .string()
  .regex(/^[A-Z][A-Z\d_]{0,254}$/, 'A trait is a standard one, or "CUSTOM_" followed by capitals, digits and "_"');

/** Ironic keeps a VIF as it was written, so only one spelling can be compared with what a node has. */
export function checkVif(id: string): void {
  if (z.guid().safeParse(id).success && id === id.toLowerCase()) return;
  throwInvalid([], `${show(id)} is not the ID of a Neutron port. Use its UUID, in lower case.`);
}
