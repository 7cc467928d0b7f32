import { containsMask, entry, hasMask, MASK, matches, widenMasks, type Json, type JsonObject } from "../../../json";
import { IronicError } from "../errors/errors";
import type { PatchOp } from "./requests";
import { isRedacted } from "./values";

export interface MapChange {
  /** The map as Ironic shows it. */
  actual: JsonObject;
  wanted: JsonObject;
  /** What we set last time. Its other keys are removed. */
  previous?: JsonObject;
  /** The paths written in this run. A secret cannot be read back, so it is written once. */
  written?: ReadonlySet<string>;
}

/** The maps in which Ironic masks whatever looks like a secret, even inside a text. */
const MASKED_FIELDS = ["driver_info", "instance_info"];

const PATCHABLE = /^[\w-]+$/;

/** The map with a mask for each of `keys`, when policy hides the whole of it. */
export function unredacted(actual: JsonObject, keys: readonly string[]): JsonObject {
  return isRedacted(actual) ? Object.fromEntries([...keys, "content"].map((key) => [key, MASK])) : actual;
}

/** The patch that gives one map field the wanted keys, and leaves everybody else's alone. */
export function mapOps(field: string, change: MapChange): PatchOp[] {
  const { wanted, previous = {}, written = new Set() } = change;
  const actual = unredacted(change.actual, Object.keys({ ...wanted, ...previous }));
  const done = (key: string) => written.has(`/${field}/${key}`) || written.has(`/${field}`);

  const changed = Object.entries(wanted).filter(([key, value]) => {
    if (hasMask(value)) return false;
    const shown = widenMasks(entry(actual, key), value);
    return !matches(value, shown) || (hasMask(shown) && !done(key) && !isKnown(value, entry(previous, key)));
  });
  const released = Object.keys(previous).filter((key) => !Object.hasOwn(wanted, key) && Object.hasOwn(actual, key));
  const removed = released.filter((key) => !done(key));

  if ([...changed.map(([key]) => key), ...removed].every((key) => PATCHABLE.test(key))) {
    return [
      ...changed.map(([key, value]): PatchOp => ({ op: "add", path: `/${field}/${key}`, value })),
      ...removed.map((key): PatchOp => ({ op: "remove", path: `/${field}/${key}` })),
    ];
  }

  // Ironic refuses paths with dots, spaces or slashes, so such keys travel inside the whole map.
  const kept = Object.entries(actual).filter(([key]) => !released.includes(key));
  const value = { ...Object.fromEntries(kept), ...wanted };
  const isHidden = (key: string) => (MASKED_FIELDS.includes(field) ? containsMask : hasMask)(value[key]);
  const hidden = Object.keys(value).filter(isHidden);
  if (hidden.length > 0) {
    throw new IronicError(
      `Keys with characters other than letters, digits, "_" and "-" can only be changed by rewriting all of ${field}, ` +
        `which would lose the hidden value of ${hidden.join(", ")}. Give that value too, or rename the key.`,
    );
  }
  return [{ op: "add", path: `/${field}`, value }];
}

function isKnown(value: Json, previous: Json | undefined): boolean {
  return !hasMask(previous) && matches(value, previous);
}

/** `wanted`, with Ironic's value in place of each one that differs, and without the keys that are gone. */
export function observedKeys(wanted: JsonObject, shown: JsonObject): JsonObject {
  const actual = unredacted(shown, Object.keys(wanted));
  return Object.fromEntries(
    Object.entries(wanted).flatMap(([key, value]) => {
      const found = entry(actual, key);
      if (matches(value, null) || matches(value, widenMasks(found, value))) return [[key, value]];
      return found === undefined ? [] : [[key, found]];
    }),
  );
}
