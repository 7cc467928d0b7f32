import { entry } from "../../../json";
import {
  AGENT_BOOT_STEP,
  currentStep,
  isSettled,
  type Node,
  nodeLabel,
  type Probe,
  probeLabel,
  type ProvisionState,
  type Verb,
} from "../../model";
import type { Write } from "../../planner";
import type { Progress } from "../options";

/** An event in words, such as `Node "a": cleaning, raid.create_configuration`. It holds no value that was sent. */
export function describeProgress(progress: Progress): string {
  const node = `Node ${nodeLabel(progress.node)}`;
  switch (progress.kind) {
    case "state":
      return `${node}: ${describeState(progress.node, progress.step)}`;
    case "write":
      return `${node}: ${describeWrite(progress.write)}`;
    case "wait":
      return `${node} ${progress.message}`;
    case "warning":
      return `${node} ${progress.summary}. ${progress.message}`;
  }
}

/** The states in which Ironic waits for the machine, and the work that each is part of. */
const WAITING: Readonly<Partial<Record<ProvisionState, string>>> = {
  "inspect wait": "inspecting",
  "clean wait": "cleaning",
  "wait call-back": "deploying",
  "rescue wait": "rescuing",
  "service wait": "servicing",
};

function describeState({ provision_state }: Node, step: string | undefined): string {
  const work = entry(WAITING, provision_state);
  if (work) return `${work}, waiting for ${step && step !== AGENT_BOOT_STEP ? step : "the agent"}`;
  const state = provision_state === "enroll" ? "enrolled" : provision_state;
  return step ? `${state}, ${step}` : state;
}

/** Ironic names some verbs after the state that they lead to, which would read as if the node were there. */
const VERBS: Readonly<Record<Verb, string>> = {
  manage: "is being made manageable",
  inspect: "its inspection has begun",
  clean: "its cleaning has begun",
  provide: "is being made available",
  adopt: "its adoption has begun",
  active: "its deployment has begun",
  rebuild: "its rebuild has begun",
  deleted: "its undeploy has begun",
  service: "its servicing has begun",
  rescue: "its rescue has begun",
  unrescue: "is leaving its rescue",
  abort: "its work is being aborted",
};

const WRITES: Readonly<Record<Exclude<Write["kind"], "transition" | "power">, string>> = {
  patch: "its record was updated",
  "set-traits": "its traits were set",
  "create-port": "a port was added",
  "patch-port": "a port was updated",
  "delete-port": "a port was removed",
  "attach-vif": "a VIF was attached",
  "detach-vif": "a VIF was detached",
  "set-raid": "the RAID to build was recorded",
  "set-maintenance": "its maintenance has begun",
  "clear-maintenance": "its maintenance has ended",
  allocate: "its allocation was put back",
  delete: "its record was deleted",
};

function describeWrite(write: Write): string {
  if (write.kind === "power") return `its BMC was asked for "${write.target}"`;
  return write.kind === "transition" ? VERBS[write.transition.target] : WRITES[write.kind];
}

/** The messages of `wait` events. */
export const WAITS = {
  turn: "waits for its turn",
  image: "waits for its image to be fetched and checked",
  ironic: "waits for Ironic, which is busy or does not answer",
  drain: "waits to be drained",
  resume: "waits to be resumed",
  answer: (probe: Probe) => `waits for its system to answer at ${probeLabel(probe)}`,
  otherRun: (node: Node) =>
    isSettled(node)
      ? "waits to see whether the run that began its work is still alive"
      : `waits for the work that another run began: ${describeState(node, currentStep(node))}`,
};
