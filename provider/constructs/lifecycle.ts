import { dependable, type TerraformResourceLifecycle } from "cdktf";
import { closest } from "fastest-levenshtein";
import { isFields, type Schema } from "../plugin";
import { allKeys, type Checks } from "./checks";
import type { HostMetaArguments } from "./host";

const KEYS = allKeys<TerraformResourceLifecycle>()(
  "createBeforeDestroy",
  "preventDestroy",
  "ignoreChanges",
  "replaceTriggeredBy",
  "precondition",
  "postcondition",
);

/** The argument that an entry of `ignoreChanges` is in: `image` for `image.url`, and `extra` for `extra["a"]`. */
const argumentOf = (entry: string) => entry.replace(/[.[].*/s, "");

/** Checks a construct's `lifecycle` and `protected`. `schemas` are those of the resources that the construct can make. */
export function checkLifecycle(
  checks: Checks,
  { lifecycle, protected: isProtected }: HostMetaArguments,
  schemas: Schema[],
): void {
  if (isProtected !== undefined && typeof isProtected !== "boolean") {
    checks.refuse(["protected"], "Terraform needs it before it plans, so use true or false, and no token.");
  }
  if (!lifecycle) return;
  if (!isFields(lifecycle)) return checks.refuse(["lifecycle"], "Use an object.");
  checks.keys(lifecycle, KEYS, ["lifecycle"]);
  if (lifecycle.createBeforeDestroy) {
    const why = "The old host holds the name that the new one needs.";
    checks.refuse(["lifecycle", "createBeforeDestroy"], `${why} Leave it out.`);
  }
  for (const key of ["replaceTriggeredBy", "precondition", "postcondition"] as const) {
    if (lifecycle[key] && !Array.isArray(lifecycle[key])) checks.refuse(["lifecycle", key], "Use an array.");
  }
  checkIgnored(checks, lifecycle.ignoreChanges ?? [], schemas);
}

/** No resource would get an entry that none of them knows, so Terraform could not object to it. */
function checkIgnored(checks: Checks, entries: unknown, schemas: Schema[]): void {
  const at = ["lifecycle", "ignoreChanges"];
  if (entries === "all") return;
  if (!Array.isArray(entries)) return checks.refuse(at, 'Use an array, or "all".');
  const known = schemas.flatMap((schema) => Object.keys(schema));
  for (const [index, entry] of entries.entries()) {
    const argument = argumentOf(String(entry));
    if (known.includes(argument)) continue;
    checks.refuse([...at, index], `There is no argument ${argument}. Did you mean ${closest(argument, known)}?`);
  }
}

/** One of a host's resources, which are made one after another. */
interface Part {
  schema: Schema;
  first: boolean;
  last: boolean;
}

/** What one of a host's resources gets of the host's `lifecycle` and `protected`. */
export function lifecycleOf(
  host: HostMetaArguments,
  { schema, first, last }: Part,
): TerraformResourceLifecycle | undefined {
  const lifecycle = host.protected === true ? { ...host.lifecycle, preventDestroy: true } : host.lifecycle;
  if (!lifecycle) return undefined;
  const { preventDestroy, ignoreChanges, precondition, postcondition, replaceTriggeredBy } = lifecycle;
  const ignored =
    ignoreChanges === "all" ? "all" : ignoreChanges?.filter((entry) => Object.hasOwn(schema, argumentOf(entry)));
  // CDKTF would write a resource as `${type.name}`, where Terraform wants the bare address.
  const triggers = replaceTriggeredBy?.map((trigger) => (typeof trigger === "string" ? trigger : dependable(trigger)));
  return {
    preventDestroy,
    ignoreChanges: ignored?.length ? ignored : undefined,
    precondition: first ? precondition : undefined,
    postcondition: last ? postcondition : undefined,
    replaceTriggeredBy: last ? triggers : undefined,
  };
}
