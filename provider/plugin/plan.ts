import { formatPath } from "../../lib/problem";
import type { Diagnostics } from "./diagnostics";
import type { Schema } from "./schema";
import { differences, mapAttributes, sameValue } from "./state";
import { isKnown, unknown, type Fields, type Path } from "./values";

type Refine = (args: { planned: Fields; changed: boolean; replace: Path[] }) => Promise<Fields> | Fields;

/** The default plan, then the resource's own refinement, then volatile values. `config` has its defaults. */
export async function planChange(schema: Schema, prior: Fields | null, config: Fields, refine?: Refine) {
  let planned = defaultPlan(schema, prior, config);
  const changes = prior ? differences(schema, prior, planned) : [];
  const replace = changes.filter(({ field }) => field.kind === "attribute" && field.replaces).map(({ path }) => path);
  let changed = !prior || changes.length > 0;
  if (refine) {
    const refined = await refine({ planned, changed, replace });
    planned = mapAttributes(schema, refined, (attribute, value) => (attribute.writeOnly ? null : (value ?? null)));
    changed = !prior || differences(schema, prior, planned).length > 0;
  }
  return { planned: prior && changed ? unsettle(schema, prior, config, planned) : planned, replace };
}

function defaultPlan(schema: Schema, prior: Fields | null, config: Fields): Fields {
  return mapAttributes(
    schema,
    config,
    (attribute, value, before, name) => {
      if (attribute.writeOnly) return null;
      const old = before?.[name] ?? null;
      if (value === null) return attribute.computed ? (before ? old : unknown) : null;
      return old !== null && attribute.equivalent && isKnown(value) && attribute.equivalent(old, value) ? old : value;
    },
    prior,
  );
}

/** Turns volatile values unknown, unless the configuration or the resource has chosen them. */
function unsettle(schema: Schema, prior: Fields, config: Fields, planned: Fields): Fields {
  const untouched = Symbol();
  const marked = mapAttributes(
    schema,
    planned,
    (attribute, value, before, name) =>
      attribute.volatile && before && sameValue(attribute.type, before[name], value) ? untouched : value,
    prior,
  );
  return mapAttributes(
    schema,
    marked,
    (_attribute, value, configured, name) => (value === untouched ? (configured?.[name] ?? unknown) : value),
    config,
  );
}

/**
 * The configuration that the plan was made from. Terraform applies `ignore_changes` to the one that it gives a plan,
 * and not to the one that it gives an apply, so only write-only values may be taken from that.
 */
export function configAsPlanned(schema: Schema, planned: Fields, written: Fields): Fields {
  return mapAttributes(
    schema,
    planned,
    (attribute, value, beside, name) => {
      const configured = beside?.[name] ?? null;
      const leftToProvider = attribute.computed && configured === null;
      if (attribute.writeOnly || leftToProvider) return configured;
      const respelt = value !== null && configured !== null && attribute.equivalent?.(value, configured);
      return respelt ? configured : value;
    },
    written,
  );
}

/** Terraform would refuse the same answers, but only says that the provider is broken. */
export function checkAgainstPlan(schema: Schema, planned: Fields, result: Fields, diagnostics: Diagnostics): void {
  const report = (what: string, path: Path) =>
    diagnostics.error(
      "The result differs from the plan",
      `${what} The change was made and the state is saved. This is a bug in the provider; please report it.`,
      path,
    );
  for (const name of Object.keys(schema)) {
    if (!isKnown(result[name])) report(`${name} is still unknown after apply.`, [name]);
  }
  if (diagnostics.failed) return;
  for (const { path, field, before } of differences(schema, planned, result)) {
    if (field.kind === "attribute" && (field.writeOnly || !isKnown(before))) continue;
    report(`${formatPath(path)} does not have its planned value after apply.`, path);
  }
}
