import { setMaxListeners } from "node:events";
import { decodeObject, type Decoded, type WireValue } from "../codec";
import type { Provider } from "../definitions";
import { DiagnosticError, Diagnostics, type Problem } from "../diagnostics";
import {
  Diagnostic_Severity,
  type AttributePath_Step as Step,
  type DeepPartial,
  type MessageFns,
  type ProviderDefinition,
} from "../generated/tfplugin6";
import type { Log } from "../log";
import type { Awaitable, Configurable, Context } from "../resource";
import { checkRules } from "../rules";
import type { Field, Schema } from "../schema";
import { withDefaults } from "../state";
import type { Type } from "../types";
import type { Fields, Path } from "../values";

type Methods = (typeof ProviderDefinition)["methods"];
type Handler<Method> = Method extends { requestType: MessageFns<infer Request>; responseType: MessageFns<infer Reply> }
  ? Method extends { responseStream: true }
    ? (request: Request, send: (event: DeepPartial<Reply>) => void) => Promise<void>
    : (request: Request) => Awaitable<DeepPartial<Reply>>
  : never;

/** The provider service, with no transport. */
export type Calls = { [Name in keyof Methods]: Handler<Methods[Name]> };

type Validated = Pick<Configurable, "schema" | "validate">;

/** What the calls of one launch share. */
export class Session {
  private readonly stopper = new AbortController();
  private configured?: { readonly connection: unknown };

  constructor(
    readonly provider: Provider,
    readonly log: Log,
  ) {
    // Every running call may wait on the signal.
    setMaxListeners(0, this.stopper.signal);
  }

  stop(): void {
    this.stopper.abort();
  }

  set connection(connection: unknown) {
    this.configured = { connection };
  }

  get connection(): unknown {
    if (!this.configured) throw new DiagnosticError("The provider is not configured");
    return this.configured.connection;
  }

  context(): Context {
    return { signal: this.stopper.signal, log: this.log, diagnostics: new Diagnostics() };
  }

  /** Runs `work`, and reports what it throws. */
  async attempt<R>(context: Context, work: () => Awaitable<R>): Promise<R | undefined> {
    try {
      return await work();
    } catch (error) {
      const { summary, detail, path } = this.describe(error);
      context.diagnostics.error(summary, detail, path);
      return undefined;
    }
  }

  /** Answers a call about the type called `name` with what `work` returns, plus the diagnostics. */
  async answer<D extends { name: string; schema: Schema }, R extends object = object>(
    definitions: readonly D[] | undefined,
    name: string,
    work: (definition: D, context: Context) => Awaitable<R | void>,
  ) {
    const context = this.context();
    const definition = definitions?.find((candidate) => candidate.name === name);
    const result = await this.attempt(context, () => {
      if (!definition) throw new DiagnosticError("Unsupported type", `This provider has nothing called "${name}".`);
      return work(definition, context);
    });
    const diagnostics = context.diagnostics.all.map(({ severity, summary, detail, path }) => ({
      severity: severity === "error" ? Diagnostic_Severity.ERROR : Diagnostic_Severity.WARNING,
      summary: this.redact(summary),
      detail: detail && this.redact(detail),
      attribute: path && definition && wirePath(definition.schema, path),
    }));
    return { ...(result as Partial<R>), diagnostics };
  }

  redact(text: string): string {
    return this.provider.redact?.(text) ?? text;
  }

  private describe(error: unknown): Problem {
    if (error instanceof DiagnosticError) return error;
    const { message = String(error), stack } = Object(error) as Partial<Error>;
    this.log.debug("A call failed", { error: stack ?? message });
    const described = this.provider.describeError?.(error);
    if (described) return described;
    return { summary: this.stopper.signal.aborted ? "Interrupted" : "Unexpected error", detail: message };
  }
}

/** Decodes a configuration, checks it, and fills in its defaults. */
export function validateConfig(owner: Validated, wire: WireValue | undefined, context: Context): Decoded<Fields> {
  const { value, types } = decodeObject(owner.schema, wire);
  const config = withDefaults(owner.schema, value ?? {});
  checkRules(owner.schema, config, context.diagnostics);
  if (!context.diagnostics.failed) owner.validate?.({ ...context, config });
  return { value: config, types };
}

/** The same at a later stage, when more is known. Warnings are dropped: the validate call has shown them. */
export function recheckConfig(owner: Validated, wire: WireValue | undefined, context: Context): Decoded<Fields> {
  const diagnostics = new Diagnostics();
  const config = validateConfig(owner, wire, { ...context, diagnostics });
  context.diagnostics.all.push(...diagnostics.all.filter(({ severity }) => severity === "error"));
  return config;
}

const attribute = (value: string): Step => ({ selector: { $case: "attributeName", value } });
const element = (key: string | number): Step => ({
  selector:
    typeof key === "number"
      ? { $case: "elementKeyInt", value: BigInt(key) }
      : { $case: "elementKeyString", value: key },
});

/** Goes as far along `path` as the schema allows. */
export function wirePath(schema: Schema, path: Path): { steps: Step[] } | undefined {
  const steps = inObject(schema, path);
  return steps.length > 0 ? { steps } : undefined;
}

function inObject(schema: Schema, [name, ...rest]: Path): Step[] {
  if (typeof name !== "string" || !Object.hasOwn(schema, name)) return [];
  return [attribute(name), ...inField(schema[name] as Field, rest)];
}

function inField(field: Field, path: Path): Step[] {
  if (field.kind === "attribute") return inValue(field.type, path);
  if (path.length === 0) return [];
  const [index, ...rest] = field.kind === "block" ? [0, ...path] : path;
  return typeof index === "number" ? [element(index), ...inObject(field.schema, rest)] : [];
}

function inValue(type: Type | undefined, [key, ...rest]: Path): Step[] {
  if (key === undefined) return [];
  switch (type?.kind) {
    case "list":
    case "map":
      return [element(key), ...inValue(type.element, rest)];
    case "object":
      return [attribute(String(key)), ...inValue(type.fields[key], rest)];
    case "dynamic":
      return [key, ...rest].map(element);
    default:
      // A set's items have no address.
      return [];
  }
}
