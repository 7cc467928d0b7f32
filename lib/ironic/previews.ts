import { systemClock } from "../clock";
import type { SpeltLevel } from "../raid";
import { type Engine, inTime } from "./engine";
import * as goals from "./goals";
import { checkedIdent, checkedOptions } from "./input";
import type { Deployment } from "./model";
import type { ChangeOptions, DeployOptions, RemoveOptions, UndeployOptions } from "./options";
import { deployGoal, type DeployGoalOptions, type NodeRequest, type Preview } from "./planner";

/** The calls of `Ironic` that can touch a machine. Each takes the same arguments here, and only reads. */
export interface Previews {
  enrol<Level extends string>(request: NodeRequest<SpeltLevel<Level>>, options?: ChangeOptions): Promise<Preview>;
  ensureEnrolled<Level extends string>(
    request: NodeRequest<SpeltLevel<Level>>,
    options?: ChangeOptions,
  ): Promise<Preview>;
  adopt(request: Omit<NodeRequest, "state" | "raid" | "overwrite">, options?: ChangeOptions): Promise<Preview>;
  configure<Level extends string>(
    node: string,
    request: NodeRequest<SpeltLevel<Level>>,
    options?: ChangeOptions,
  ): Promise<Preview>;
  deploy(node: string, deployment: Deployment, options?: DeployOptions): Promise<Preview>;
  ensureDeployed(node: string, deployment: Deployment, options?: ChangeOptions): Promise<Preview>;
  undeploy(node: string, options?: UndeployOptions): Promise<Preview>;
  remove(node: string, options?: RemoveOptions): Promise<Preview>;
}

type Options = DeployOptions & RemoveOptions;

export function previewsOf({ previewer }: Engine): Previews {
  const run = async (given: Options | undefined, look: (options: Options, signal: AbortSignal) => Promise<Preview>) => {
    const options = checkedOptions(given);
    return inTime(systemClock, "The preview", options, (signal) => look(options, signal));
  };
  const deploy = (node: string, deployment: Deployment, how: DeployGoalOptions, signal: AbortSignal) =>
    previewer.change(checkedIdent(node), (uuid) => deployGoal(uuid, deployment, how), signal);

  return {
    enrol: (request, given) =>
      run(given, (options, signal) => previewer.enrol(goals.toEnrol(request, options), signal)),
    ensureEnrolled: (request, given) =>
      run(given, (options, signal) => {
        const { name, goal } = goals.toEnsureEnrolled(request, options);
        return previewer.ensure(name, goal, signal);
      }),
    adopt: (request, given) =>
      run(given, (options, signal) => previewer.enrol(goals.toAdopt(request, options), signal)),
    configure: (node, request, given) =>
      run(given, (options, signal) => {
        const goal = goals.toConfigure(request, options);
        return previewer.change(checkedIdent(node), () => goal, signal);
      }),
    deploy: (node, deployment, given) =>
      run(given, (options, signal) => deploy(node, deployment, goals.toDeploy(deployment, options), signal)),
    ensureDeployed: (node, deployment, given) =>
      run(given, (options, signal) => deploy(node, deployment, goals.toEnsureDeployed(deployment, options), signal)),
    undeploy: (node, given) =>
      run(given, (options, signal) => previewer.change(checkedIdent(node), () => goals.toUndeploy(options), signal)),
    remove: (node, given) =>
      run(given, (options, signal) => previewer.removal(checkedIdent(node), goals.toRemove(options), signal)),
  };
}
