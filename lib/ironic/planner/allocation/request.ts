import * as z from "zod";
import { jsonMap, listOf, object, type Shape, text, traitName, wanting } from "../../model";
import { type JsonObject, type Optional, pick, withoutBlanks } from "../../../json";

/** What a node must have. Each fact comes from its `properties` or, where they lack it, its inventory. */
export type Selector = Optional<{
  /** In GiB. A node may report up to 5% less. */
  min_memory_gb: number;
  min_cpus: number;
  /** The root disk in GiB. A node may report 1 GiB less. */
  min_disk_gb: number;
  min_gpus: number;
  cpu_arch: string;
  /** Values that the node's `extra` must have. */
  labels: Readonly<Record<string, string | null>>;
}>;

/** Spreads the allocations of a group over the values of their nodes' `extra[by]`. */
export interface Spread {
  group: string;
  by: string;
}

const word = text.min(1, "A value is required.");
const minimum = z.number(wanting("a number")).positive("Use a number above 0.");

const selector = {
  min_memory_gb: minimum.optional(),
  min_cpus: minimum.int("Use a whole number.").optional(),
  min_disk_gb: minimum.optional(),
  min_gpus: minimum.int("Use a whole number.").optional(),
  cpu_arch: word.optional(),
  labels: jsonMap.pipe(z.record(z.string(), word.nullish())).optional(),
} satisfies Shape<Selector>;

const spread = { group: word, by: word } satisfies Shape<Spread>;

/** `Value` is its type. One that is `sent` goes to Ironic as it is, and the engine handles those that go `by name`. */
const field = <Value>(input: z.ZodType, use: "sent" | "narrows the choice" | "by name") =>
  ({ input, use }) as { input: z.ZodType; use: typeof use; value?: Value };

/** One row gives an argument its type, its input check and its way to Ironic. */
export const ALLOCATION_FIELDS = {
  name: field<string>(text, "sent"),
  resource_class: field<string>(text, "sent"),
  traits: field<readonly string[]>(listOf(text.pipe(traitName)), "sent"),
  owner: field<string>(text, "sent"),
  candidate_nodes: field<readonly string[]>(listOf(text), "by name"),
  extra: field<JsonObject>(jsonMap, "by name"),
  /** Reserves this deployed node, instead of picking an available one. */
  node: field<string>(text, "by name"),
  selector: field<Selector>(object(selector), "narrows the choice"),
  spread: field<Spread>(object(spread), "narrows the choice"),
  /** UUIDs or names of nodes that must not be chosen. */
  exclude_nodes: field<readonly string[]>(listOf(text), "narrows the choice"),
};
type Fields = typeof ALLOCATION_FIELDS;

/** A reservation to make. Ironic's own arguments go by the API's names. */
export type AllocationRequest = { [Name in keyof Fields]?: Fields[Name]["value"] | null | undefined };

export const ALLOCATION_ARGUMENTS = Object.keys(ALLOCATION_FIELDS) as (keyof Fields)[];

const argumentsFor = (use: Fields["name"]["use"]) =>
  ALLOCATION_ARGUMENTS.filter((name) => ALLOCATION_FIELDS[name].use === use);

/** What Ironic is sent to make the allocation. `more` has the fields that go `by name`. */
export function allocationBody(request: AllocationRequest, more: AllocationRequest & { uuid?: string }): JsonObject {
  return withoutBlanks<unknown>({ ...pick(request, argumentsFor("sent")), ...more }) as JsonObject;
}

/** Whether Ironic understands all that the request asks, and so could choose the node itself. */
export function isPlain(request: AllocationRequest): boolean {
  const values = argumentsFor("narrows the choice").map((name) => request[name]);
  return values.every((value) => !value || (Array.isArray(value) && value.length === 0));
}

/** Whether there is nothing to choose, or no order to keep, so that Ironic is asked without a look at the pool. */
export function isLeftToIronic(request: AllocationRequest): boolean {
  const hasNoOrder = !request.name || request.candidate_nodes?.length === 1;
  return Boolean(request.node) || (isPlain(request) && hasNoOrder);
}

/** The request for any node but this one. */
export function leaving(request: AllocationRequest, node: string): AllocationRequest {
  return { ...request, exclude_nodes: [...(request.exclude_nodes ?? []), node] };
}
