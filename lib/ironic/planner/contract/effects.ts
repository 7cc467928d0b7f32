import type { Step } from "../../../step";
import {
  bootsLive,
  isDeployed,
  isHalfDeployed,
  isIn,
  isReboot,
  refused,
  type DeployStep,
  type Failure,
  type Node,
  type PowerTarget,
} from "../../model";
import type { Action, Attempt, Purpose, TransitionWrite } from "../action";
import { standing } from "../attempts";
import type { Situation } from "../goal";
import { withoutAgentBoot } from "../node/agent-boot";

/** From least to most. */
export const ERASURES = ["none", "root_disk", "all_disks"] as const;
export type Erasure = (typeof ERASURES)[number];

/** What one step does to the machine, at worst. */
export interface PlannedEffect {
  step: string;
  erases: Erasure;
  /** Whether it restarts the machine, or stops a running system. */
  reboots: boolean;
}

export interface Effect extends PlannedEffect {
  /** False where something that we cannot see, such as a setting of the server, decides whether the worst happens. */
  certain: boolean;
}

export const harmless = (step: string): Effect => ({ step, erases: "none", reboots: false, certain: true });
const rebooting = (step: string): Effect => ({ ...harmless(step), reboots: true });
const erasing = (step: string, erases: Erasure): Effect => ({ ...rebooting(step), erases });
export const uncertain = (effect: Effect): Effect => ({ ...effect, certain: false });

/** What a failover does to the dead machine, if its BMC answers after all. */
export const FENCING = uncertain(rebooting("power off"));

export function isDisruptive({ erases, reboots }: PlannedEffect): boolean {
  return erases !== "none" || reboots;
}

export const stepName = (step: Pick<Step, "interface" | "step">) => `${step.interface}.${step.step}`;

/** Inspection through these interfaces does not boot the machine. */
const OUT_OF_BAND = /^(redfish|idrac.*|ilo|irmc|fake)$/;

export function inspectsInBand(inspectInterface: string | null | undefined): boolean {
  return !OUT_OF_BAND.test(inspectInterface ?? "");
}

const HARMLESS_INTERFACES = ["bios", "firmware", "management", "power"];
const ERASING_NAME = /erase|wipe|sanitize|factory_default|import_\w*configuration/;

/** Steps that a running system would not survive. Vendors name theirs freely, so only known harmless ones pass. */
export function mayErase(step: Pick<Step, "interface" | "step">): boolean {
  return !HARMLESS_INTERFACES.includes(step.interface) || ERASING_NAME.test(step.step);
}

/** What a write does to the machine. One that changes only Ironic's record has no effects. */
export function effectsOf(node: Node, write: Attempt): Effect[] {
  if (write.kind === "power") return write.beginsReboot ? [] : [powerEffect(node, write.target)];
  return write.kind === "transition" ? transitionEffects(node, write) : [];
}

function powerEffect(node: Node, target: PowerTarget): Effect {
  const stopsSystem = isDeployed(node) && target !== "power on";
  return stopsSystem || isReboot(target) ? rebooting(target) : harmless(target);
}

function transitionEffects(node: Node, { transition, purposes }: TransitionWrite): Effect[] {
  switch (transition.target) {
    case "manage":
    case "adopt":
      return [harmless(transition.target)];
    case "abort":
      // Ironic restarts the machine if the failed servicing had tried to boot the agent.
      return [isIn(node, "service failed") ? uncertain(rebooting("abort")) : harmless("abort")];
    case "inspect":
      return [inspectsInBand(node.inspect_interface) ? rebooting("inspect") : harmless("inspect")];
    case "provide":
      return [withAutomatedCleaning(node, harmless("provide"))];
    case "deleted":
      return [withAutomatedCleaning(node, rebooting("undeploy"))];
    case "clean":
      return stepEffects(withoutAgentBoot(transition.clean_steps), purposes);
    case "service":
      return stepEffects(withoutAgentBoot(transition.service_steps), purposes);
    case "rescue":
    case "unrescue":
      return [rebooting(transition.target)];
    case "active":
      return installationEffects(node, "deploy", transition.deploy_steps);
    case "rebuild":
      // Starting a first deployment over takes this verb too, and is still what its plan listed.
      return installationEffects(node, isHalfDeployed(node) ? "deploy" : "rebuild", transition.deploy_steps);
  }
}

function installationEffects(node: Node, step: string, deploySteps: readonly DeployStep[] | undefined): Effect[] {
  return [...beyondRootDisk(node, deploySteps), erasing(step, bootsLive(node.instance_info) ? "none" : "root_disk")];
}

/** The API does not tell whether the server cleans the nodes that do not say so themselves. */
function withAutomatedCleaning({ automated_clean }: Node, effect: Effect): Effect {
  if (automated_clean === false) return effect;
  return { ...erasing(effect.step, "all_disks"), certain: automated_clean === true };
}

/** Only the node's own list tells whether a BIOS change takes one step or two, so they count as one. */
function stepEffects(steps: readonly Step[], purposes: readonly Purpose[] = []): Effect[] {
  const setsBios = (step: Step | undefined) => step !== undefined && stepName(step) === "bios.apply_configuration";
  const isSecondRound = (index: number) =>
    purposes.includes("bios") && setsBios(steps[index]) && setsBios(steps[index - 1]);
  return steps.filter((_, index) => !isSecondRound(index)).map((step) => stepEffect(step, purposes));
}

function stepEffect(step: Step, purposes: readonly Purpose[]): Effect {
  if (!mayErase(step)) return rebooting(stepName(step));
  // We know what our own RAID steps do, and can only guess at the steps that a user or a plugin names.
  const isOurs = !purposes.includes("steps") && (step.interface === "raid" || ERASING_NAME.test(step.step));
  return { ...erasing(stepName(step), "all_disks"), certain: isOurs };
}

/** A deployment writes to the root disk alone, unless steps are added to it: directly, or by the traits of templates. */
function beyondRootDisk({ instance_info }: Node, steps: readonly DeployStep[] = []): Effect[] {
  const names = steps
    .filter((step) => step.priority > 0 && (step.interface === "raid" || ERASING_NAME.test(step.step)))
    .map(stepName);
  if (Array.isArray(instance_info.traits) && instance_info.traits.length > 0) names.push("deploy templates");
  return names.map((name) => uncertain(erasing(name, "all_disks")));
}

/** Whether the step puts a new system on the machine. */
export function installs({ step }: PlannedEffect): boolean {
  return step === "deploy" || step === "rebuild";
}

/** Whether a running system does not come back by itself after this step. */
export function stopsSystem({ step }: PlannedEffect): boolean {
  return ["undeploy", "rescue", "power off", "soft power off"].includes(step);
}

const WIPES = ["wipes", "may wipe"] as const;

/** What a step loses. The API does not tell whether automated cleaning goes beyond the partition tables. */
function lossOf({ step, erases }: PlannedEffect): readonly [does: string, may: string, what: string] {
  if (erases === "root_disk") return ["overwrites", "may overwrite", "the root disk"];
  if (step === "deploy.erase_devices") return ["destroys", "may destroy", "the data on all disks"];
  if (step === "deploy.erase_devices_metadata") return [...WIPES, "the partition tables of all disks"];
  if (step === "provide" || step === "undeploy") return [...WIPES, "at least the partition tables of all disks"];
  return ["erases", "may erase", "all disks"];
}

/** An effect in words, such as `rebuild (overwrites the root disk)`. */
export function describeEffect(effect: Effect): string {
  const { step, erases, reboots, certain } = effect;
  if (erases !== "none") {
    const [does, may, what] = lossOf(effect);
    return `${step} (${certain ? does : may} ${what})`;
  }
  if (!reboots || step.endsWith("rebooting")) return step;
  if (stopsSystem(effect)) return `${step} (${certain ? "stops" : "may stop"} the system)`;
  return `${step} (${certain ? "reboots" : "may reboot"})`;
}

/** The `field` of a refusal for going beyond the plan. */
export const UNPLANNED = "effects";

/** Refuses an action that would erase or reboot beyond the goal's effects. Each planned effect allows its step once. */
export function refusalIfUnplanned({ node, goal, attempts }: Situation, action: Action): Failure | undefined {
  if (typeof goal.effects !== "object" || (action.kind !== "transition" && action.kind !== "power")) return undefined;

  const unused = [...goal.effects];
  const useUp = (allows: (planned: PlannedEffect) => boolean) => {
    const index = unused.findIndex(allows);
    if (index >= 0) unused.splice(index, 1);
    return index >= 0;
  };
  for (const { step } of standing(attempts).flatMap((attempt) => effectsOf(node, attempt))) {
    useUp((planned) => planned.step === step);
  }
  const unplanned = effectsOf(node, action)
    .filter(isDisruptive)
    .filter((effect) => !useUp((planned) => covers(planned, effect)));
  if (unplanned.length === 0) return undefined;

  return refused(
    `needs a step that the plan did not list: ${unplanned.map(describeEffect).join(", ")}`,
    "The node has changed since the plan was made, and the step was not started. Make a new plan, and read it.",
    UNPLANNED,
  );
}

function covers(planned: PlannedEffect, effect: PlannedEffect): boolean {
  const erasesEnough = ERASURES.indexOf(planned.erases) >= ERASURES.indexOf(effect.erases);
  return planned.step === effect.step && erasesEnough && (planned.reboots || !effect.reboots);
}
