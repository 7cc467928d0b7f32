import {
  checkRules,
  Diagnostics,
  type DraftOf,
  type Fields,
  isFields,
  mapAttributes,
  mapValues,
  type Problem,
  type Schema,
  unknown,
} from "../../plugin";
import { allocation } from "../../resources/allocation";
import { deployment } from "../../resources/deployment";
import { node } from "../../resources/node";
import { quiet } from "../ironic";
import { bodyOf, Expression, type HclBlock } from "./hcl";

export const RESOURCES = { node, allocation, deployment };
export type Kind = keyof typeof RESOURCES;

/** What an inventory or a server comes to. */
export interface Generated {
  /** The declarations of the variables that it uses. */
  variables: HclBlock[];
  /** The rest of the configuration, in pieces, so that a large one is never held whole. */
  text: Iterable<string>;
  /** What an apply would do. */
  summary: string[];
}

export const reference = (kind: Kind, label: string, attribute?: string) =>
  new Expression([RESOURCES[kind].name, label, attribute].filter(Boolean).join("."));

export function resourceBlock(kind: Kind, label: string, values: object): Required<Omit<HclBlock, "comment">> {
  const { name, schema } = RESOURCES[kind];
  return { head: ["resource", name, label], ...bodyOf(schema, values) };
}

/** The arguments as the provider will see them during `validate`. */
export function draftOf<S extends Schema>(schema: S, values: object): DraftOf<S> {
  const seen = (value: unknown): unknown => {
    if (value instanceof Expression) return unknown;
    if (Array.isArray(value)) return value.map(seen);
    return isFields(value) ? mapValues(value, seen) : (value ?? null);
  };
  return mapAttributes(schema, values as Fields, (field, value) =>
    field.presence === "computed" ? null : seen(value),
  ) as DraftOf<S>;
}

/** Runs the provider's own validation, so that nothing is printed that `validate` would refuse. */
export function problemsOf(kind: Kind, values: object): Record<"errors" | "warnings", Problem[]> {
  const resource = RESOURCES[kind];
  const config = draftOf(resource.schema, values);
  const diagnostics = new Diagnostics();
  checkRules(resource.schema, config, diagnostics);
  if (!diagnostics.failed) resource.validate?.({ config, diagnostics, log: quiet, signal: AbortSignal.any([]) });
  const all = (wanted: "error" | "warning") => diagnostics.all.filter(({ severity }) => severity === wanted);
  return { errors: all("error"), warnings: all("warning") };
}
