import * as z from "zod";
import { expecting } from "../../../input";
import { isBlank, isObject, matches, withoutBlanks, type Json, type JsonObject, type Optional } from "../../../json";
import { perInterface, recentText, replyText } from "../wire/values";

/** All that differs between the node fields that hold one value, and that one patch sets. */
export interface PlainField {
  /** The type in Ironic's replies. Those of an older API lack the field. */
  reply: z.ZodType;
  /** The check of what the library is given. */
  input: z.ZodType<Json>;
  /** The minor API version that brought the field, if that is later than the oldest that we speak. */
  since: number | null;
  /** Whether the request that creates the node may carry it. If not, the first patch does. */
  atCreation: boolean;
  /** When Ironic lets it change. `in maintenance` is not needed before the node is in use. */
  changes: "always" | "in maintenance" | "unless deployed" | "unless available";
  /** What is sent when the settings no longer name it. */
  release: "nothing" | "remove" | { value: Json };
  /** A value as Ironic stores it, and so as it reads back. */
  stored: (value: Json) => Json;
  /** Whether an import takes it over. */
  imported: boolean;
}

const USUAL = {
  since: null,
  atCreation: true,
  changes: "always",
  release: "remove",
  stored: (value: Json) => value,
  imported: true,
} as const;

const TEXT = { ...USUAL, reply: replyText, input: z.string(expecting("text")) };
const RECENT_TEXT = { ...TEXT, reply: recentText };
const FLAG = {
  ...USUAL,
  reply: z.boolean().nullish(),
  input: z.boolean(expecting("true or false")),
  release: { value: false },
};
const OBJECT = {
  ...USUAL,
  reply: z.custom<JsonObject>(isObject).nullish(),
  input: z.custom<JsonObject>(isObject, expecting("an object")),
  // Ironic shows an empty object for none, and refuses to be sent one.
  stored: (value: Json) => (isObject(value) && Object.keys(value).length === 0 ? null : value),
};
// An import names an interface only where it differs from what the BMC's address implies.
const INTERFACE = { ...RECENT_TEXT, changes: "in maintenance", imported: false } as const;

const lowerCase = (value: Json) => (typeof value === "string" ? value.toLowerCase() : value);

/** One row gives a field its type, input check, request, read and import. */
const TABLE = {
  name: { ...TEXT, release: "nothing" },
  driver: { ...TEXT, reply: z.string(), release: "nothing" },
  resource_class: { ...TEXT, changes: "unless deployed" },
  description: TEXT,
  // Without Keystone, Ironic 21.4 refuses an owner at creation.
  owner: { ...TEXT, atCreation: false },
  lessee: { ...RECENT_TEXT, since: 65 },
  conductor_group: { ...TEXT, stored: lowerCase },
  shard: { ...RECENT_TEXT, since: 82 },
  // Ironic answers 500 to removing it.
  automated_clean: { ...FLAG, reply: z.boolean().nullable(), release: { value: null } },
  retired: { ...FLAG, since: 61, changes: "unless available" },
  retired_reason: { ...RECENT_TEXT, since: 61, changes: "unless available" },
  network_data: { ...OBJECT, since: 66 },
  disable_power_off: { ...FLAG, since: 95 },
  ...perInterface(() => INTERFACE),
  firmware_interface: { ...INTERFACE, since: 86 },
} as const satisfies Record<string, PlainField>;

export type PlainName = keyof typeof TABLE;
/** The fields that the oldest API lacks. */
export type RecentName = { [Name in PlainName]: (typeof TABLE)[Name]["since"] extends null ? never : Name }[PlainName];
export type PlainReplies = { -readonly [Name in PlainName]: (typeof TABLE)[Name]["reply"] };
export type PlainValues = { -readonly [Name in PlainName]: z.output<(typeof TABLE)[Name]["input"]> };

export const PLAIN_FIELDS: Readonly<Record<PlainName, PlainField>> = TABLE;
export const PLAIN_NAMES = Object.keys(TABLE) as PlainName[];

/** Builds an object with one entry for each plain field. */
export function perPlainField<T>(value: (field: PlainField, name: PlainName) => T): Record<PlainName, T> {
  const entries = PLAIN_NAMES.map((name) => [name, value(PLAIN_FIELDS[name], name)]);
  return Object.fromEntries(entries) as Record<PlainName, T>;
}

/** The value that a field has once it is released. */
export function releasedValue({ release }: PlainField): Json {
  return typeof release === "object" ? release.value : null;
}

type SomePlainValues = Optional<PlainValues>;

/** The plain fields among other values. */
export function plainValues<T extends Record<PlainName, unknown>>(values: T): Pick<T, PlainName> {
  return perPlainField((_field, name) => values[name]);
}

/** `ours`, with the node's value in each field that it names and that differs. */
export function observedPlainValues<T extends SomePlainValues>(ours: T, node: SomePlainValues): Pick<T, PlainName> {
  const observed = perPlainField(({ stored }, name) => {
    const wanted = ours[name];
    const actual = node[name];
    return isBlank(wanted) || actual === undefined || matches(stored(wanted), actual) ? wanted : actual;
  });
  return observed as Pick<T, PlainName>;
}

/** The plain fields that an import takes over: those that somebody has set. */
export function importedPlainValues(node: SomePlainValues): SomePlainValues {
  const imported = perPlainField((field, name) => {
    const value = field.stored(node[name] ?? null);
    return field.imported && !matches(releasedValue(field), value) ? value : null;
  });
  return withoutBlanks(imported);
}
