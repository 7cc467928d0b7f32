import type { Provider, ProviderFunction } from "./definitions";
import type { Resource } from "./resource";
import type { Attribute, Schema } from "./schema";
import { wireType, type WireType } from "./types";

interface Described {
  description?: string;
  description_kind: "markdown";
}

export interface AttributeJson extends Described {
  type: WireType;
  required?: true;
  optional?: true;
  computed?: true;
  sensitive?: true;
  write_only?: true;
}

export interface BlockJson extends Described {
  attributes?: Record<string, AttributeJson>;
  block_types?: Record<string, { nesting_mode: "list"; block: BlockJson; min_items?: 1; max_items?: 1 }>;
}

export interface SchemaJson {
  version: number;
  block: BlockJson;
}

/** Only what has a state can have computed attributes, which is how Terraform sees a default. */
type Storage = "stateful" | "stateless";

export const versionOf = (resource: Resource) => resource.version ?? 1;

/** One entry of `provider_schemas` in the output of `terraform providers schema -json`. */
export function providerSchemaJson(provider: Provider) {
  const { resources = [] } = provider;
  return {
    provider: schemaJson(provider, "stateless"),
    resource_schemas: byName(resources, (resource) => schemaJson(resource, "stateful", versionOf(resource))),
    data_source_schemas: byName(provider.dataSources, (source) => schemaJson(source, "stateful")),
    functions: byName(provider.functions, functionJson),
    resource_identity_schemas: byName(resources, ({ identity }) => {
      if (!identity) return undefined;
      const attribute = { type: "string" as const, description: identity, required_for_import: true };
      return { version: 0, attributes: { id: attribute } };
    }),
    list_resource_schemas: byName(resources, ({ list }) => list && schemaJson(list, "stateless")),
    action_schemas: byName(provider.actions, (action) => ({ block: schemaJson(action, "stateless").block })),
  };
}

function byName<D extends { name: string }, R>(all: readonly D[] | undefined, convert: (one: D) => R | undefined) {
  const result: Record<string, R> = {};
  for (const definition of all ?? []) {
    const converted = convert(definition);
    if (converted !== undefined) result[definition.name] = converted;
  }
  return result;
}

function schemaJson(owner: { description?: string; schema: Schema }, storage: Storage, version = 0): SchemaJson {
  return { version, block: blockJson(owner, storage) };
}

function blockJson(owner: { description?: string; schema: Schema }, storage: Storage): BlockJson {
  const json: BlockJson = described(owner);
  for (const [name, field] of Object.entries(owner.schema)) {
    if (field.kind === "attribute") (json.attributes ??= {})[name] = attributeJson(field, storage);
    else {
      (json.block_types ??= {})[name] = {
        nesting_mode: "list",
        block: blockJson(field, storage),
        ...(field.required && { min_items: 1 }),
        ...(field.kind === "block" && { max_items: 1 }),
      };
    }
  }
  return json;
}

function attributeJson(attribute: Attribute, storage: Storage): AttributeJson {
  const computed = attribute.computed || (attribute.default !== undefined && storage === "stateful");
  return {
    type: wireType(attribute.type),
    ...described(attribute),
    [attribute.presence]: true,
    ...(computed && { computed: true }),
    ...(attribute.sensitive && { sensitive: true }),
    ...(attribute.writeOnly && { write_only: true }),
  };
}

function described({ description }: { description?: string }): Described {
  return { ...(description && { description }), description_kind: "markdown" };
}

function functionJson({ summary, description, returns, parameters }: ProviderFunction) {
  return {
    summary,
    description,
    return_type: wireType(returns),
    parameters: parameters.map(({ name, description, type, nullable }) => ({
      name,
      description,
      type: wireType(type),
      ...(nullable && { is_nullable: true }),
    })),
  };
}
