import type { IronicClient } from "../../api";
import { type Node, NodeError, nodeReply, readMember } from "../../model";
import {
  type Answers,
  type DepartGoal,
  type FailoverVerdict,
  inheritingOps,
  judgeFailover,
  type PlannedEffect,
  RECOVERED,
  WITNESS_FIELDS,
  witnessesOf,
} from "../../planner";
import { converge, type Site } from "../converge";
import type { PartChanges } from "../node/parts";
import { askUntilAnswered } from "../rollout/readiness";

const witnessReply = nodeReply.pick(WITNESS_FIELDS);

/** A BMC that is out of reach can keep Ironic trying for minutes, and the new system should not wait for that. */
const FENCING_SECONDS = 20;

/** Asks the probes that decide on a failover, and runs the planner's goals for the node that is left. */
export class Failover {
  constructor(
    private readonly client: IronicClient,
    private readonly site: Site,
    private readonly parts: PartChanges,
  ) {}

  /** Undefined for a node that its host should stay on, such as one whose system answers under a silent BMC. */
  async verdictOn(node: Node, signal: AbortSignal): Promise<FailoverVerdict | undefined> {
    const ask = async (host: Pick<Node, "extra">) => {
      const probe = readMember(host)?.probe;
      return (probe && (await askUntilAnswered(this.client, probe, signal))) ?? null;
    };
    const answers: Answers = {};
    for (;;) {
      const verdict = judgeFailover(node, answers);
      if (typeof verdict !== "string") return verdict;
      if (verdict === "own") answers.own = await ask(node);
      else {
        const all = await this.client.nodes.select(witnessReply, {}, { signal });
        answers.witnesses = await Promise.all(witnessesOf(node, all).map(ask));
      }
    }
  }

  /** Comes just before the allocation lets go. It proves from a live read that the node is its own, and is still lost. */
  async depart(uuid: string, goal: DepartGoal, signal: AbortSignal): Promise<void> {
    if (goal.cause === "dead") {
      const node = await this.client.nodes.get(uuid, { signal });
      if ((await this.verdictOn(node, signal))?.cause !== "dead") throw new NodeError(node, RECOVERED);
    }
    await converge(this.site, { node: await this.client.nodes.get(uuid, { signal }) }, goal, { signal });
  }

  /** Fences a node whose host is now on `spare`. Returns the failure if its machine may still be running. */
  async fence(uuid: string, spare: string | undefined, effects: PlannedEffect[], signal: AbortSignal) {
    const { nodes } = this.client;
    const node = await nodes.find(uuid, { signal });
    if (!node) return undefined;
    const heir = spare && (await nodes.find(spare, { signal }));
    const ops = heir ? inheritingOps(heir, node) : [];
    if (heir && ops.length > 0) {
      await this.parts.make(
        { node: heir.uuid, write: (signal) => nodes.patch(heir.uuid, ops, { signal }) },
        { signal },
      );
    }
    try {
      await converge(this.site, { node }, { kind: "fence", effects }, { signal, timeoutSeconds: FENCING_SECONDS });
      return undefined;
    } catch (error) {
      if (error instanceof NodeError) return error;
      throw error;
    }
  }
}
