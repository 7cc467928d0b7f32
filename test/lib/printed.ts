import { inspect } from "node:util";

/** A value in each way that a program may print it, with every field and every cause. */
export function printed(value: unknown, depth = 3): string {
  const ways = [
    inspect(value, { depth: null, showHidden: true, maxStringLength: null, maxArrayLength: null }),
    String(value),
    JSON.stringify(value),
  ];
  const fields = typeof value === "object" && value && depth > 0 ? Object.getOwnPropertyNames(value) : [];
  return [...ways, ...fields.map((name) => printed(value[name], depth - 1))].join("\n");
}

/** The lines that show the marker as it is, or in base64 at any alignment. */
export function leaksIn(outputs: unknown[], marker: string): string[] {
  const forms = [marker, ...[0, 1, 2].map((start) => btoa(marker.slice(start)).slice(0, 8))];
  const lines = outputs.flatMap((output) => printed(output).split("\n"));
  return [...new Set(lines.filter((line) => forms.some((form) => line.includes(form))))];
}
