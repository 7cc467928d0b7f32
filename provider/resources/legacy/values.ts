import { RECORD_KEY } from "../../../lib/ironic/model";
import { pick, type JsonObject } from "../../../lib/json";
import { asTextMap } from "../../common";
import {
  unknown,
  type ConfigOf,
  type Diagnostics,
  type Draft,
  type DraftOf,
  type DraftStateOf,
  type Schema,
} from "../../plugin";

export type TextMap = Record<string, string | null>;

/** `extra` without the key under which the provider keeps its own record. */
export function sendableExtra<T extends Draft<TextMap | null>>(extra: T): T {
  if (!extra || extra === unknown) return extra;
  return Object.fromEntries(Object.entries(extra).filter(([key]) => key !== RECORD_KEY)) as T;
}

/** The reverse, for what a refresh found: the key stays as it was written. */
export function observedExtra(ours: TextMap | null, found: JsonObject | null): TextMap | null {
  const kept = ours && Object.hasOwn(ours, RECORD_KEY) ? pick(ours, [RECORD_KEY]) : {};
  return found && { ...asTextMap(found), ...kept };
}

export function warnOfRecordKey(extra: Draft<TextMap | null>, diagnostics: Diagnostics): void {
  if (!extra || extra === unknown || !extra[RECORD_KEY]) return;
  diagnostics.warn(
    `extra.${RECORD_KEY} is not sent to Ironic`,
    "The provider keeps its own record under that key. If something reads your value from Ironic, use another key.",
    ["extra", RECORD_KEY],
  );
}

/** A translated plan, as the configuration that would have led to it. */
export function asConfig<S extends Schema>(schema: S, planned: DraftStateOf<S>): ConfigOf<S> & DraftOf<S> {
  const values = Object.entries(planned).map(([name, value]: [string, unknown]) => {
    const field = schema[name];
    return [name, field?.kind === "attribute" && field.presence === "computed" ? null : value];
  });
  return Object.fromEntries(values) as ConfigOf<S> & DraftOf<S>;
}
