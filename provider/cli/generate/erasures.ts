import { getOrMake } from "../../../lib/cache";
import type { Effect } from "../../../lib/ironic/planner";
import {
  type DeploymentDraftState,
  deploymentSchema,
  type DeploymentSchema,
  previewCreation,
} from "../../resources/deployment";
import { type NodeDraftState, nodeSchema, type NodeSchema, previewNodeDraft } from "../../resources/node";
import { counted } from "../command";
import { type Arguments, literal } from "./hcl";
import { draftOf } from "./resources";

/** What the first apply does to a host, by the provider's own preview. */
export function effectsOfHost(
  node: Arguments<NodeSchema>,
  deployment: Arguments<DeploymentSchema> | undefined,
): Effect[] {
  const { effects } = previewNodeDraft(null, draftOf(nodeSchema, node) as NodeDraftState);
  if (!deployment) return effects;
  return [...effects, ...effectsOfDeployment(deployment)];
}

/** A fleet has many systems of a few shapes, and a preview takes milliseconds. */
const effectsByShape = new Map<string, Effect[]>();

function effectsOfDeployment(deployment: Arguments<DeploymentSchema>): Effect[] {
  // These only tell one system from another.
  const { node_uuid, hostname, network, metadata, ready, ...shared } = deployment;
  const shape = literal(shared);
  const draft = () => draftOf(deploymentSchema, deployment) as DeploymentDraftState;
  return getOrMake(effectsByShape, shape, () => previewCreation(draft()).effects);
}

/** Which machines an apply erases. Those that are erased by the same steps share a line. */
export class Erasures {
  readonly #sure = new Map<string, string[]>();
  readonly #possible = new Map<string, string[]>();

  add(name: string, effects: readonly Effect[]): void {
    const erasing = effects.filter(({ erases }) => erases !== "none");
    if (erasing.length === 0) return;
    const namesBySteps = erasing.some(({ certain }) => certain) ? this.#sure : this.#possible;
    const steps = erasing.map(({ step }) => step).join(", ");
    getOrMake(namesBySteps, steps, () => []).push(name);
  }

  get summary(): string[] {
    if (this.#sure.size + this.#possible.size === 0) return ["An apply erases nothing."];
    return [
      ...section(this.#sure, (machines) => `An apply ERASES THE DISKS of ${machines}:`),
      ...section(this.#possible, (machines) => `An apply MAY ERASE THE DISKS of ${machines}, as the server decides:`),
      "If they run systems that must stay, generate with --adopt.",
    ];
  }
}

function section(namesBySteps: ReadonlyMap<string, string[]>, heading: (machines: string) => string): string[] {
  const count = [...namesBySteps.values()].flat().length;
  const lines = [...namesBySteps].map(([steps, names]) => `  ${someOf(names)} (${steps})`);
  return count > 0 ? [heading(counted(count, "machine")), ...lines] : [];
}

const MOST_NAMES = 100;

/** As many names as a person would read. */
export function someOf(names: readonly string[]): string {
  const shown = names.slice(0, MOST_NAMES).join(", ");
  return names.length > MOST_NAMES ? `${shown} and ${names.length - MOST_NAMES} more` : shown;
}
