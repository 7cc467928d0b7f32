import { erases, surelyChanged } from "../../common";
import type { Connection } from "../../connection";
import {
  DiagnosticError,
  type DraftStateOf,
  isKnown,
  type PlanArgs,
  type ReadArgs,
  sameJson,
  unknown,
} from "../../plugin";
import { recallDeployment } from "./memory";
import { type System, SYSTEM_ARGUMENTS } from "./request";
import type { DeploymentSchema, DeploymentState } from "./schema";
import { sameSystem, workFor } from "./work";

type Planned = DraftStateOf<DeploymentSchema>;

export function planDeployment(args: PlanArgs<DeploymentSchema, Connection>): Planned {
  const { prior, config, replace, diagnostics } = args;
  const memory = prior ? recallDeployment(args.privateState) : {};
  const planned: Planned = { ...args.planned, on_destroy: config.on_destroy ?? (memory.keeps ? "keep" : "undeploy") };
  if (!prior) return { ...planned, operations: [erases("deploy")] };
  if (!memory.unfinished && sameJson(prior, planned)) return planned;

  const { node_uuid } = planned;
  const sameNode = node_uuid !== unknown && [prior.node_uuid, prior.id, memory.nodeName].includes(node_uuid);
  if (!sameNode) replace.add(["node_uuid"]);

  const system = Object.fromEntries(SYSTEM_ARGUMENTS.map((name) => [name, planned[name]])) as Pick<
    Planned,
    keyof System
  >;
  const changed =
    isKnown(system) && sameSystem(prior, system)
      ? []
      : SYSTEM_ARGUMENTS.filter((name) => !sameJson(prior[name], planned[name]));
  if (memory.imported && changed.length > 0) {
    diagnostics.warn(
      `The system on node ${label(prior, memory.nodeName)} is taken on trust`,
      `An import never reinstalls, so ${changed.join(", ")} is recorded as it is written, and is not applied.`,
    );
  } else if (changed.length > 0 && planned.on_change !== "rebuild") {
    for (const name of changed) replace.add([name]);
    if (sameNode && prior.on_destroy === "keep") {
      throw new DiagnosticError(
        "A kept deployment cannot be replaced",
        'The old system would stay on the node. Set on_change = "rebuild", or apply on_destroy = "undeploy" first.',
        [changed[0] ?? "on_destroy"],
      );
    }
  }

  const reinstalls = replace.paths.length > 0 || (changed.length > 0 && !memory.imported);
  if (reinstalls && prior.protected && (replace.paths.length > 0 || planned.protected === true)) {
    const summary = `Node ${label(prior, memory.nodeName)} is protected, so the apply will refuse to reinstall it`;
    diagnostics.warn(summary, "Apply protected = false first.", ["protected"]);
  }
  if (!isKnown(system) && !memory.imported && replace.paths.length === 0) {
    diagnostics.warn(
      "The node may be rebuilt",
      `${changed.join(", ")} is not known yet. If it changes, the system is erased.`,
    );
  }
  const certain = isKnown(system) && (memory.unfinished !== undefined || surelyChanged(prior, planned));
  return {
    ...planned,
    provision_state: unknown,
    operations: certain ? workFor(prior, system, memory).operations : unknown,
  };
}

export function planUndeploy({ prior, privateState, diagnostics }: ReadArgs<DeploymentSchema, Connection>): void {
  if (prior.on_destroy === "keep") return;
  const node = label(prior, recallDeployment(privateState).nodeName);
  if (prior.protected)
    diagnostics.warn(
      `Node ${node} is protected, so the apply will refuse to undeploy it`,
      "Apply protected = false first.",
    );
  else
    diagnostics.warn(
      "Undeploying erases disks",
      `The system on node ${node} will be lost. on_destroy = "keep" would leave it running.`,
    );
}

const label = (prior: DeploymentState, name: string | null | undefined) => (name ? `"${name}"` : prior.id);
