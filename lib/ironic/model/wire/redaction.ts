import { isObject } from "../../../json";

// Policy hides some of a node's fields from a lessee. Ironic then sends a note in their place, even if they are empty.

const NOTE = /^\*\* (Value )?Redacted/;

/** Whether this text, or this whole map, is Ironic's note in place of the real value. */
export function isRedacted(value: unknown): boolean {
  const text = isObject(value) ? value.content : value;
  return typeof text === "string" && NOTE.test(text);
}

/** The node's last error. Null when it has none, and when that is hidden. */
export function visibleError({ last_error }: { last_error: string | null }): string | null {
  return isRedacted(last_error) ? null : last_error;
}
