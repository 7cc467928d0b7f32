import { parseJson, type JsonObject } from "../../../lib/json";
import { decodeObject, encodeObject, toText } from "../codec";
import { DiagnosticError } from "../diagnostics";
import type { RawState } from "../generated/tfplugin6";
import { versionOf } from "../schema-json";
import { storable } from "../state";
import { isFields } from "../values";
import type { Calls, Session } from "./session";
import { decodeIdentity, encodeIdentity, openPrivate } from "./stored";

/** The calls that make a state without changing the object: read, import, upgrade and move. */
export function observeCalls(session: Session) {
  const { resources } = session.provider;
  return {
    readResource: async (request) => ({
      newState: request.currentState,
      private: request.private,
      ...(await session.answer(resources, request.typeName, async (resource, context) => {
        const { schema } = resource;
        const { value: prior, types } = decodeObject(schema, request.currentState);
        const privateState = openPrivate(request.private);
        const state =
          prior && (await resource.read({ ...context, privateState, prior, connection: session.connection }));
        return {
          newState: encodeObject(schema, state && storable(schema, state), types),
          newIdentity: encodeIdentity(resource, state ?? prior),
          private: privateState.bytes(),
        };
      })),
    }),

    importResourceState: (request) =>
      session.answer(resources, request.typeName, async (resource, context) => {
        if (!resource.import) throw new DiagnosticError(`${resource.name} cannot be imported`);
        const id = decodeIdentity(request.identity?.identityData) ?? request.id;
        const privateState = openPrivate();
        const state = await resource.import({ ...context, privateState, id, connection: session.connection });
        const imported = {
          typeName: resource.name,
          state: encodeObject(resource.schema, storable(resource.schema, state)),
          identity: encodeIdentity(resource, state),
          private: privateState.bytes(),
        };
        return { importedResources: [imported] };
      }),

    upgradeResourceState: (request) =>
      session.answer(resources, request.typeName, async (resource, context) => {
        const { name, schema } = resource;
        const [version, current] = [Number(request.version), versionOf(resource)];
        if (version === current) {
          const { value, types } = decodeObject(schema, asWire(request.rawState));
          return {
            upgradedState: encodeObject(schema, value && storable(schema, resource.reopen?.(value) ?? value), types),
          };
        }
        const versions = `This ${name} is stored in format ${version}, and this provider uses format ${current}.`;
        if (version > current) {
          throw new DiagnosticError("The state is from a newer provider", `${versions} Upgrade the provider.`);
        }
        if (!resource.upgrade) {
          const fix = "Remove it from the state, and import it again.";
          throw new DiagnosticError("The state cannot be upgraded", `${versions} ${fix}`);
        }
        const state = await resource.upgrade({ ...context, version, state: asJson(request.rawState) });
        return { upgradedState: encodeObject(schema, storable(schema, state)) };
      }),

    // Identities have had one version only.
    upgradeResourceIdentity: (request) =>
      session.answer(resources, request.typeName, (resource) => {
        const id = decodeIdentity(asWire(request.rawState));
        return { upgradedIdentity: encodeIdentity(resource, { id }) };
      }),

    moveResourceState: (request) =>
      session.answer(resources, request.targetTypeName, async (resource, context) => {
        const { name, schema, moveFrom = {} } = resource;
        const move = new Map(Object.entries(moveFrom)).get(request.sourceTypeName);
        if (!move) {
          const sources = Object.keys(moveFrom).join(", ") || "no other type";
          const detail = `${name} can be moved from ${sources}. Use a removed block and an import block instead.`;
          throw new DiagnosticError(`Cannot move ${request.sourceTypeName} to ${name}`, detail);
        }
        const privateState = openPrivate();
        const state = await move({
          ...context,
          privateState,
          state: asJson(request.sourceState),
          version: Number(request.sourceSchemaVersion),
        });
        return {
          targetState: encodeObject(schema, storable(schema, state)),
          targetIdentity: encodeIdentity(resource, state),
          targetPrivate: privateState.bytes(),
        };
      }),
  } satisfies Partial<Calls>;
}

function asWire(raw: RawState | undefined) {
  if (raw?.json.length) return { msgpack: new Uint8Array(), json: raw.json };
  throw new DiagnosticError("The state is too old", "It is in the format of Terraform 0.11. Import the object again.");
}

function asJson(raw: RawState | undefined): JsonObject {
  const state = parseJson(toText(asWire(raw).json));
  if (!isFields(state)) throw new DiagnosticError("The state is damaged", "A resource's attributes are not an object.");
  return state;
}
