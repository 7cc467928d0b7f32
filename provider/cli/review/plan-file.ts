import * as z from "zod";
import type { InputFile } from "../../../lib/input-file";
import { jsonText } from "../../../lib/ironic/api";
import { isObject } from "../../../lib/json";
import { isFields, mapAttributes, mapValues, unknown, type Fields, type Schema } from "../../plugin";
import { CommandError } from "../command";

// The part of `show -json` that a review reads.

const values = z.record(z.string(), z.unknown());

const resource = z.object({
  address: z.string(),
  module_address: z.string().optional(),
  mode: z.string(),
  type: z.string(),
  name: z.string(),
  index: z.union([z.string(), z.number()]).optional(),
  change: z.object({
    actions: z.array(z.string()),
    before: values.nullish(),
    after: values.nullish(),
    after_unknown: z.unknown().optional(),
  }),
});
export type PlannedResource = z.infer<typeof resource>;

const invocation = z.object({
  address: z.string(),
  type: z.string(),
  config_values: values.nullish(),
  config_unknown: z.unknown().optional(),
});
export type PlannedInvocation = z.infer<typeof invocation>;

const configuredModule = z.object({
  resources: z.array(z.object({ address: z.string(), expressions: values.optional() })).optional(),
  get module_calls() {
    return z.record(z.string(), z.object({ module: configuredModule.optional() })).optional();
  },
});
export type ConfiguredModule = z.infer<typeof configuredModule>;

const plan = z.object({
  format_version: z.string(),
  planned_values: values,
  errored: z.boolean().optional(),
  resource_changes: z.array(resource).default([]),
  action_invocations: z.array(invocation).default([]),
  configuration: z.object({ root_module: configuredModule.optional() }).optional(),
});
export type SavedPlan = z.infer<typeof plan>;

const HOW = 'Save the plan with "plan -out=tfplan", and give review what "show -json tfplan" prints.';

export function parsePlan({ file, text }: InputFile): SavedPlan {
  const refusal = (cause: string) => new CommandError(`${file}: ${cause}\n${HOW}`);
  const json = jsonText.safeParse(text);
  if (!json.success) throw refusal(whyNotJson(text));
  const parsed = plan.safeParse(json.data);
  if (!parsed.success) {
    const isState = isObject(json.data) && ("values" in json.data || "lineage" in json.data);
    throw refusal(isState ? "This is a state, and not a plan." : "This JSON is not a plan.");
  }
  // A plan that is not whole, or that is misread, must never pass as one that erases nothing.
  if (parsed.data.errored) throw refusal("The plan failed, so it does not list every change.");
  if (!parsed.data.format_version.startsWith("1.")) {
    throw new CommandError(`${file}: The plan has format ${parsed.data.format_version}, and this release reads 1.x.`);
  }
  return parsed.data;
}

/** The parser's own message quotes the text, which may hold a password. */
function whyNotJson(text: string): string {
  const start = text.trimStart();
  if (start === "") return "It is empty. The command that should have written it may have failed.";
  if (start.startsWith("PK")) return "This is the saved plan itself.";
  if (start.startsWith('{"@level"')) return 'This is the log that "plan -json" prints.';
  return start.startsWith("{") ? "This JSON is cut short, or has other text after it." : "This is not JSON.";
}

/** A resource's or an action's values as the provider sees them. `unknowns` marks those that are not known yet. */
export function draftFrom(schema: Schema, known: Fields, unknowns?: unknown): Fields {
  return mapAttributes(schema, withUnknowns(known, unknowns) as Fields, (_attribute, value) => value ?? null);
}

function withUnknowns(value: unknown, marks: unknown): unknown {
  if (marks === true) return unknown;
  if (Array.isArray(marks) && Array.isArray(value)) return value.map((item, i) => withUnknowns(item, marks[i]));
  if (!isFields(marks) || !isFields(value)) return value;
  return mapValues({ ...marks, ...value }, (_item, key) => withUnknowns(value[key], marks[key]));
}

const expression = z.object({ references: z.array(z.string()) });

/** Follows the references of a configuration from one planned resource to another. */
export class References {
  /** The instances of each resource block, by their keys. */
  readonly #instances = new Map<string, Map<unknown, PlannedResource>>();

  constructor(
    resources: readonly PlannedResource[],
    private readonly root: ConfiguredModule | undefined,
  ) {
    for (const resource of resources) {
      const block = blockOf(resource.module_address, `${resource.type}.${resource.name}`);
      const instances = this.#instances.get(block) ?? new Map<unknown, PlannedResource>();
      this.#instances.set(block, instances.set(resource.index, resource));
    }
  }

  /**
   * The new resource that an argument takes its value from, if it refers to one block alone. A plan does not show
   * which instance an expression picks, so that is taken to be the one with the same key, or the only one.
   */
  sourceOf(resource: PlannedResource, argument: string): PlannedResource | undefined {
    const references = expression.safeParse(this.#expressionsOf(resource)?.[argument]).data?.references ?? [];
    const blocks = references
      .filter((reference) => !/^(each|count)\./.test(reference))
      .map((reference) => /^[\w-]+\.[\w-]+/.exec(reference)?.[0]);
    const [block, another] = new Set(blocks);
    if (!block || another) return undefined;

    const instances = this.#instances.get(blockOf(resource.module_address, block));
    const [only] = instances?.size === 1 ? instances.values() : [];
    const source = only ?? instances?.get(resource.index);
    return source?.change.actions.includes("create") ? source : undefined;
  }

  #expressionsOf({ module_address = "", type, name }: PlannedResource) {
    const calls = module_address.replace(/\[(?:"(?:[^"\\]|\\.)*"|\d+)\]/g, "").matchAll(/module\.([^.]+)/g);
    let module = this.root;
    for (const [, call = ""] of calls) module = module?.module_calls?.[call]?.module;
    return module?.resources?.find(({ address }) => address === `${type}.${name}`)?.expressions;
  }
}

const blockOf = (module: string | undefined, address: string) => `${module ?? ""} ${address}`;
