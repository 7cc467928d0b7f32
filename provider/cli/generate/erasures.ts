import type { Effect } from "../../../lib/ironic/planner";
import {
  type DeploymentDraftState,
  deploymentSchema,
  type DeploymentSchema,
  previewCreation,
  withDeploymentStandIns,
} from "../../resources/deployment";
import { type NodeDraftState, nodeSchema, type NodeSchema, previewNodeDraft } from "../../resources/node";
import { counted } from "../command";
import type { Arguments } from "./hcl";
import { draftOf } from "./resources";

/** What the first apply does to a host, by the provider's own preview. */
export function effectsOfHost(
  node: Arguments<NodeSchema>,
  deployment: Arguments<DeploymentSchema> | undefined,
): Effect[] {
  const { effects } = previewNodeDraft(null, draftOf(nodeSchema, node) as NodeDraftState);
  if (!deployment) return effects;
  const planned = withDeploymentStandIns(null, draftOf(deploymentSchema, deployment) as DeploymentDraftState);
  return [...effects, ...previewCreation(planned, false).effects];
}

/** The lines that say which machines an apply erases. `effects` has those of each machine, by name. */
export function summariseErasures(effects: ReadonlyMap<string, Effect[]>): string[] {
  const machines = [...effects].map(([name, all]) => ({
    name,
    erasing: all.filter(({ erases }) => erases !== "none"),
  }));
  const erased = machines.filter(({ erasing }) => erasing.length > 0);
  if (erased.length === 0) return ["An apply erases nothing."];

  const surely = erased.filter(({ erasing }) => erasing.some(({ certain }) => certain));
  const perhaps = erased.filter(({ erasing }) => !erasing.some(({ certain }) => certain));
  return [
    ...section(`An apply ERASES THE DISKS of ${counted(surely.length, "machine")}:`, surely),
    ...section(
      `An apply MAY ERASE THE DISKS of ${counted(perhaps.length, "machine")}, as the server decides:`,
      perhaps,
    ),
    "If they run systems that must stay, generate with --adopt.",
  ];
}

/** Machines that are erased by the same steps share a line. */
function section(heading: string, machines: { name: string; erasing: Effect[] }[]): string[] {
  const namesBySteps = new Map<string, string[]>();
  for (const { name, erasing } of machines) {
    const steps = erasing.map(({ step }) => step).join(", ");
    const names = namesBySteps.get(steps) ?? [];
    names.push(name);
    namesBySteps.set(steps, names);
  }
  const lines = [...namesBySteps].map(([steps, names]) => `  ${names.join(", ")} (${steps})`);
  return lines.length > 0 ? [heading, ...lines] : [];
}
