import type { IronicClient } from "../../../lib/ironic/api";
import {
  currentStep,
  IronicError,
  isAbandoned,
  isIn,
  MEMBER,
  type Node,
  nodeReply,
  nodeWith,
  TICKET,
} from "../../../lib/ironic/model";
import { inParallel } from "../parallel";
import { type Fleet, fleetOf } from "./fleet";
import { isBusy, type Machine, machineOf } from "./machine";

/** Ironic masks some of these for a project's users, unless it is asked for the owners too. */
export const stepRow = nodeReply.pick({
  ...{ uuid: true, name: true, owner: true, lessee: true, provision_state: true },
  ...{ clean_step: true, deploy_step: true, service_step: true },
} as const);

const fleetRow = stepRow.extend(
  nodeReply.pick({
    ...{ provision_updated_at: true, power_state: true, target_power_state: true, last_error: true },
    ...{ maintenance: true, maintenance_reason: true, fault: true, health: true },
    ...{ resource_class: true, instance_uuid: true, parent_node: true, instance_info: true, extra: true },
  } as const).shape,
);

/** It holds every step that the agent offers, so it is asked only of the nodes that wait for one. */
const agentRow = nodeReply.pick({ uuid: true, owner: true, lessee: true, driver_internal_info: true });
const AGENT_STARTS = {
  "clean wait": "agent_cached_clean_steps_refreshed",
  "wait call-back": "agent_cached_deploy_steps_refreshed",
} as const;

const MOST_SINGLE_READS = 10;
const PROBES_AT_ONCE = 256;
/** Milliseconds between the rounds of probes, for a reader that is asked again and again. */
const PROBE_PAUSE = 10_000;

/** Reads the fleet with a few lists, whatever its size. Between readings it remembers when each step began. */
export class FleetReader {
  readonly #steps = new Map<string, { step: string; since: string | null }>();
  #problems = new Map<string, string | null>();
  #nextProbes = 0;

  constructor(
    private readonly client: IronicClient,
    private readonly options: { probes: boolean; signal?: AbortSignal },
  ) {}

  async fleet(): Promise<Fleet> {
    const rows = await this.client.nodes.select(fleetRow, {}, this.options);
    return fleetOf(await this.machines(await this.#withAges(rows.map(nodeWith))));
  }

  /** No list gives `updated_at`, which tells a turn that is under way from one that a dead run has left. */
  async #withAges(nodes: Node[]): Promise<Node[]> {
    const doubtful = nodes.filter((node) => TICKET.key in node.extra && !isBusy(node)).slice(0, MOST_SINGLE_READS);
    const read = await Promise.all(doubtful.map(({ uuid }) => this.client.nodes.find(uuid, this.options)));
    return nodes.map((node) => read.find((whole) => whole?.uuid === node.uuid) ?? node);
  }

  async machines(nodes: Node[]): Promise<Machine[]> {
    const [starts] = await Promise.all([this.#agentStarts(nodes), this.#probe(nodes)]);
    return nodes.map((node) => {
      const step = currentStep(node) ?? node.provision_state;
      const earlier = this.#steps.get(node.uuid);
      const isBusyWithIt = earlier?.step === step && currentStep(node) !== undefined;
      const since = isBusyWithIt ? earlier.since : (starts.get(node.uuid) ?? node.provision_updated_at);
      this.#steps.set(node.uuid, { step, since });
      const age = (Date.now() - Date.parse(node.updated_at ?? "")) / 1000 || 0;
      return machineOf(node, {
        since,
        age,
        problem: isIn(node, "active") ? this.#problems.get(keyOf(node)) : undefined,
      });
    });
  }

  /** Each heartbeat moves a node's stamp. For a step that was not seen to begin, the agent's own start is the nearest. */
  async #agentStarts(nodes: Node[]): Promise<Map<string, string>> {
    const starts = new Map<string, string>();
    if (this.#steps.size > 0) return starts;
    for (const [provision_state, key] of Object.entries(AGENT_STARTS)) {
      if (!nodes.some((node) => node.provision_state === provision_state)) continue;
      for (const row of await this.client.nodes.select(agentRow, { provision_state }, this.options)) {
        const stamp = row.driver_internal_info?.agent_url && row.driver_internal_info[key];
        if (stamp) starts.set(row.uuid, `${stamp.replace(" ", "T")}+00:00`);
      }
    }
    return starts;
  }

  /** Only the first round is waited for, since silent systems take seconds. */
  async #probe(nodes: Node[]): Promise<void> {
    const { clock } = this.client.session;
    if (!this.options.probes || clock.now() < this.#nextProbes) return;
    const isFirst = this.#nextProbes === 0;
    this.#nextProbes = Infinity;
    const ask = async (node: Node) => {
      const problem = await this.client.findProbeProblem(probeOn(node)!, this.options.signal);
      return [keyOf(node), problem?.text ?? null] as const;
    };
    const round = inParallel(nodes.filter(probeOn), PROBES_AT_ONCE, ask).then((answers) => {
      this.#problems = new Map(answers);
      this.#nextProbes = clock.now() + PROBE_PAUSE;
    });
    if (isFirst) await round;
    else round.catch(() => undefined);
  }
}

/** An answer says nothing about a later system. */
const keyOf = ({ uuid, provision_updated_at }: Node) => `${uuid} ${provision_updated_at}`;

/** A machine that a failover has left would get its successor's answer. */
function probeOn(node: Node) {
  try {
    return isIn(node, "active") && !isAbandoned(node) ? MEMBER.read(node)?.probe : undefined;
  } catch (error) {
    // The machine's row says that its record cannot be read.
    if (error instanceof IronicError) return undefined;
    throw error;
  }
}
