import type { Progress } from "../../../lib/ironic/engine";
import { type Node, NodeError } from "../../../lib/ironic/model";
import { sent } from "../../../lib/ironic/planner";
import { show } from "../../../lib/problem";
import { explainTaint, forecastOf, plannedEffects, report, secondsOf } from "../../common";
import type { Connection } from "../../connection";
import {
  type CreateArgs,
  type DeleteArgs,
  DiagnosticError,
  type PlannedOf,
  unknown,
  type UpdateArgs,
} from "../../plugin";
import { knownNodes } from "../known-nodes";
import { deployOptions, undeployGoal } from "./goal";
import {
  type Installed,
  labelOfInstalled,
  memoryOfDeployment,
  recallDeployment,
  rememberDeployment,
  successors,
} from "./memory";
import { deploymentReplaceWarning, previewCreation, previewUndeploy } from "./preview";
import { reportedOfDeployment } from "./read";
import { deploymentOf, userDataOf } from "./request";
import type { DeploymentSchema, DeploymentState } from "./schema";

export function createDeployment(args: CreateArgs<DeploymentSchema, Connection>): Promise<DeploymentState> {
  args.privateState.set("memory", undefined);
  return deploy(args, null);
}

export async function updateDeployment(args: UpdateArgs<DeploymentSchema, Connection>): Promise<DeploymentState> {
  rememberDeployment(args.privateState, { replacing: undefined });
  const installed = { state: args.prior, memory: recallDeployment(args.privateState) };
  await checkNewName(args, installed);
  return deploy(args, installed);
}

/** A plan keeps the system where it is when `node_uuid` names no node yet. By now it must name this one. */
async function checkNewName(args: UpdateArgs<DeploymentSchema, Connection>, installed: Installed): Promise<void> {
  const { prior, planned, connection, signal } = args;
  if ([prior.node_uuid, prior.id].includes(planned.node_uuid)) return;
  const node = await connection.engine.client.nodes.find(planned.node_uuid, { signal });
  if (node?.uuid === prior.id) return;
  throw new DiagnosticError(
    `${show(planned.node_uuid)} is not the node of this deployment`,
    `The system on node ${labelOfInstalled(installed)} was not touched. Correct node_uuid, or apply again once the ` +
      "node has that name.",
    ["node_uuid"],
  );
}

export async function deleteDeployment(args: DeleteArgs<DeploymentSchema, Connection>): Promise<void> {
  const { prior, connection, privateState, signal } = args;
  if (prior.on_destroy === "keep") return;
  const installed = { state: prior, memory: recallDeployment(privateState) };
  const { successor } = installed.memory;
  rememberDeployment(privateState, { replacing: undefined, successor: undefined });

  // Nothing is planned of a resource that is destroyed, so this repeats the preview that the plan's warning gave.
  const goal = { ...undeployGoal(installed), effects: previewUndeploy(installed).effects };
  await connection.engine.undeploy(prior.id, goal, {
    signal,
    timeoutSeconds: secondsOf(prior.timeouts?.delete),
    onProgress: (progress) => report(args, progress),
  });
  knownNodes(connection).undeploys(prior.id);
  if (successor) successors(connection).set(successor.node_uuid, successor.forecast);
}

async function deploy(args: CreateArgs<DeploymentSchema, Connection>, installed: Installed | null) {
  const { config, connection, privateState, signal } = args;
  const planned = withForecast(args.planned);
  const how = { ...deployOptions(installed, planned), effects: plannedEffects(planned) };
  const user_data = how.install === "never" ? null : await userDataOf(config, signal);
  const stateOn = (node: Node): DeploymentState => {
    const state = { ...planned, ...reportedOfDeployment(node) };
    const warning = deploymentReplaceWarning({ state, memory: { nodeName: node.name } });
    return { ...state, replace_warning: installed ? planned.replace_warning : warning };
  };

  // Until the verb is sent there is no deployment to save, nor to destroy.
  let started: Node | undefined;
  const onProgress = (progress: Progress) => {
    report(args, progress);
    if (started || (progress.kind === "write" && sent([progress.write], "active", "rebuild"))) started = progress.node;
  };
  const timeoutSeconds = secondsOf(planned.timeouts?.[installed ? "update" : "create"]);
  try {
    const ident = installed?.state.id ?? planned.node_uuid;
    const deployment = { ...deploymentOf(planned), user_data };
    const node = await connection.engine.deploy(ident, deployment, how, { signal, onProgress, timeoutSeconds });
    rememberDeployment(privateState, { ...memoryOfDeployment(node), imported: undefined });
    return stateOn(node);
  } catch (error) {
    const node = started && error instanceof NodeError ? error.node : started;
    if (node) {
      rememberDeployment(privateState, memoryOfDeployment(node));
      args.checkpoint({ ...stateOn(node), protected: installed?.state.protected ?? null });
      if (!installed) explainTaint(args, "deployment");
    }
    throw error;
  }
}

/** A forecast is still unknown only for a node that has yet to be made available, of which the plan has warned. */
function withForecast(planned: PlannedOf<DeploymentSchema>): DeploymentState {
  const state = planned as DeploymentState;
  return planned.effects === unknown ? { ...state, ...forecastOf(previewCreation(state, true)) } : state;
}
