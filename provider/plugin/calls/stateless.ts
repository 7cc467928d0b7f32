import { decodeValue, encodeObject, encodeValue } from "../codec";
import { DiagnosticError } from "../diagnostics";
import type { Context } from "../resource";
import { checkValue } from "../rules";
import { storable } from "../state";
import { wireType } from "../types";
import type { Fields } from "../values";
import { type Calls, recheckConfig, type Session, validateConfig } from "./session";
import { encodeIdentity } from "./stored";

/** The calls that keep nothing between runs: data sources, functions, actions and lists. */
export function statelessCalls(session: Session) {
  const { dataSources, functions, actions, resources = [] } = session.provider;
  const lists = resources.flatMap((resource) =>
    resource.list ? [{ ...resource.list, name: resource.name, resource }] : [],
  );
  const connected = (context: Context, config: Fields) => ({ ...context, config, connection: session.connection });

  return {
    validateDataResourceConfig: ({ typeName, config }) =>
      session.answer(dataSources, typeName, (source, context) => void validateConfig(source, config, context)),

    readDataSource: (request) =>
      session.answer(dataSources, request.typeName, async (source, context) => {
        const config = recheckConfig(source, request.config, context);
        if (context.diagnostics.failed) return undefined;
        const state = await source.read(connected(context, config.value));
        return { state: encodeObject(source.schema, storable(source.schema, state), config.types) };
      }),

    async callFunction(request) {
      const context = session.context();
      const definition = functions?.find(({ name }) => name === request.name);
      const result = await session.attempt(context, async () => {
        if (!definition) throw new DiagnosticError(`This provider has no function called "${request.name}"`);
        const args: Fields = {};
        definition.parameters.forEach(({ name, type }, i) => {
          args[name] = decodeValue(wireType(type), request.arguments[i]).value;
          checkValue(type, args[name], [name], context.diagnostics);
        });
        if (context.diagnostics.failed) return undefined;
        return encodeValue(wireType(definition.returns), await definition.call({ ...context, args }));
      });
      // The protocol has room for one error, and none for warnings.
      const error = context.diagnostics.all.find(({ severity }) => severity === "error");
      if (!error) return { result };
      const index = definition?.parameters.findIndex(({ name }) => name === error.path?.[0]) ?? -1;
      // The CLI adds the full stop.
      const text = session
        .redact(error.detail ? `${error.summary}: ${error.detail}` : error.summary)
        .replace(/\.$/, "");
      return { error: { text, functionArgument: index < 0 ? undefined : BigInt(index) } };
    },

    validateActionConfig: ({ typeName, config }) =>
      session.answer(actions, typeName, (action, context) => void validateConfig(action, config, context)),

    planAction: (request) =>
      session.answer(actions, request.typeName, async (action, context) => {
        const config = recheckConfig(action, request.config, context).value;
        if (!context.diagnostics.failed) await action.plan?.(connected(context, config));
      }),

    async invokeAction(request, send) {
      const completed = await session.answer(actions, request.typeName, async (action, context) => {
        const config = recheckConfig(action, request.config, context).value;
        const progress = (message: string) => send({ type: { $case: "progress", value: { message } } });
        if (!context.diagnostics.failed) await action.invoke({ ...connected(context, config), progress });
      });
      send({ type: { $case: "completed", value: completed } });
    },

    validateListResourceConfig: ({ typeName, config }) =>
      session.answer(lists, typeName, (list, context) => void validateConfig(list, config, context)),

    async listResource(request, send) {
      const { diagnostics } = await session.answer(lists, request.typeName, async (list, context) => {
        const { resource } = list;
        const config = recheckConfig(list, request.config, context).value;
        if (context.diagnostics.failed) return;
        const limit = Number(request.limit) || Infinity;
        let sent = 0;
        for await (const { displayName, state } of list.find({ ...connected(context, config), limit })) {
          const resourceObject = request.includeResourceObject
            ? encodeObject(resource.schema, storable(resource.schema, state))
            : undefined;
          send({ displayName, identity: encodeIdentity(resource, state), resourceObject });
          if (++sent >= limit) break;
        }
      });
      if (diagnostics.length > 0) send({ diagnostic: diagnostics });
    },
  } satisfies Partial<Calls>;
}
