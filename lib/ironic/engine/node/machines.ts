import {
  bmcIdentities,
  type BmcIdentity,
  HARDWARE,
  hardwareRecord,
  identitiesOfSettings,
  isSameMachine,
  type Journal,
  JOURNAL,
  type Node,
  nodeWith,
  readJournal,
  toRecord,
} from "../../model";
import { consents, looksAtMachine, type NodeGoal, plainPartOf, type Reading, survey, type Survey } from "../../planner";
import { BmcReader, type LookOptions } from "../reads/bmc-reader";
import type { Site } from "../site";

/** A machine that has no node yet, as a look has found it. */
export interface Newcomer {
  /** The goal, which has the consent to erase a machine whose node this run has just removed. */
  goal: NodeGoal;
  /** Our records, for the node's `extra`. */
  journal: Pick<Journal, "mayBeInUse">;
  records: Node["extra"];
  reading: Reading | undefined;
  survey: Survey | undefined;
}

/** Looks at machines before anything is written for them.  */
export class Machines {
  /** The BMCs of the nodes that this run has removed, and whose machines were known to be ours to erase. */
  readonly #released: BmcIdentity[][] = [];

  readonly #bmcs: BmcReader;

  constructor(private readonly site: Site) {
    this.#bmcs = new BmcReader(site);
  }

  /** A back end has no BMC for us to read. */
  async read(node: Node, goal: NodeGoal, options: LookOptions): Promise<Reading | null> {
    return this.site.backend ? null : this.#bmcs.read(node, goal, options);
  }

  /** The reading for a preview of a change. Null if the goal does not depend on the machine. */
  async readFor(node: Node, goal: NodeGoal, signal: AbortSignal): Promise<Reading | null> {
    const looks = looksAtMachine({ node, goal, attempts: [] }, readJournal(node));
    return looks ? this.read(node, goal, { signal, isPreview: true }) : null;
  }

  /** A node that is created for the same machine later in this run replaces this one. */
  release(node: Node): void {
    if (!readJournal(node).mayBeInUse) this.#released.push(bmcIdentities(node));
  }

  /** `known` is a reading that has just been made. */
  async newcomer(given: NodeGoal, options: LookOptions, known?: Reading): Promise<Newcomer> {
    const identities = identitiesOfSettings(given.settings);
    const replaces = this.#released.some((released) => isSameMachine(identities, released));
    const goal = { ...given, previous: given.settings, ...(replaces && { overwrite: true }) };
    const blank = (journal: Newcomer["journal"], power_state: string | null = null) =>
      nodeWith({
        ...plainPartOf(goal.settings),
        power_state,
        driver_info: toRecord(goal.settings).driver_info,
        extra: JOURNAL.entry({ phase: "creating", ...journal }),
      });

    const unread = blank({});
    const looks = identities.length > 0 && looksAtMachine({ node: unread, goal, attempts: [] }, readJournal(unread));
    const reading = known ?? ((looks && (await this.read(unread, goal, options))) || undefined);
    const power = reading?.hardware.power;
    const journal = identities.length > 0 && power !== "off" && !consents(goal) ? { mayBeInUse: true as const } : {};
    const records = HARDWARE.entry(reading?.isLive ? hardwareRecord(reading.hardware, unread) : undefined);
    const node = blank(journal, power ? `power ${power}` : null);
    const found = reading && survey({ node, hardware: reading }, await this.site.onRelease(goal, options.signal));
    return { goal, journal, records, reading, survey: found };
  }

  /**
   * The survey for a preview of a new node. If Ironic has one for the machine already, that may be what switched it on:
   * the run will replace or resume that node, or else refuse to share its BMC.
   */
  async surveyNew(goal: NodeGoal, signal: AbortSignal): Promise<Survey | undefined> {
    const { survey: found, reading } = await this.newcomer(goal, { signal, isPreview: true });
    if (!reading || found?.refusal?.field !== "overwrite") return found;
    const holder = await this.site.bmcs.holderOf(identitiesOfSettings(goal.settings), signal);
    if (!holder || readJournal(holder).mayBeInUse) return found;
    return (await this.newcomer({ ...goal, overwrite: true }, { signal, isPreview: true }, reading)).survey;
  }
}
