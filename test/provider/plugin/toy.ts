import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "lossless-json";
import { parseJson } from "../../../lib/json";
import { provider, providerFunction, withConnection } from "../../../provider/plugin/definitions";
import { DiagnosticError } from "../../../provider/plugin/diagnostics";
import {
  block,
  blocks,
  computed,
  optional,
  required,
  type PlannedOf,
  type StateOf,
} from "../../../provider/plugin/schema";
import { bool, dynamic, list, map, number, object, set, string } from "../../../provider/plugin/types";
import { isKnown, unknown } from "../../../provider/plugin/values";
import * as z from "zod";

// A provider that uses every feature of the shim. Its things are JSON files in a folder.
interface Store {
  path(name: string): string;
}
const { resource, dataSource, action } = withConnection<Store>();

const thingSchema = {
  id: computed(string(), "Name of the file.", { notNull: true }),
  name: required(string(z.string().regex(/^[a-z]+$/, "Use lowercase letters only.")), "Name.", { replaces: true }),
  revision: computed(number(z.int()), "Counts the changes.", { volatile: true, notNull: true }),
  mode: optional(string(z.enum(["fine", "fail", "hang"])), "How a change ends.", { default: "fine" }),
  colour: optional(string(), "In either case.", { equivalent: (a, b) => a.toLowerCase() === b.toLowerCase() }),
  amount: optional(number(), "Any number."),
  data: optional(dynamic(), "Anything."),
  tags: optional(set(string()), "Tags."),
  labels: optional(map(string()), "Labels."),
  secret_wo: optional(string(z.string().min(4)), "Written to a file of its own.", { writeOnly: true }),
  lid: block({ size: required(number(z.int().positive()), "Size."), open: optional(bool(), "Open.") }, "The lid."),
  part: blocks(
    { label: required(string(z.string().max(8)), "Label."), serial: computed(string(), "Serial.") },
    "Parts.",
  ),
};
type Thing = StateOf<typeof thingSchema>;

const load = (store: Store, name: string) => parseJson(readFileSync(store.path(`${name}.json`), "utf8")) as Thing;

function save(store: Store, planned: PlannedOf<typeof thingSchema>, revision: number): Thing {
  const part = planned.part.map(({ label, serial }, i) => ({ label, serial: serial === unknown ? `s${i}` : serial }));
  const thing = { ...planned, id: planned.name, revision, part };
  writeFileSync(store.path(`${thing.id}.json`), stringify(thing) ?? "");
  return thing;
}

const thing = resource({
  name: "toy_thing",
  description: "A file.",
  schema: thingSchema,
  identity: "Name of the file.",
  validate({ config, diagnostics }) {
    if (isKnown(config.lid) && config.lid?.open && config.lid.size > 9) {
      diagnostics.error("Lid too large to open", "Close it.", ["lid", "open"]);
    }
  },
  planDestroy: ({ prior, diagnostics }) => diagnostics.warn(`${prior.name} will be shredded`),
  async create({ planned, config, connection, checkpoint, signal, log }) {
    log.info("Making a thing", { thing: planned.name });
    if (config.mode === "hang") writeFileSync(connection.path("pid"), String(process.pid));
    const state = save(connection, planned, 1);
    checkpoint(state);
    if (config.secret_wo) writeFileSync(connection.path(`${state.id}.secret`), config.secret_wo);
    if (config.mode === "fail") throw new RangeError("out of glue");
    if (config.mode === "hang") await sleep(600_000, null, { signal });
    return state;
  },
  read: ({ prior, connection }) =>
    existsSync(connection.path(`${prior.id}.json`)) ? load(connection, prior.id) : null,
  update: ({ prior, planned, connection }) => save(connection, planned, prior.revision + 1),
  delete: ({ prior, connection }) => rmSync(connection.path(`${prior.id}.json`)),
  import: ({ id }) => ({ id }),
  moveFrom: { terraform_data: ({ state }) => ({ id: z.object({ value: z.string() }).parse(state.input).value }) },
  list: {
    description: "Finds things.",
    schema: { prefix: optional(string(), "Start of the name.", { default: "" }) },
    *find({ config, connection }) {
      for (const file of readdirSync(connection.path(".")).sort()) {
        if (!file.startsWith(config.prefix) || !file.endsWith(".json")) continue;
        const state = load(connection, file.replace(".json", ""));
        yield { displayName: `Thing ${state.name}`, state };
      }
    },
  },
});

export default provider({
  schema: { folder: required(string(), "Where the things are.") },
  configure: ({ folder }): Store => ({
    path(name) {
      if (folder === unknown) throw new DiagnosticError("The folder is not known yet");
      return join(folder, name);
    },
  }),
  describeError: (error) => (error instanceof RangeError ? { summary: "Toy broke", detail: error.message } : undefined),
  resources: [thing],
  dataSources: [
    dataSource({
      name: "toy_thing",
      description: "Reads a file.",
      schema: { name: required(string(), "Name."), data: computed(dynamic(), "Its data.") },
      read: ({ config, connection }) => ({ ...config, data: load(connection, config.name).data }),
    }),
  ],
  functions: [
    providerFunction({
      name: "repeat",
      summary: "Repeats a value.",
      description: "Repeats a value.",
      parameters: [
        { name: "value", type: dynamic(), description: "What to repeat.", nullable: true },
        { name: "times", type: number(z.int().max(3)), description: "How often." },
      ],
      returns: object({ items: dynamic(), indexes: list(number()) }),
      call: ({ args }) => ({
        items: Array.from({ length: args.times }, () => args.value),
        indexes: Array.from({ length: args.times }, (_, i) => i),
      }),
    }),
  ],
  actions: [
    action({
      name: "toy_poke",
      description: "Pokes a thing.",
      schema: { name: required(string(), "Name.") },
      invoke({ config, connection, progress }) {
        progress(`Poking ${config.name}`);
        writeFileSync(connection.path(`${config.name}.poked`), "");
      },
    }),
  ],
});
