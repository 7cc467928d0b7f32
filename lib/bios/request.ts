import * as z from "zod";
import { expecting, fields, fromJsonText, parseInput } from "../input";
import { show, throwIfInvalid } from "../problem";

export type BiosValue = string | number | boolean;

const BIOS_TYPES = ["string", "integer", "boolean"] as const;

/** The BIOS that a node should have. Whatever is left out stays as it is. */
export interface BiosRequest {
  /** Settings under the vendor's names. */
  settings?: Readonly<Record<string, BiosValue>> | undefined;
  /** `string`, `integer` or `boolean` for some of `settings`. Where the node lists no type, it is otherwise guessed. */
  types?: Readonly<Record<string, string>> | undefined;
  virtualization?: boolean | undefined;
  smt?: boolean | undefined;
  sriov?: boolean | undefined;
}

const flag = z.boolean(expecting("true or false")).optional();
// The message does not quote the value, which may be a password.
const value = z.union([z.string(), z.number(), z.boolean()], "A setting's value is text, a number or a boolean.");
const unnamed = "A setting has no name. Use a name from the node's list of BIOS settings.";

const requestSchema = fields({
  settings: z.record(z.string(), value.nullish(), "Settings are a map from names to values.").optional(),
  types: z
    .record(z.string(), z.enum(BIOS_TYPES, expecting(BIOS_TYPES.join(", "))), "Types are a map by name.")
    .optional(),
  virtualization: flag,
  smt: flag,
  sriov: flag,
});

/** The request without its nulls. Throws on the faults that show without a node. */
export function parseBios(request: BiosRequest | undefined): BiosRequest {
  const { settings = {}, ...rest } = parseInput(requestSchema, request ?? {});
  const given = Object.entries(settings).filter((entry): entry is [string, BiosValue] => (entry[1] ?? null) !== null);
  throwIfInvalid(
    given.filter(([name]) => !name.trim()).map(([name]) => ({ path: ["settings", name], message: unnamed })),
  );
  const unused = Object.keys(rest.types ?? {}).filter((name) => !Object.hasOwn(settings, name));
  throwIfInvalid(
    unused.map((name) => ({ path: ["types", name], message: `${show(name)} is not in settings. Spell it as there.` })),
  );
  return { ...rest, ...(request?.settings && { settings: Object.fromEntries(given) }) };
}

const listSchema = z.array(
  // An empty value is meant: it clears a text setting.
  z.object({ name: z.string(unnamed).trim().min(1, unnamed), value }, 'Write each setting as {"name":…,"value":…}.'),
);
const firmwareSchema = fields({
  virtualizationEnabled: flag,
  simultaneousMultithreadingEnabled: flag,
  sriovEnabled: flag,
});

/**
 * Reads the `firmware` section of a Metal3 host, or a list of names and values, as a value or JSON text.
 * `undefined`: nothing is asked for.
 */
export function fromMetal3(input: unknown): BiosRequest | undefined {
  const parsed = fromJsonText(input, '[{"name":"Sriov","value":"Enabled"}]') ?? {};
  if (Array.isArray(parsed)) {
    const list = parseInput(listSchema, parsed);
    const settings = Object.fromEntries(list.map(({ name, value }) => [name, value]));
    throwIfInvalid(
      list.flatMap(({ name, value }, i) =>
        settings[name] === value ? [] : { path: [i], message: `${show(name)} is given two values. Keep one.` },
      ),
    );
    return list.length ? { settings } : undefined;
  }
  const firmware = parseInput(firmwareSchema, parsed);
  const switches = Object.entries({
    virtualization: firmware.virtualizationEnabled,
    smt: firmware.simultaneousMultithreadingEnabled,
    sriov: firmware.sriovEnabled,
  }).filter(([, on]) => on !== undefined);
  return switches.length ? Object.fromEntries(switches) : undefined;
}
