import { randomUUID } from "node:crypto";
import type { Progress } from "../../../lib/ironic/engine";
import { type Node, NodeError } from "../../../lib/ironic/model";
import { erases, explainTaint, report, secondsOf } from "../../common";
import type { Connection } from "../../connection";
import type { CreateArgs, DeleteArgs, UpdateArgs } from "../../plugin";
import { factsAbout, recallDeployment, rememberDeployment } from "./memory";
import { reported } from "./read";
import { deploymentOf, userDataOf, userDataVersion } from "./request";
import type { DeploymentSchema, DeploymentState } from "./schema";
import { type Work, workFor } from "./work";

export function createDeployment(args: CreateArgs<DeploymentSchema, Connection>): Promise<DeploymentState> {
  args.privateState.set("memory", undefined);
  return deploy({ ...args, prior: null }, { install: "once", operations: [erases("deploy")] });
}

export function updateDeployment(args: UpdateArgs<DeploymentSchema, Connection>): Promise<DeploymentState> {
  return deploy(args, workFor(args.prior, args.planned, recallDeployment(args.privateState)));
}

export async function deleteDeployment(args: DeleteArgs<DeploymentSchema, Connection>): Promise<void> {
  const { prior, connection, privateState, signal } = args;
  if (prior.on_destroy === "keep") return;
  await connection.ironic.undeploy(prior.id, {
    id: recallDeployment(privateState).claim,
    signal,
    timeoutSeconds: secondsOf(prior.timeouts?.delete),
    onProgress: (progress) => report(args, progress),
  });
}

async function deploy(args: CreateArgs<DeploymentSchema, Connection> & { prior: DeploymentState | null }, work: Work) {
  const { prior, config, connection, privateState, signal } = args;
  // By now only the reported values are unknown, and they are filled in below.
  const planned = args.planned as DeploymentState;
  const { claim: id = randomUUID(), imported } = recallDeployment(privateState);
  const user_data = work.install === "never" ? null : await userDataOf(config, signal);

  let started: Node | undefined;
  const onProgress = (progress: Progress) => {
    report(args, progress);
    const write = progress.kind === "write" ? progress.write : undefined;
    if (started || (write?.kind === "transition" && ["active", "rebuild"].includes(write.transition.target)))
      started = progress.node;
  };
  try {
    const node = await connection.ironic.deploy(
      prior?.id ?? config.node_uuid,
      { ...deploymentOf(planned), user_data },
      {
        id,
        install: work.install,
        previous: prior && !imported ? deploymentOf(prior) : undefined,
        userDataVersion: userDataVersion(planned),
        signal,
        onProgress,
        timeoutSeconds: secondsOf(planned.timeouts?.[prior ? "update" : "create"]),
      },
    );
    rememberDeployment(privateState, { ...factsAbout(node), imported: undefined });
    return { ...planned, ...reported(node) };
  } catch (error) {
    // Until the verb is sent there is no deployment to save, nor to destroy.
    const node = started && error instanceof NodeError ? error.node : started;
    if (node) {
      rememberDeployment(privateState, factsAbout(node));
      args.checkpoint({ ...planned, protected: prior?.protected ?? null, ...reported(node) });
      if (!prior) explainTaint(args, "deployment");
    }
    throw error;
  }
}
