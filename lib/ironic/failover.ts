import { randomUUID } from "node:crypto";
import { systemClock } from "../clock";
import type { Change } from "./changes";
import { type Engine, inTime } from "./engine";
import { type Deployment, FAILOVER, type Failure, isAbandoned, type Node, NodeError, refused } from "./model";
import type { ChangeOptions } from "./options";
import { type AllocationRequest, deployGoal, FENCING, type Owner, type Preview } from "./planner";

const NOT_DEAD = "Its host was not moved. That takes a power failure in Ironic, and a ready probe that gets no answer.";
const STILL_ON =
  "If the machine starts again, its old system has the host's name and addresses. Keep it off, and repeat the call.";

export interface Move {
  /** The dead node. Its record names the allocation from the first write on, so a later call finds that again. */
  ident: string;
  request: AllocationRequest & { name: string };
  deployment: Deployment;
  /** Installs the host on the spare, unless it runs there already. */
  install(spare: string): Promise<Node>;
}

/** What the provider does in the updates of an allocation and of its deployment, as one call. */
export class HostFailover implements Change<Node> {
  constructor(
    private readonly engine: Engine,
    private readonly move: Move,
    readonly options: ChangeOptions,
  ) {}

  async preview(signal: AbortSignal): Promise<Preview> {
    const { engine, move } = this;
    const refusal = await this.#refusal(await engine.get(move.ident, signal), signal);
    if (refusal) return { effects: [], refusal };
    const goal = deployGoal("", move.deployment, { effects: "unchecked" });
    const installation = await engine.previewer.firstSystem(null, goal, signal);
    return { ...installation, effects: [FENCING, ...installation.effects] };
  }

  async make(): Promise<Node> {
    const { engine, move, options } = this;
    const { refusal } = await inTime(systemClock, "The check", options, (signal) => this.preview(signal));
    const dead = await engine.get(move.ident, options.signal);
    if (refusal) throw new NodeError(dead, refusal);

    const owner: Owner = { id: randomUUID(), also: "any claimed system" };
    const from = { node: dead.uuid, system: owner, cause: "dead" } as const;
    const spare = (await engine.allocations.move(allocationOf(dead)!, move.request, from, options)).node_uuid!;
    for (const { node } of await engine.allocations.fence(
      [dead.uuid],
      spare,
      [...(options.effects ?? [FENCING])],
      options,
    )) {
      options.onProgress?.({ kind: "warning", node, summary: "could not be powered off", message: STILL_ON });
    }
    if (move.deployment.vifs?.length) await engine.detach(dead.uuid, owner, "VIFs", options);
    return move.install(spare);
  }

  async #refusal(node: Node, signal: AbortSignal): Promise<Failure | undefined> {
    const { name } = this.move.request;
    const uuid = allocationOf(node);
    const allocation = uuid && (await this.engine.client.allocations.find(uuid, { signal }));
    if (!uuid || (allocation && allocation.name !== name)) {
      return refused(
        `does not have the allocation "${name}"`,
        "It was left as it is. Name the host's own node and allocation.",
      );
    }
    if (isAbandoned(node)) return undefined;
    const verdict = await this.engine.allocations.failover.verdictOn(node, signal);
    return verdict?.cause === "dead" ? undefined : refused("is not known to be dead", verdict?.obstacle ?? NOT_DEAD);
  }
}

const allocationOf = (node: Node) => (isAbandoned(node) ? FAILOVER.read(node)?.allocation : node.allocation_uuid);
