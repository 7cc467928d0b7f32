import * as z from "zod";
import { isApiError, type Collection, type Feature, type IronicClient } from "../../../lib/ironic/api";
import type { Engine, RunOptions, Snapshot } from "../../../lib/ironic/engine";
import { inBriefMaintenance, mapOps, observedKeys, type PatchOp } from "../../../lib/ironic/model";
import { matches, withoutBlanks, type JsonObject } from "../../../lib/json";
import { asTextMap, runOptions } from "../../common";
import { resource, type Connection } from "../../connection";
import { importAdvice } from "../../errors";
import {
  DiagnosticError,
  map,
  optional,
  required,
  sameJson,
  string,
  type Connected,
  type DraftOf,
  type PartialStateOf,
  type ResourceDefinition,
  type Schema,
  type StateOf,
} from "../../plugin";

type Operation = "create" | "update" | "delete";

/** What the plumbing needs of a state. A part of a node has `node_uuid` and `timeouts`. */
interface Common {
  id: string;
  name?: string | null;
  node_uuid?: string;
  timeouts?: Record<Operation, string | null> | null;
}

interface Stored {
  uuid: string;
  name?: string | null;
  node_uuid?: string;
}

type PassedOn = "name" | "description" | "schema" | "validate" | "moveFrom";

/** A kind of object that has no life cycle: one request creates, changes or deletes it. */
interface PlainKind<S extends Schema, T extends Stored> extends Pick<ResourceDefinition<S, Connection>, PassedOn> {
  /** As messages call it. */
  noun: string;
  /** What the server must have for this configuration. A plan checks it, so that an apply does not stop half-way. */
  needs?: (config: DraftOf<S>) => Feature[];
  collection: (client: IronicClient) => Collection<T>;
  /** The body that creates it. */
  body: (values: StateOf<S>) => JsonObject;
  ops: (actual: T, wanted: StateOf<S>, previous: StateOf<S>) => PatchOp[];
  /** `prior`, with Ironic's values where they differ in meaning. */
  observed: (prior: StateOf<S>, actual: T) => StateOf<S>;
  /** What `observed` does not fill in by itself. */
  imported?: (actual: T) => PartialStateOf<S>;
  /** The object that stands in the way of creating this one, where that is not the one of its name. */
  rival?: (client: IronicClient, values: StateOf<S>, signal: AbortSignal) => Promise<T | undefined>;
  /** Looks up an import ID, where UUID and name are not all that it may be. */
  find?: (client: IronicClient, id: string, signal: AbortSignal) => Promise<T | undefined>;
  /** Reads it for a refresh, where a workspace may hold thousands. */
  refresh?: (snapshot: Snapshot, id: string, signal: AbortSignal) => Promise<T | undefined>;
  /** Whether Ironic allows this patch only in maintenance. */
  restricted?: (ops: readonly PatchOp[]) => boolean;
  /** Sets what has an endpoint of its own. */
  afterWrite?: (client: IronicClient, actual: T, wanted: StateOf<S>, signal: AbortSignal) => Promise<void>;
  beforeDelete?: (engine: Engine, actual: T, options: RunOptions) => Promise<void>;
}

export function plainResource<S extends Schema, T extends Stored>(kind: PlainKind<S, T>) {
  const { name, noun, description, schema, validate, moveFrom } = kind;
  // Only `id` is computed, so a plan is a state but for that. The compiler cannot see it for an open schema.
  const stateOf = (values: unknown) => values as StateOf<S> & Common;
  const collection = ({ connection }: Connected<Connection>) => kind.collection(connection.engine.client);
  const find = (args: Connected<Connection>, id: string) => collection(args).find(id, { signal: args.signal });

  function send<R>(
    args: Connected<Connection>,
    values: Common,
    { operation, restricted }: { operation: Operation; restricted?: boolean | undefined },
    write: (signal: AbortSignal) => Promise<R>,
  ): Promise<R> {
    if (values.node_uuid === undefined) return write(args.signal);
    const change = { node: values.node_uuid, restricted, write };
    return args.connection.engine.parts.make(change, runOptions(args, values, operation));
  }

  return resource({
    name,
    description,
    schema,
    validate,
    moveFrom,
    identity: `UUID of the ${noun}.`,

    async plan({ config, planned, connection, signal }) {
      const needs = kind.needs?.(config) ?? [];
      if (needs.length > 0 && !connection.pending) await connection.engine.client.session.require(needs, signal);
      return planned;
    },

    async create(args) {
      const values = stateOf(args.planned);
      try {
        const create = (signal: AbortSignal) => collection(args).create(kind.body(values), { signal });
        const made = await send(args, values, { operation: "create" }, create);
        const state = { ...values, id: made.uuid };
        args.checkpoint({ ...args.planned, id: made.uuid });
        await kind.afterWrite?.(args.connection.engine.client, made, state, args.signal);
        return state;
      } catch (error) {
        if (!isApiError(error, "duplicate")) throw error;
        const { client } = args.connection.engine;
        const rival = await (kind.rival?.(client, values, args.signal) ?? find(args, values.name ?? ""));
        // Importing another node's part would make no sense.
        if (!rival || !isOfSameNode(rival, values)) throw error;
        const advice = importAdvice(name, { name: rival.name ?? null, uuid: rival.uuid });
        throw new DiagnosticError(`The ${noun} already exists`, `${error.fault} It was left as it is.\n\n${advice}`);
      }
    },

    async read(args) {
      const prior = stateOf(args.prior);
      const actual = await (kind.refresh?.(args.connection.snapshot, prior.id, args.signal) ?? find(args, prior.id));
      if (!actual) return null;
      const observed = stateOf(kind.observed(prior, actual));
      if (!isOfSameNode(actual, prior)) observed.node_uuid = actual.node_uuid;
      if (!kind.restricted || !prior.node_uuid || sameJson(observed, prior)) return observed;

      // A change that was cut short left its maintenance behind. Keeping the old values makes the next apply finish it.
      const node = await args.connection.engine.client.nodes.find(prior.node_uuid, { signal: args.signal });
      if (!node || !inBriefMaintenance(node)) return observed;
      const detail = `Node ${node.name ?? node.uuid} is still in maintenance for it. Applying the change lifts that.`;
      args.diagnostics.warn(`A change to this ${noun} did not finish`, detail);
      return prior;
    },

    async update(args) {
      const wanted = stateOf(args.planned);
      const actual = await collection(args).get(wanted.id, { signal: args.signal });
      const ops = kind.ops(actual, wanted, args.prior);
      await send(args, wanted, { operation: "update", restricted: kind.restricted?.(ops) }, async (signal) => {
        if (ops.length > 0) await collection(args).patch(wanted.id, ops, { signal });
      });
      await kind.afterWrite?.(args.connection.engine.client, actual, wanted, args.signal);
      return wanted;
    },

    async delete(args) {
      const prior = stateOf(args.prior);
      const actual = await find(args, prior.id);
      if (!actual) return;
      await kind.beforeDelete?.(args.connection.engine, actual, runOptions(args, prior, "delete"));
      await send(args, prior, { operation: "delete" }, (signal) => collection(args).delete(prior.id, { signal }));
    },

    async import(args) {
      const id = args.id.trim();
      const actual = id && (await (kind.find?.(args.connection.engine.client, id, args.signal) ?? find(args, id)));
      if (!actual) throw new DiagnosticError(`No such ${noun}`, `Ironic has no ${noun} ${JSON.stringify(id)}.`);
      return stateOf({ ...kind.imported?.(actual), id: actual.uuid }) as PartialStateOf<S>;
    },
  });
}

export const sameUuid = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

const isOfSameNode = (actual: Stored, values: Common) => sameUuid(actual.node_uuid ?? "", values.node_uuid ?? "");

export const nodeUuidField = required(
  string(z.guid("Use the node's UUID, such as ironic_node.example.id")),
  "UUID of the node that it belongs to.",
  { replaces: true, equivalent: sameUuid },
);

export const extraField = optional(map(string()), "Free-form data. Keys that are not named here are left alone.");
type TextMap = Record<string, string | null> | null;

export function extraOps(actual: JsonObject, wanted: TextMap, previous: TextMap): PatchOp[] {
  return mapOps("extra", { actual, wanted: withoutBlanks(wanted ?? {}), previous: withoutBlanks(previous ?? {}) });
}

export function observedExtra(prior: TextMap, actual: JsonObject): TextMap {
  return prior && asTextMap(observedKeys(prior, actual));
}

/** Writes each field that Ironic has otherwise, or that has changed: a masked secret cannot be compared. */
export function fieldOps(actual: JsonObject, wanted: JsonObject, previous: JsonObject): PatchOp[] {
  return Object.entries(wanted).flatMap(([field, value]): PatchOp[] =>
    matches(value, actual[field]) && sameJson(value, previous[field]) ? [] : [{ op: "add", path: `/${field}`, value }],
  );
}
