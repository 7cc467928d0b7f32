import type { Freshness } from "../../../cache";
import { type Hardware, hostCards, isSameHardware } from "../../../redfish";
import { orHidden, type Selection } from "../../api";
import {
  bmcIdentities,
  type BmcIdentity,
  type Failure,
  fingerprint,
  isDeployed,
  isIn,
  isSameMachine,
  type Node,
  nodeLabel,
  nodeReply,
  recordedHardware,
  refused,
} from "../../model";
import type { BmcCheck, Observation } from "../../planner";
import type { Site } from "../site";

/** Ironic hides `driver_info` from a project's users unless it is asked for the owners too. */
const rowSchema = nodeReply.pick({
  uuid: true,
  owner: true,
  lessee: true,
  driver: true,
  driver_info: true,
  power_interface: true,
  conductor_group: true,
});

/** Milliseconds after which the list is read again. */
const LIFETIME = 600_000;

type Claimant = Pick<Node, "uuid" | "name" | "provision_state">;

/** Finds the other node of a machine. One list serves all runs, and whatever it points at is read again, live. */
export class BmcRegistry {
  /** By UUID: the BMCs that this process has given to nodes, which the list may be too old to show. */
  readonly #given = new Map<string, BmcIdentity[]>();
  /** The nodes among those whose run is still going on, and that Ironic may not show with that BMC yet. */
  readonly #pending = new Map<string, Claimant>();

  constructor(private readonly site: Site) {}

  /** The refusal, if the machine has another node. */
  async check(
    node: Claimant,
    { identities, rivals }: Omit<BmcCheck, "kind">,
    signal: AbortSignal,
  ): Promise<Failure | undefined> {
    if (identities.length === 0) return undefined;
    const listed = await this.#list(signal);
    const hasBmc = (uuid: string, known: Map<string, BmcIdentity[]>) =>
      uuid !== node.uuid && isSameMachine(identities, known.get(uuid) ?? []);
    if (rivals === "any") {
      const quicker = [...this.#pending.values()].find(
        ({ uuid, name }) => hasBmc(uuid, this.#given) && (!name || name !== node.name),
      );
      if (quicker) return sharedWith(quicker);
      this.#given.set(node.uuid, identities);
      this.#pending.set(node.uuid, node);
    }

    const suspects = [listed, this.#given].flatMap((known) => [...known.keys()].filter((uuid) => hasBmc(uuid, known)));
    for (const uuid of new Set(suspects)) {
      const rival = await this.#rival(uuid, identities, signal);
      // A node of the same name is this one, which an earlier run has made.
      if (!rival || (rival.name && rival.name === node.name)) continue;
      if (isDeployed(rival) || (rivals === "any" && (await this.#keepsBmc(node, rival, identities, signal))))
        return sharedWith(rival);
    }
    return undefined;
  }

  /** A node that has this BMC now, if Ironic has one. */
  async holderOf(identities: BmcIdentity[], signal: AbortSignal): Promise<Node | undefined> {
    const suspects = [...(await this.#list(signal))].filter(([, known]) => isSameMachine(identities, known));
    for (const [uuid] of suspects) {
      const holder = await this.#rival(uuid, identities, signal);
      if (holder) return holder;
    }
    return undefined;
  }

  /** The refusal for a new node whose machine another node reaches by another address, such as its host name. */
  async checkMachine(
    name: string | null,
    reading: Observation["hardware"],
    signal: AbortSignal,
  ): Promise<Failure | undefined> {
    if (!reading?.isLive) return undefined;
    const { hardware } = reading;
    // Some makers leave one placeholder in every serial number, and others give all their BMCs' links one address.
    const isIt = (known: Hardware | undefined) =>
      known && isSameHardware(known, hardware) && hostCards(known).some((mac) => hostCards(hardware).includes(mac));
    // Only a new node needs what the other BMCs have shown, and that makes a long list.
    const schema = nodeReply.pick({ uuid: true, extra: true });
    const machines = await this.#byUuid("machines", schema, recordedHardware, { signal });
    for (const [uuid] of [...machines].filter(([, known]) => isIt(known))) {
      const rival = await this.site.client.nodes.find(uuid, { signal });
      if (rival && rival.name !== name && isDeployed(rival) && isIt(recordedHardware(rival))) return sharedWith(rival);
    }
    return undefined;
  }

  /** The node's run is over, so from now on Ironic tells which BMC it has. */
  done(uuid: string): void {
    this.#pending.delete(uuid);
  }

  async #rival(uuid: string, identities: BmcIdentity[], signal: AbortSignal): Promise<Node | undefined> {
    const node = await this.site.client.nodes.find(uuid, { signal });
    return node && !isIn(node, "enroll") && isSameMachine(identities, bmcIdentities(node)) ? node : undefined;
  }

  /** The same apply may be removing an idle rival, or giving it another BMC. Two idle nodes may even swap theirs. */
  async #keepsBmc(node: Claimant, rival: Node, identities: BmcIdentity[], signal: AbortSignal): Promise<boolean> {
    if (isDeployed(node)) return true;
    const hasIt = async () => {
      const leaves = this.#pending.has(rival.uuid) && !isSameMachine(identities, this.#given.get(rival.uuid) ?? []);
      return !leaves && (await this.#rival(rival.uuid, identities, signal)) !== undefined;
    };
    return this.site.runs.staysStill(`BMC of ${rival.uuid}`, fingerprint(identities), hasIt, signal);
  }

  #list(signal: AbortSignal): Promise<Map<string, BmcIdentity[]>> {
    return this.#byUuid("BMCs", rowSchema, bmcIdentities, { signal, maxAge: LIFETIME });
  }

  /** Keeps only one fact of each node. Credentials that may not list nodes cannot know of the others. */
  #byUuid<Row extends { uuid: string }, T>(key: string, schema: Selection<Row>, fact: (row: Row) => T, age: Freshness) {
    const list = async (signal: AbortSignal) => {
      const rows = await orHidden(this.site.client.nodes.select(schema, {}, { signal }));
      return new Map(rows?.map((row) => [row.uuid, fact(row)]));
    };
    return this.site.reader.cache.get(key, list, age);
  }
}

function sharedWith(rival: Claimant): Failure {
  const state = isDeployed(rival) ? ", which is deployed" : "";
  const advice =
    "The machine was not touched. Correct the address. If it is right, first give the other node another one, or " +
    "remove it. Machines behind one address need a system ID, a port or IPMI bridging of their own.";
  return refused(`would share its BMC with node ${nodeLabel(rival)}${state}`, advice, "bmc");
}
