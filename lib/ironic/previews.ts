import { systemClock } from "../clock";
import { type Engine, inTime, type RunOptions } from "./engine";
import * as goals from "./goals";
import { changeOptions, checkedIdent, deployOptions, removeOptions, undeployOptions } from "./input";
import type { Deployment } from "./model";
import type { Adoption, ChangeOptions, DeployOptions, RemoveOptions, UndeployOptions } from "./options";
import { deployGoal, type DeployGoalOptions, type NodeRequest, type Preview } from "./planner";

/** The calls of `Ironic` that can touch a machine. Each takes the same arguments here, and only reads. */
export interface Previews {
  enrol(request: NodeRequest, options?: ChangeOptions): Promise<Preview>;
  ensureEnrolled(request: NodeRequest, options?: ChangeOptions): Promise<Preview>;
  adopt(request: Adoption, options?: ChangeOptions): Promise<Preview>;
  configure(node: string, request: NodeRequest, options?: ChangeOptions): Promise<Preview>;
  deploy(node: string, deployment: Deployment, options?: DeployOptions): Promise<Preview>;
  ensureDeployed(node: string, deployment: Deployment, options?: ChangeOptions): Promise<Preview>;
  undeploy(node: string, options?: UndeployOptions): Promise<Preview>;
  remove(node: string, options?: RemoveOptions): Promise<Preview>;
}

export function previewsOf({ previewer }: Engine, nodeOptions: (given?: ChangeOptions) => goals.NodeOptions): Previews {
  const run = <Options extends RunOptions>(
    options: Options,
    look: (options: Options, signal: AbortSignal) => Promise<Preview>,
  ) => inTime(systemClock, "The preview", options, (signal) => look(options, signal));
  const deploy = (node: string, deployment: Deployment, how: DeployGoalOptions, signal: AbortSignal) =>
    previewer.change(checkedIdent(node), (uuid) => deployGoal(uuid, deployment, how), signal);

  return {
    enrol: async (request, given) =>
      run(nodeOptions(given), (options, signal) => previewer.enrol(goals.toEnrol(request, options), signal)),
    ensureEnrolled: async (request, given) =>
      run(nodeOptions(given), (options, signal) => {
        const { name, goal } = goals.toEnsureEnrolled(request, options);
        return previewer.ensure(name, goal, signal);
      }),
    adopt: async (request, given) =>
      run(nodeOptions(given), (options, signal) => previewer.enrol(goals.toAdopt(request, options), signal)),
    configure: async (node, request, given) =>
      run(nodeOptions(given), (options, signal) => {
        const goal = goals.toConfigure(request, options);
        return previewer.change(checkedIdent(node), () => goal, signal);
      }),
    deploy: async (node, deployment, given) =>
      run(deployOptions(given), (options, signal) =>
        deploy(node, deployment, goals.toDeploy(deployment, options), signal),
      ),
    ensureDeployed: async (node, deployment, given) =>
      run(changeOptions(given), (options, signal) =>
        deploy(node, deployment, goals.toEnsureDeployed(deployment, options), signal),
      ),
    undeploy: async (node, given) =>
      run(undeployOptions(given), (options, signal) =>
        previewer.change(checkedIdent(node), () => goals.toUndeploy(options), signal),
      ),
    remove: async (node, given) =>
      run(removeOptions(given), (options, signal) =>
        previewer.removal(checkedIdent(node), goals.toRemove(options), signal),
      ),
  };
}
