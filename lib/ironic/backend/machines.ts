import type { Node } from "../model";
import type { Backend, Machine } from "./backend";
import { currentRecord, encodeRecord, type MachineRecord, nodeOn } from "./record";
import { busy, notFound } from "./route";

/** A registered machine, as one read found it. */
export interface Entry {
  machine: Machine & { record: string };
  record: MachineRecord;
  node: Node;
}

/** How often one change is tried again because somebody else stored theirs first. */
const MOST_CLASHES = 10;

/** Finds a back end's machines by their nodes, and changes their records. */
export class Machines {
  /** The machine that each node's UUID was last seen on. It spares a list, and is never trusted without a read. */
  readonly #ids = new Map<string, string>();

  constructor(readonly backend: Backend) {}

  async all(signal: AbortSignal): Promise<Entry[]> {
    return (await this.backend.list(signal)).flatMap((machine) => this.#entryOf(machine) ?? []);
  }

  /** By its node's UUID or name. */
  async get(ident: string, signal: AbortSignal): Promise<Entry> {
    const id = this.#ids.get(ident);
    const known = id === undefined ? undefined : this.#entryOf(await this.backend.read(id, signal));
    if (known?.node.uuid === ident) return known;
    const found = (await this.all(signal)).find(({ node }) => node.uuid === ident || node.name === ident);
    if (!found) throw notFound(`Node ${ident}`);
    return found;
  }

  /** Stores what `edit` makes of the live record. It may be called again, and may throw a refusal. */
  async change(ident: string, edit: (entry: Entry) => Partial<MachineRecord>, signal: AbortSignal): Promise<Entry> {
    for (let clashes = 0; clashes < MOST_CLASHES; clashes++) {
      const entry = await this.get(ident, signal);
      const { machine } = entry;
      const record = { ...entry.record, ...edit(entry) };
      const text = encodeRecord(record);
      if (text === machine.record || (await this.backend.store(machine.id, text, machine.record, signal))) {
        return { machine: { ...machine, record: text }, record, node: nodeOn(machine, record) };
      }
    }
    throw busy();
  }

  /** The same for the node's own fields, which stay as they are while a job runs. */
  changeNode(ident: string, edit: (node: Node) => Partial<Node>, signal: AbortSignal): Promise<Entry> {
    return this.change(
      ident,
      (entry) => ({ node: { ...idle(entry).record.node, ...edit(entry.record.node) } }),
      signal,
    );
  }

  #entryOf(machine: Machine | null | undefined): Entry | undefined {
    // A back end may keep records in a field that people write their own notes in.
    if (!machine?.record?.startsWith("{")) return undefined;
    const record = currentRecord(machine, machine.record);
    this.#ids.set(record.node.uuid, machine.id);
    return { machine: { ...machine, record: machine.record }, record, node: nodeOn(machine, record) };
  }
}

/** Refuses a machine on which a job is running. */
export function idle(entry: Entry): Entry {
  if (entry.node.reservation) throw busy();
  return entry;
}
