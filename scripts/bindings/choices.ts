import * as z from "zod";
import { camelCase } from "../../lib/text";
import type { Schema, Type } from "../../provider/plugin";

function choicesOf({ choices, rule }: Type): readonly string[] | undefined {
  // A rule lets "" pass only for the sake of HCL's string maps.
  return choices ?? (rule instanceof z.ZodEnum ? rule.options.map(String).filter(Boolean) : undefined);
}

/** Each text argument, at any depth, with its TypeScript type. */
function textArguments(schema: Schema): [name: string, type: string][] {
  return Object.entries(schema).flatMap(([name, field]) => {
    if (field.kind !== "attribute") return textArguments(field.schema);
    if (field.presence === "computed" || field.type.kind !== "string") return [];
    const union = choicesOf(field.type)
      ?.map((word) => `'${word}'`)
      .join(" | ");
    return [[camelCase(name), union ?? "string"]];
  });
}

/** Narrows the arguments that take one of a few words, in one file of the bindings. Terraform's schema cannot say so. */
export function withChoices(source: string, schema: Schema): string {
  const all = textArguments(schema);
  return all
    .filter(([, type]) => type !== "string")
    .reduce((text, [name, type]) => {
      if (all.some((other) => other[0] === name && other[1] !== type)) {
        throw new Error(`Two arguments are called ${name}, and take other words. The bindings cannot tell them apart.`);
      }
      const written = new RegExp(`(readonly ${name}\\??: |set ${name}\\(value: )string\\b`, "g");
      // What is read back is a token, and a getter would otherwise take its setter's type.
      const read = new RegExp(`(get ${name}\\(\\))(?= \\{\\s+return this\\.(_?))`, "g");
      const typed = (_: string, getter: string, isStored: string) => `${getter}: string${isStored && " | undefined"}`;
      return text.replace(written, `$1${type}`).replace(read, typed);
    }, source);
}
