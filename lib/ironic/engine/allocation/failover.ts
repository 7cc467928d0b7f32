import { MEMBER, type Node, NodeError, nodeReply } from "../../model";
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
import { converge } from "../converge";
import { askUntilAnswered } from "../rollout/readiness";
import type { Site } from "../site";

const witnessReply = nodeReply.pick(WITNESS_FIELDS);

/** A BMC that is out of reach can keep Ironic trying for minutes, and the new system should not wait for that. */
const FENCING_SECONDS = 20;
/** Hosts often die together, so one list of their witnesses serves for so many milliseconds. */
const SHARED_FOR = 1000;

/** The node that an allocation leaves. */
export interface Departure extends Pick<DepartGoal, "system" | "cause"> {
  node: string;
}

/** Asks the probes that decide on a failover, and runs the planner's goals for the node that is left. */
export class Failover {
  constructor(private readonly site: Site) {}

  /** Undefined for a node that its host should stay on, such as one whose system answers under a silent BMC. */
  async verdictOn(node: Node, signal: AbortSignal): Promise<FailoverVerdict | undefined> {
    const ask = async (host: Pick<Node, "extra">) => {
      const probe = MEMBER.read(host)?.probe;
      return (probe && (await askUntilAnswered(this.site.client, probe, signal))) ?? null;
    };
    const answers: Answers = {};
    for (;;) {
      const verdict = judgeFailover(node, answers);
      if (typeof verdict !== "string") return verdict;
      if (verdict === "own") answers.own = await ask(node);
      else {
        const all = await this.site.reader.nodes(witnessReply, {}, { signal, maxAge: SHARED_FOR });
        answers.witnesses = await Promise.all(witnessesOf(node, all).map(ask));
      }
    }
  }

  /** Comes just before the allocation lets go. It proves from a live read that the node is its own, and is still lost. */
  async depart({ node: uuid, system, cause }: Departure, allocation: string, signal: AbortSignal): Promise<void> {
    const goal: DepartGoal = { kind: "depart", allocation, system, cause, effects: [] };
    if (cause === "dead") {
      const node = await this.site.client.nodes.get(uuid, { signal });
      if ((await this.verdictOn(node, signal))?.cause !== "dead") throw new NodeError(node, RECOVERED);
    }
    await converge(this.site, { node: await this.site.client.nodes.get(uuid, { signal }) }, goal, { signal });
  }

  /** Fences a node whose host is now on `spare`. Returns the failure if its machine may still be running. */
  async fence(uuid: string, spare: string | undefined, effects: PlannedEffect[], signal: AbortSignal) {
    const { nodes } = this.site.client;
    const node = await nodes.find(uuid, { signal });
    if (!node) return undefined;
    const heir = spare && (await nodes.find(spare, { signal }));
    if (heir) await this.site.parts.patch(heir, inheritingOps(heir, node), signal);
    try {
      await converge(this.site, { node }, { kind: "fence", effects }, { signal, timeoutSeconds: FENCING_SECONDS });
      return undefined;
    } catch (error) {
      if (error instanceof NodeError) return error;
      throw error;
    }
  }
}
