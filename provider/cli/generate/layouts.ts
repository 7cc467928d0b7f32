import { distinct } from "../../../lib/inventory/hosts";
import { keysOf } from "../../../lib/json";
import type { HostResources } from "./from-hosts";
import { Expression, keyOf, literal, writeAttributes, writeBlocks, type HclBlock } from "./hcl";
import { Pattern, type Column, type Scope } from "./pattern";
import { reference, resourceBlock, RESOURCES, type Kind } from "./resources";
import { byLookup, byPosition, cardsOf, onHeldCards } from "./spares";
import { ansibleInventory } from "./system";

/** Goes through the hosts anew at each call. */
type Hosts = () => Iterable<HostResources>;

/** One way to lay the hosts' resources out. */
export interface Layout {
  /** What a host's resources call its name. */
  key(name: string): string | Expression;
  /** What they call each other. */
  refer(kind: Kind, label: string, attribute: string): Expression;
  /** `withInventory` is for hosts that all have a host name and a group. */
  write(all: Hosts, withInventory: boolean): Iterable<string>;
}

const KINDS = keysOf(RESOURCES);

/** Each host has resources of its own, under its label. */
export const SEPARATE: Layout = {
  key: (name) => name,
  refer: reference,
  *write(all, withInventory) {
    const systems: string[] = [];
    let gap = "";
    for (const host of all()) {
      const { label, entry } = host;
      const blocks = KINDS.flatMap((kind) => (host[kind] ? resourceBlock(kind, label, host[kind]) : []));
      const translate = host.allocation && byPosition(reference("allocation", label).code, cardsOf(entry));
      yield gap + writeBlocks(translate ? blocks.map((block) => onHeldCards(block, translate)) : blocks);
      if (host.deployment) systems.push(`    ${reference("deployment", label).code},\n`);
      gap = "\n";
    }
    if (!withInventory || systems.length === 0) return;
    yield `\nlocals {\n  systems = [\n${systems.join("")}  ]\n}\n${ansibleInventory("local.systems")}`;
  },
};

const LABEL = "host";
const ALL = "local.hosts";
const DEPLOYED = `{ for name, host in ${ALL} : name => host if host.deploy }`;

const blockOf = (kind: Kind, values: object) => resourceBlock(kind, LABEL, values);

/** One resource of each kind holds what the hosts share, and a table holds the rest. */
export const TABLE: Layout = {
  key: () => new Expression("each.key"),
  refer: (kind, _label, attribute) => reference(kind, `${LABEL}[each.key]`, attribute),
  *write(all, withInventory) {
    const patterns = { node: new Pattern(), allocation: new Pattern(), deployment: new Pattern() };
    for (const host of all()) {
      for (const kind of KINDS) if (host[kind]) patterns[kind].add(blockOf(kind, host[kind]), host.name);
    }
    const isMixed = patterns.deployment.count > 0 && patterns.deployment.count < patterns.node.count;
    const scope: Scope = { name: distinct("_", ["deploy"]), refer: (column) => `each.value.${column}` };
    const used = KINDS.filter((kind) => patterns[kind].count > 0);
    const templates = used.map((kind) => ({ kind, ...patterns[kind].template(scope) }));
    const rowOf = (host: HostResources) =>
      templates.flatMap(({ kind, columns }) => [
        ...(isMixed && kind === "deployment" ? [["deploy", host.deployment !== undefined] as const] : []),
        ...(host[kind] ? cellsOf(columns, blockOf(kind, host[kind])) : []),
      ]);

    yield "locals {\n  hosts = {\n";
    for (const host of all()) yield `    ${keyOf(host.name)} = {\n${writeAttributes(rowOf(host), "      ")}    }\n`;
    yield "  }\n}\n\n";
    const blocks = templates.map(({ kind, body }) => repeated(kind, isMixed && kind !== "node" ? DEPLOYED : ALL, body));
    const translate = byLookup(reference("allocation", `${LABEL}[each.key]`).code);
    yield writeBlocks(used.includes("allocation") ? blocks.map((block) => onHeldCards(block, translate)) : blocks);
    if (withInventory && used.includes("deployment")) yield ansibleInventory(reference("deployment", LABEL).code);
  },
};

const cellsOf = (columns: Column[], block: HclBlock) => columns.map(({ name, of }) => [name, of(block)] as const);

function repeated(kind: Kind, hosts: string, { attributes, blocks = [] }: Omit<HclBlock, "head">): HclBlock {
  const head = ["resource", RESOURCES[kind].name, LABEL] as const;
  return { head, attributes: { for_each: new Expression(hosts), ...attributes }, blocks };
}

/** The nodes that allocations may move to, and the cards of every machine. */
export function* writeSpares(all: Hosts, layout: Layout): Iterable<string> {
  const spares: Expression[] = [];
  const cards: [string, string[]][] = [];
  for (const { name, label, entry } of all()) {
    if (entry.spare && !entry.running)
      spares.push(reference("node", layout === TABLE ? `${LABEL}[${literal(name)}]` : label, "id"));
    cards.push([keyOf(name), cardsOf(entry)]);
  }
  yield `locals {\n  spares = ${literal(spares)}\n\n`;
  yield "  # A host that moves to a spare gets the card that has the same place in this list.\n";
  yield `  cards = {\n${writeAttributes(cards, "    ")}  }\n}\n\n`;
}
