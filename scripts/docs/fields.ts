import type { Attribute, Block, Field, Schema } from "../../provider/plugin/schema";
import type { Type } from "../../provider/plugin/types";

export function typeName(type: Type): string {
  switch (type.kind) {
    case "list":
    case "set":
    case "map":
      return `${type.kind} of ${typeName(type.element)}`;
    case "object":
      return `object with ${Object.keys(type.fields)
        .map((name) => `\`${name}\``)
        .join(", ")}`;
    case "dynamic":
      return "object";
    default:
      return type.kind;
  }
}

const GROUPS = { required: "Required", optional: "Optional", computed: "Read-only" };

const groupOf = (field: Field) =>
  field.kind === "attribute" ? field.presence : field.required ? "required" : "optional";

/** The fields as Markdown lists, followed by a section for each block. */
export function schemaSections(schema: Schema, parents: string[] = []): string[] {
  const fields = Object.entries(schema);
  const lists = Object.entries(GROUPS).flatMap(([group, title]) => {
    const items = fields
      .filter(([, field]) => groupOf(field) === group)
      .map(([name, field]) => item(name, field, parents));
    return items.length > 0 ? [parents.length > 0 ? `${title}:` : `### ${title}`, items.join("\n")] : [];
  });
  const nested = fields.flatMap(([name, field]) => {
    const path = [...parents, name];
    return field.kind === "attribute" ? [] : [`### Block \`${path.join(".")}\``, ...schemaSections(field.schema, path)];
  });
  return [...lists, ...nested];
}

function item(name: string, field: Field, parents: string[]): string {
  const notes = [
    field.description,
    field.kind === "attribute" && field.default !== undefined && `Defaults to \`${JSON.stringify(field.default)}\`.`,
    field.kind === "attribute" && field.replaces && "A change replaces the resource.",
  ];
  const kind = field.kind === "attribute" ? attributeKind(field) : blockKind(field, [...parents, name]);
  return `- \`${name}\` (${kind}) ${notes.filter(Boolean).join(" ")}`;
}

function attributeKind({ type, sensitive, writeOnly }: Attribute): string {
  return [typeName(type), sensitive && "sensitive", writeOnly && "write-only"].filter(Boolean).join(", ");
}

function blockKind({ kind }: Block, path: string[]): string {
  return `[block](#block-${path.join("")})${kind === "blocks" ? ", repeatable" : ""}`;
}
