import { isBlank, pick } from "../../../lib/json";
import { ONLY_UPDATE } from "../../common";
import { isKnown, type PartialStateOf, unknown, type UpgradeArgs } from "../../plugin";
import { planDeployment } from "./plan/plan";
import { unknownSystemArguments } from "./plan/preview";
import type { DeploymentDraftState, DeploymentPlanArgs, DeploymentSchema, DeploymentState } from "./schema";

/**
 * State of openshift-metal3/ironic. Its arguments kept their names, and its maps of text are valid dynamic values.
 * An upgrade has no private state, so null `operations` marks the result until the first update.
 */
export function upgradeDeployment({ state }: UpgradeArgs): PartialStateOf<DeploymentSchema> {
  return {
    ...(state as PartialStateOf<DeploymentSchema>),
    pending: [],
    on_destroy: "undeploy",
    operations: null,
  };
}

/** Earlier releases had no `pending`, and stored "replace" where `on_change` was not set. */
export function reopenDeployment(state: DeploymentState): DeploymentState {
  const on_change = (state.on_change as string) === "replace" ? null : state.on_change;
  return { ...state, on_change, pending: state.pending ?? [] };
}

/** The old provider dropped `instance_info.capabilities` from its state, so the configuration's word is taken for it. */
export function withLostKeys(prior: DeploymentState, { instance_info }: Pick<DeploymentDraftState, "instance_info">) {
  const capabilities = instance_info === unknown ? null : instance_info?.capabilities;
  const lost = prior.operations === null && isBlank(prior.instance_info?.capabilities);
  if (!lost || !capabilities || !isKnown(capabilities)) return prior;
  return { ...prior, instance_info: { ...prior.instance_info, capabilities } } satisfies DeploymentState;
}

/** The first plan after an upgrade always updates, so that the mark does not outlast it. */
export async function planUpgradable(args: DeploymentPlanArgs): Promise<DeploymentDraftState> {
  const { prior, planned, diagnostics } = args;
  if (!prior || prior.operations !== null) return planDeployment(args);

  // The upgrade also updates the nodes, which defers any data source that reads them. That must not reinstall.
  const pending = unknownSystemArguments(planned);
  const assumed = { ...planned, ...pick(prior, pending), ...ONLY_UPDATE };
  const result = await planDeployment({ ...args, prior: withLostKeys(prior, assumed), planned: assumed });
  if (pending.length > 0 && args.replace.length === 0) {
    diagnostics.warn(
      `${pending.join(", ")} is not known yet`,
      `The system on node ${prior.id} is kept. If the value turns out to have changed, a first-boot setting is only recorded, and a new image stops the apply.`,
      pending.slice(0, 1),
    );
  }
  return { ...result, ...pick(planned, pending) };
}
