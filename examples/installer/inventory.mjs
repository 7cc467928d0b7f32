import { readFileSync, statSync } from "node:fs";
import { TextDecoder } from "node:util";
import { parseDocument } from "yaml";
import * as z from "zod";

const LIMIT = 1024 * 1024;
const text = z.string().trim().min(1);

const host = z.strictObject({
  name: text.regex(/^[a-z\d]([a-z\d.-]*[a-z\d])?$/i, "Not a host name: use letters, digits, dots and hyphens"),
  mac: text
    .transform((mac) => mac.toLowerCase().replace(/[:.-]/g, ""))
    .refine((digits) => /^[\da-f]{12}$/.test(digits), "Not a MAC address, such as 52:54:00:00:00:01")
    .transform((digits) => digits.replace(/(..)(?=.)/g, "$1:")),
  bmc: z.strictObject({ address: text, username: text, password: z.string().min(1) }),
});

/** @typedef {z.infer<typeof host>} Host */
/** @param {(host: Host) => string} key */
const distinct = (key) => (/** @type {Host[]} */ hosts) => new Set(hosts.map(key)).size === hosts.length;

const inventory = z.strictObject({
  cluster: text,
  ironic_url: z.url({ protocol: /^https?$/ }),
  image: z.strictObject({ url: z.url(), checksum: text }),
  hosts: z
    .array(host)
    .min(1)
    .refine(
      distinct(({ name }) => name),
      "Two hosts have the same name",
    )
    .refine(
      distinct(({ mac }) => mac),
      "Two hosts have the same MAC address",
    )
    .refine(
      distinct(({ bmc }) => bmc.address),
      "Two hosts have the same BMC address",
    ),
});

/**
 * Reads and checks all of the inventory, before any host is touched.
 * @param {string} file
 */
export function readInventory(file) {
  if (statSync(file).size > LIMIT) throw new Error("It is larger than 1 MiB.");
  const source = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  // Every value stays text, so a password such as 0123 or a MAC of digits alone is read as it was typed.
  const document = parseDocument(source, { schema: "failsafe", merge: true });
  // The rest of the parser's message quotes the line, which may hold a password.
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) throw new Error(fault.message.split(":\n")[0]);
  const { data, error } = inventory.safeParse(document.toJS());
  if (error) throw new Error(`\n${z.prettifyError(error)}`);
  return data;
}
