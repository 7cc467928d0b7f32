import { isBlank } from "../../../lib/json";
import { UPDATE } from "../../common";
import type { Connection } from "../../connection";
import {
  type DraftStateOf,
  isKnown,
  type PartialStateOf,
  type PlanArgs,
  unknown,
  type UpgradeArgs,
} from "../../plugin";
import { planDeployment } from "./plan";
import { SYSTEM_ARGUMENTS } from "./request";
import type { DeploymentSchema, DeploymentState } from "./schema";

type Planned = DraftStateOf<DeploymentSchema>;

/**
 * State of openshift-metal3/ironic. Its arguments kept their names, and its maps of text are valid dynamic values.
 * An upgrade has no private state, so null `operations` marks the result until the first update.
 */
export function upgradeDeployment({ state }: UpgradeArgs): PartialStateOf<DeploymentSchema> {
  return { ...(state as PartialStateOf<DeploymentSchema>), on_destroy: "undeploy", operations: null };
}

/** The old provider dropped `instance_info.capabilities` from its state, so the configuration's word is taken for it. */
export function withLostKeys(prior: DeploymentState, { instance_info }: Pick<Planned, "instance_info">) {
  const capabilities = instance_info === unknown ? null : instance_info?.capabilities;
  const lost = prior.operations === null && isBlank(prior.instance_info?.capabilities);
  if (!lost || !capabilities || !isKnown(capabilities)) return prior;
  return { ...prior, instance_info: { ...prior.instance_info, capabilities } } satisfies DeploymentState;
}

/** The first plan after an upgrade; undefined for any other. It always updates, so that the mark does not outlast it. */
export function planUpgraded(args: PlanArgs<DeploymentSchema, Connection>): Planned | undefined {
  const { prior, planned, diagnostics } = args;
  if (!prior || prior.operations !== null) return undefined;

  // The upgrade also updates the nodes, which defers any data source that reads them. That must not reinstall.
  const pending = SYSTEM_ARGUMENTS.filter((name) => !isKnown(planned[name]));
  const from = (values: Planned) => Object.fromEntries(pending.map((name) => [name, values[name]]));
  const assumed = { ...planned, ...from(prior), operations: [UPDATE] };
  const result = planDeployment({ ...args, prior: withLostKeys(prior, assumed), planned: assumed });
  if (pending.length > 0 && args.replace.paths.length === 0) {
    diagnostics.warn(
      `${pending.join(", ")} is not known yet`,
      `The system on node ${prior.id} is kept. If the value turns out to have changed, the apply stops.`,
      pending.slice(0, 1),
    );
  }
  return { ...result, ...from(planned) };
}
