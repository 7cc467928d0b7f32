import { toBytes } from "../codec";
import {
  type DeepPartial,
  type Schema_Block,
  Schema_NestedBlock_NestingMode,
  StringKind,
} from "../generated/tfplugin6";
import { type BlockJson, providerSchemaJson, type SchemaJson } from "../schema-json";
import { mapValues } from "../types";
import type { Calls, Session } from "./session";

const descriptionKind = StringKind.MARKDOWN;

/** The calls that ask what the provider offers. A CLI skips the fields that it does not know. */
export function describeCalls({ provider }: Session) {
  const functions = (json: ReturnType<typeof providerSchemaJson>) =>
    mapValues(json.functions, ({ summary, description, parameters, return_type }) => ({
      summary,
      description,
      descriptionKind,
      return: { type: toBytes(return_type) },
      parameters: parameters.map(({ name, description, type, is_nullable }) => ({
        name,
        description,
        descriptionKind,
        type: toBytes(type),
        allowNullValue: is_nullable,
      })),
    }));

  return {
    getProviderSchema() {
      const json = providerSchemaJson(provider);
      return {
        provider: schema(json.provider),
        resourceSchemas: mapValues(json.resource_schemas, schema),
        dataSourceSchemas: mapValues(json.data_source_schemas, schema),
        listResourceSchemas: mapValues(json.list_resource_schemas, schema),
        actionSchemas: mapValues(json.action_schemas, (action) => ({ schema: { block: block(action.block) } })),
        functions: functions(json),
        serverCapabilities: { planDestroy: true, getProviderSchemaOptional: true, moveResourceState: true },
      };
    },

    getFunctions: () => ({ functions: functions(providerSchemaJson(provider)) }),

    getResourceIdentitySchemas: () => ({
      identitySchemas: mapValues(providerSchemaJson(provider).resource_identity_schemas, ({ version, attributes }) => ({
        version: BigInt(version),
        identityAttributes: Object.entries(attributes).map(([name, { type, description }]) => ({
          name,
          description,
          type: toBytes(type),
          requiredForImport: true,
        })),
      })),
    }),
  } satisfies Partial<Calls>;
}

function schema(json: SchemaJson) {
  return { version: BigInt(json.version), block: block(json.block) };
}

function block(json: BlockJson): DeepPartial<Schema_Block> {
  return {
    description: json.description,
    descriptionKind,

    attributes: Object.entries(json.attributes ?? {}).map(([name, attribute]) => ({
      ...attribute,
      name,
      type: toBytes(attribute.type),
      descriptionKind,
      writeOnly: attribute.write_only,
    })),
    blockTypes: Object.entries(json.block_types ?? {}).map(([typeName, nested]) => ({
      typeName,
      block: block(nested.block),
      nesting: Schema_NestedBlock_NestingMode.LIST,
      minItems: BigInt(nested.min_items ?? 0),
      maxItems: BigInt(nested.max_items ?? 0),
    })),
  };
}
