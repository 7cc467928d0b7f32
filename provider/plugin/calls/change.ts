import { formatPath } from "../../../lib/problem";
import { decodeObject, encodeObject, type DynamicTypes } from "../codec";
import { checkAgainstPlan, configAsPlanned, planChange } from "../plan";
import { eachAttribute } from "../rules";
import { storable } from "../state";
import type { Fields } from "../values";
import { recheckConfig, validateConfig, wirePath, type Calls, type Session } from "./session";
import { encodeIdentity, openPrivate } from "./stored";

/** From a resource's configuration to its new state: validate, plan and apply. */
export function changeCalls(session: Session) {
  const { resources } = session.provider;
  return {
    validateResourceConfig: (request) =>
      session.answer(resources, request.typeName, (resource, context) => {
        const config = validateConfig(resource, request.config, context);
        if (request.clientCapabilities?.writeOnlyAttributesAllowed) return;
        eachAttribute(resource.schema, config.value, (attribute, _value, path) => {
          if (!attribute.writeOnly) return;
          const detail = `${formatPath(path)} is write-only, which needs Terraform or OpenTofu 1.11 or later.`;
          context.diagnostics.error("This CLI cannot keep a value out of the state", detail, path);
        });
      }),

    planResourceChange: (request) =>
      session.answer(resources, request.typeName, async (resource, context) => {
        const { schema } = resource;
        const prior = decodeObject(schema, request.priorState);
        const privateState = openPrivate(request.priorPrivate);
        const args = () => ({ ...context, privateState, connection: session.connection });

        if (isNull(request.proposedNewState)) {
          if (prior.value) await resource.planDestroy?.({ ...args(), prior: prior.value });
          return { plannedState: encodeObject(schema, null), plannedPrivate: privateState.bytes() };
        }

        const config = recheckConfig(resource, request.config, context);
        if (context.diagnostics.failed) return undefined;
        const { planned, replace } = await planChange(
          schema,
          prior.value,
          config.value,
          resource.plan &&
            ((draft) => resource.plan?.({ ...args(), ...draft, prior: prior.value, config: config.value }) ?? {}),
        );
        return {
          // An equal value keeps its prior type, so that a map in the state and an object in the configuration agree.
          // Terraform allows that for anything but null.
          plannedState: encodeObject(schema, planned, withoutNulls(prior.types), config.types),
          requiresReplace: replace.flatMap((path) => wirePath(schema, path) ?? []),
          plannedPrivate: privateState.bytes(),
          plannedIdentity: encodeIdentity(resource, planned),
        };
      }),

    applyResourceChange: async (request) => ({
      // If even decoding fails, the object must not drop out of the state.
      newState: request.priorState,
      private: request.plannedPrivate,
      ...(await session.answer(resources, request.typeName, async (resource, context) => {
        const { schema } = resource;
        const prior = decodeObject(schema, request.priorState);
        const planned = decodeObject(schema, request.plannedState);
        const privateState = openPrivate(request.plannedPrivate);

        const encode = (state: Fields | null) => ({
          newState: encodeObject(schema, state && storable(schema, state), planned.types, prior.types),
          newIdentity: encodeIdentity(resource, state),
        });
        let saved = encode(prior.value);
        const checkpoint = (state: Fields | null) => void (saved = encode(state));
        const args = { ...context, privateState, checkpoint, connection: session.connection };

        await session.attempt(context, async () => {
          if (!planned.value) {
            if (prior.value) await resource.delete({ ...args, prior: prior.value });
            if (!context.diagnostics.failed) checkpoint(null);
            return;
          }
          const written = recheckConfig(resource, request.config, context).value;
          if (context.diagnostics.failed) return;
          // The handler gets a copy, so that the check below holds even if it edits its argument.
          const copy = decodeObject(schema, request.plannedState).value as Fields;
          const change = { ...args, config: configAsPlanned(schema, copy, written), planned: copy };
          const result = await (prior.value
            ? resource.update({ ...change, prior: prior.value })
            : resource.create(change));
          checkpoint(result);
          if (!context.diagnostics.failed) checkAgainstPlan(schema, planned.value, result, context.diagnostics);
        });
        return { ...saved, private: privateState.bytes() };
      })),
    }),
  } satisfies Partial<Calls>;
}

/** Looks without decoding: nothing else of the proposal is needed. */
function isNull(wire: { msgpack: Uint8Array; json: Uint8Array } | undefined): boolean {
  return wire?.msgpack.length ? wire.msgpack[0] === 0xc0 : decodeObject({}, wire).value === null;
}

function withoutNulls(types: DynamicTypes): DynamicTypes {
  return new Map([...types].filter(([, { value }]) => value !== null));
}
