import type { IronicClient } from "./api/client";
import { IronicError } from "./api/errors";
import type { Node } from "./api/models";
import type { Observation } from "./lifecycle/action";
import { converge, type Engine, type RunOptions } from "./lifecycle/converge";
import type { NodeGoal } from "./lifecycle/goal";
import { isDeployed } from "./lifecycle/states";

/** Takes nodes to their goals, so that running machines reboot one at a time, and none after a failure. */
export class Servicing {
  /** The servicing that was asked for last. Each waits for the one before. */
  #last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly client: IronicClient,
    private readonly engine: Engine,
  ) {}

  async configure(start: Observation, goal: NodeGoal, options: RunOptions): Promise<Node> {
    const { node } = start;
    const run = async (from: Observation) => (await converge(this.engine, from, goal, options)) as Node;
    const services = isDeployed(node) && goal.allowReboot && (goal.bios ?? goal.firmware ?? goal.steps);
    if (!services) return run(start);

    await this.client.session.require(["servicing"], options.signal);
    const turn = this.#last.then(
      async () => run({ node: await this.client.nodes.get(node.uuid, { signal: options.signal }) }),
      (cause: unknown) => {
        throw new IronicError(`Node ${node.name ?? node.uuid} was not serviced, because another node failed first.`, {
          cause,
        });
      },
    );
    this.#last = turn;
    return turn;
  }
}
