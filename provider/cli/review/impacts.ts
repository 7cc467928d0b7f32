import { isDisruptive, type PlannedEffect, type Preview } from "../../../lib/ironic/planner";
import { entry, isObject, pick } from "../../../lib/json";
import { actions, effectsOfOneOff, worstGoalOf } from "../../actions";
import { FINISH_DEPLOYING, type ShownPreview, showPreview, NO_PREVIEW, plannedEffects } from "../../common";
import { type Fields, isKnown, sameJson, type Schema } from "../../plugin";
import { allocationSchema, type AllocationState } from "../../resources";
import {
  type DeploymentDraftState,
  deploymentSchema,
  type DeploymentState,
  previewDeploymentDraft,
  previewUndeployDraft,
} from "../../resources/deployment";
import {
  type NodeV1,
  type NodeV1Draft,
  nodeV1Schema,
  previewNodeV1Draft,
  previewNodeV1Removal,
} from "../../resources/legacy";
import {
  type NodeDraftState,
  nodeSchema,
  type NodeState,
  previewNodeDraft,
  previewRemoval,
} from "../../resources/node";
import { isNode, type Machine, Machines } from "./machines";
import { draftFrom, type PlannedInvocation, type PlannedResource, type SavedPlan } from "./plan-file";

/** A step of a change, with the words that the plan has for it. */
export interface Operation extends PlannedEffect {
  description: string;
}

/** What one half of a change, or one action, does to one machine. */
export interface Impact {
  address: string;
  machine: Machine;
  operations: Operation[];
  refusal: ShownPreview["refusal"];
}

/** How to preview a type of resource from what a plan shows of it. */
interface Previewer {
  schema: Schema;
  change(prior: Fields | null, planned: Fields): Preview;
  destroy(prior: Fields, machines: Machines): Preview;
}

const PREVIEWERS: Record<string, Previewer> = {
  ironic_node: {
    schema: nodeSchema,
    change: (prior, planned) => previewNodeDraft(prior as NodeState | null, planned as NodeDraftState),
    destroy: (prior) => previewRemoval(prior as NodeState, {}),
  },
  ironic_node_v1: {
    schema: nodeV1Schema,
    change: (prior, planned) => previewNodeV1Draft(prior as NodeV1 | null, planned as NodeV1Draft),
    destroy: (prior) => previewNodeV1Removal(prior as NodeV1),
  },
  ironic_deployment: {
    schema: deploymentSchema,
    change: (prior, planned) =>
      previewDeploymentDraft(prior as DeploymentState | null, planned as DeploymentDraftState),
    destroy: (prior, machines) => {
      const state = prior as DeploymentState;
      return previewUndeployDraft(state, machines.factsBefore(state.id));
    },
  },
};

/** Everything that the plan does to machines. A refusal whose obstacle the same plan removes is left out. */
export function impactsOf(plan: SavedPlan): Impact[] {
  const machines = new Machines(plan);
  // A node is made ready before a system is installed on it, and the plan lists them the other way round.
  const resources = plan.resource_changes.toSorted((a, b) => Number(isNode(b)) - Number(isNode(a)));
  const fencing = resources.flatMap((resource) => impactsOfFencing(resource, machines));
  // No path undeploys a machine that a failover has left.
  const isSpared = ({ machine, operations }: Impact) =>
    operations.some(isUndeploy) && fencing.some((each) => each.machine === machine);
  const changes = resources.flatMap((resource) => [
    ...impactsOfDeparture(resource, machines),
    ...impactsOfResource(resource, machines),
  ]);
  const impacts = [
    ...fencing,
    ...changes.filter((impact) => !isSpared(impact)),
    ...plan.action_invocations.flatMap((invocation) => impactsOfAction(invocation, machines)),
  ];
  const undeploys = ({ operations, refusal }: Impact) =>
    operations.some(isUndeploy) && refusal?.obstacle !== "protected";
  const undeployed = new Set(impacts.filter(undeploys).map(({ machine }) => machine));
  const isRemoved = ({ machine, refusal }: Impact) =>
    (refusal?.obstacle === "deployed" && undeployed.has(machine)) ||
    (refusal?.obstacle === "maintenance" && machines.leavesMaintenance(machine));
  return impacts.map((impact) => (isRemoved(impact) ? { ...impact, refusal: null } : impact));
}

/** The machine that the update of a deployment leaves for another. */
function leftBy(resource: PlannedResource, machines: Machines): Machine | undefined {
  const { type, change } = resource;
  if (type !== "ironic_deployment" || !change.actions.includes("update")) return undefined;
  return isObject(change.after_unknown) && change.after_unknown.id === true ? machines.before(resource) : undefined;
}

const isUndeploy = ({ step }: PlannedEffect) => step === "undeploy";

/** An allocation's effects are on the dead machines that it has left, one on each. */
function impactsOfFencing({ address, type, change }: PlannedResource, machines: Machines): Impact[] {
  if (type !== "ironic_allocation" || !change.after || !change.actions.includes("update")) return [];
  const planned = draftFrom(allocationSchema, change.after, change.after_unknown) as AllocationState;
  return (planned.abandoned_nodes ?? []).map((uuid, index) => {
    const impact = impactOf(address, machines.named(uuid, address), { ...NO_PREVIEW, ...planned });
    return { ...impact, operations: impact.operations.slice(index, index + 1) };
  });
}

/** A move undeploys the machine that it leaves. */
function impactsOfDeparture(resource: PlannedResource, machines: Machines): Impact[] {
  const { address, change } = resource;
  const machine = leftBy(resource, machines);
  if (!machine || !change.before || !change.after) return [];
  const prior = draftFrom(deploymentSchema, change.before) as DeploymentState;
  const planned = draftFrom(deploymentSchema, change.after, change.after_unknown);
  const shown = listedIn(planned) ?? showPreview(previewUndeployDraft(prior, machines.factsBefore(prior.id)));
  const operations = impactOf(address, machine, shown).operations.filter(isUndeploy);
  return operations.length > 0 ? [{ address, machine, operations, refusal: null }] : [];
}

function impactsOfResource(resource: PlannedResource, machines: Machines): Impact[] {
  const { address, mode, type, change } = resource;
  const previewer = entry(PREVIEWERS, type);
  if (!previewer || mode !== "managed") return [];
  const prior = change.before ? draftFrom(previewer.schema, change.before) : null;
  const planned = change.after ? draftFrom(previewer.schema, change.after, change.after_unknown) : null;
  const impacts: Impact[] = [];

  const creates = change.actions.includes("create");
  // Terraform also shows an update where only the sensitivity of a value changes. It then calls no provider.
  const updates = change.actions.includes("update") && !sameJson(prior, planned);
  if (planned && (creates || updates)) {
    const shown = listedIn(planned) ?? showPreview(previewer.change(creates ? null : prior, planned));
    const impact = impactOf(address, machines.after(resource), shown);
    const isElsewhere = (operation: Operation) => leftBy(resource, machines) !== undefined && isUndeploy(operation);
    impacts.push({ ...impact, operations: impact.operations.filter((operation) => !isElsewhere(operation)) });
  }
  if (!prior || !change.actions.includes("delete")) return impacts;
  const destruction = impactOf(address, machines.before(resource), showPreview(previewer.destroy(prior, machines)));
  return impacts[0] && covers(impacts[0], destruction) ? impacts : [destruction, ...impacts];
}

/** A deployment that replaces another on the same node lists that one's undeploy itself, or carries on without one. */
function covers(creation: Impact, destruction: Impact): boolean {
  const steps = creation.operations.map(({ step }) => step);
  if (steps.includes(FINISH_DEPLOYING)) return true;
  const erasing = destruction.operations.filter(isDisruptive);
  if (erasing.length === 0) return creation.refusal !== null && creation.refusal.reason === destruction.refusal?.reason;
  return creation.machine === destruction.machine && erasing.every(({ step }) => steps.includes(step));
}

/** Undefined while the preview depends on values that are not known, and in a plan made by an earlier release. */
function listedIn(planned: Fields): ShownPreview | undefined {
  const shown = pick(planned, ["operations", "effects", "refusal"]);
  return isKnown(shown) && shown.effects !== null ? (shown as ShownPreview) : undefined;
}

function impactsOfAction({ address, type, config_values, config_unknown }: PlannedInvocation, machines: Machines) {
  const action = actions.find(({ name }) => name === type);
  if (!action) return [];
  const config = draftFrom(action.schema, config_values ?? {}, config_unknown);
  const machine = machines.named(config.node_uuid, address);
  const goal = worstGoalOf(type, config);
  const refusal = machines.isDeployedThroughout(machine) ? goal.oneOff?.ifDeployed : undefined;
  return [impactOf(address, machine, showPreview({ effects: effectsOfOneOff(goal), refusal }))];
}

function impactOf(address: string, machine: Machine, shown: ShownPreview): Impact {
  const operations = plannedEffects(shown).map((effect, index) => ({
    ...effect,
    description: shown.operations?.[index] ?? effect.step,
  }));
  return { address, machine, operations, refusal: shown.refusal };
}
