import { entry } from "../../../json";
import type { Node } from "./replies";
import type { Transition } from "./requests";

/** `busy`: Ironic is working. `held`: a step waits for a person. Otherwise the node stays as it is. */
type Motion = "stable" | "failed" | "busy" | "held";

interface StateFacts {
  motion: Motion;
  /** Whether the disks hold, or may hold, somebody's system. */
  deployed: boolean;
}

const idle = <M extends Motion>(motion: M) => ({ motion, deployed: false });
const deployed = <M extends Motion>(motion: M) => ({ motion, deployed: true });

/** Every provision state of Ironic. */
export const STATES = {
  enroll: idle("stable"),
  verifying: idle("busy"),
  manageable: idle("stable"),
  inspecting: idle("busy"),
  "inspect wait": idle("busy"),
  "inspect failed": idle("failed"),
  cleaning: idle("busy"),
  "clean wait": idle("busy"),
  "clean hold": idle("held"),
  "clean failed": idle("failed"),
  available: idle("stable"),
  adopting: deployed("busy"),
  "adopt failed": deployed("failed"),
  deploying: deployed("busy"),
  "wait call-back": deployed("busy"),
  "deploy hold": deployed("held"),
  "deploy failed": deployed("failed"),
  active: deployed("stable"),
  deleting: idle("busy"),
  error: deployed("failed"),
  rescuing: deployed("busy"),
  "rescue wait": deployed("busy"),
  "rescue failed": deployed("failed"),
  rescue: deployed("stable"),
  unrescuing: deployed("busy"),
  "unrescue failed": deployed("failed"),
  servicing: deployed("busy"),
  "service wait": deployed("busy"),
  "service hold": deployed("held"),
  "service failed": deployed("failed"),
} satisfies Record<string, StateFacts>;

export type ProvisionState = keyof typeof STATES;
export type BusyState = {
  [State in ProvisionState]: (typeof STATES)[State]["motion"] extends "busy" ? State : never;
}[ProvisionState];
export type Verb = Transition["target"];

/** The state in which each verb sets Ironic to work, and where it leaves a node when it fails. */
export const VERBS: Record<Exclude<Verb, "abort">, { starts: BusyState; fails: readonly ProvisionState[] }> = {
  manage: { starts: "verifying", fails: ["enroll"] },
  inspect: { starts: "inspecting", fails: ["inspect failed"] },
  clean: { starts: "cleaning", fails: ["clean failed"] },
  provide: { starts: "cleaning", fails: ["clean failed"] },
  adopt: { starts: "adopting", fails: ["adopt failed"] },
  active: { starts: "deploying", fails: ["deploy failed"] },
  rebuild: { starts: "deploying", fails: ["deploy failed"] },
  deleted: { starts: "deleting", fails: ["error", "clean failed"] },
  service: { starts: "servicing", fails: ["service failed"] },
  rescue: { starts: "rescuing", fails: ["rescue failed"] },
  unrescue: { starts: "unrescuing", fails: ["unrescue failed"] },
};

type InState = { provision_state: string };

/** Undefined for a state that a later Ironic has added. */
export function stateOf({ provision_state }: InState): ProvisionState | undefined {
  return Object.hasOwn(STATES, provision_state) ? (provision_state as ProvisionState) : undefined;
}

export function factsOf(node: InState): StateFacts | undefined {
  return entry<StateFacts>(STATES, node.provision_state);
}

export function isIn(node: InState, ...states: readonly ProvisionState[]): boolean {
  return (states as readonly string[]).includes(node.provision_state);
}

/** A state that a later Ironic adds counts as deployed, which is the safe guess. */
export function isDeployed(node: InState): boolean {
  return factsOf(node)?.deployed ?? true;
}

/** Whether Ironic itself counts the node as deployed. After a failed adoption it does not, whatever the machine runs. */
export function hasInstance(node: InState): boolean {
  return isDeployed(node) && !isIn(node, "adopt failed");
}

/** Whether the node is deployed, and no undeploy has taken its instance away. */
export function holdsSystem(node: InState): boolean {
  return isDeployed(node) && !isIn(node, "error");
}

type Lockable = Pick<Node, "reservation" | "target_power_state">;

export function isLocked(node: Lockable): boolean {
  return Boolean(node.reservation || node.target_power_state);
}

/** The final state often shows while the conductor still holds its lock. */
export function isSettled(node: InState & Lockable): boolean {
  return factsOf(node)?.motion !== "busy" && !isLocked(node);
}

/** Ironic also locks an idle node for a moment: for a patch, a late heartbeat or a check of its power. */
export function isOnlyLocked(node: InState & Lockable): boolean {
  return isLocked(node) && isSettled({ ...node, reservation: null });
}

/** Whether a verb took effect since `provision_updated_at` was `since`. A 503 moves the stamp too, but leaves a note. */
export function movedSince(node: Pick<Node, "provision_updated_at" | "last_error">, since: string | null): boolean {
  return node.provision_updated_at !== since && !node.last_error?.startsWith("No free conductor workers");
}

/** The stamp to record before a verb. One that is on record stands while Ironic has only turned the verb away. */
export function stampBefore(
  node: Pick<Node, "provision_updated_at" | "last_error">,
  recorded: string | null | undefined,
) {
  return recorded === undefined || movedSince(node, recorded) ? node.provision_updated_at : recorded;
}

/** The step of a deployment that boots the agent. */
export const AGENT_BOOT_STEP = "deploy.deploy";

/** The step in progress, such as `raid.create_configuration`. */
export function currentStep(node: Pick<Node, "clean_step" | "deploy_step" | "service_step">): string | undefined {
  for (const { interface: owner, step } of [node.clean_step, node.deploy_step, node.service_step]) {
    // A back end's steps belong to no interface.
    if (typeof step === "string") return typeof owner === "string" ? `${owner}.${step}` : step;
  }
  return undefined;
}
