import { currentStep, isIn, type Node, type Verb } from "../../model";
import type { Write } from "../../planner";
import type { Progress } from "../options";

export const UNCHECKED = "could not be checked in full";

/** Tells a run's listener what happens to the node. */
export class Narrator {
  /** The step that was seen running last, since the latest verb. */
  step: string | undefined;
  readonly #warned = new Set<string>();
  #reported: string | undefined;
  #awaited: string | undefined;
  /** The verb whose automated cleaning should erase the disks, until that has been seen to run. */
  #awaitedErase: Verb | undefined;
  #lastCleaningBeforeVerb: string | undefined;

  constructor(private readonly report: (progress: Progress) => void = () => undefined) {}

  saw(node: Node): void {
    const step = currentStep(node);
    this.step = step ?? this.step;
    const summary = `${node.provision_state}/${step}`;
    if (summary !== this.#reported) this.report({ kind: "state", node, step });
    this.#reported = summary;
    if (this.#awaitedErase) this.#watchErase(node, step);
  }

  /** Says why nothing happens, unless that was the last thing said. */
  waits(node: Node, message: string): void {
    if (message !== this.#awaited) this.report({ kind: "wait", node, message });
    this.#awaited = message;
  }

  wrote(node: Node, write: Write): void {
    this.#awaited = undefined;
    this.report({ kind: "write", node, write });
    if (write.kind !== "transition") return;
    this.step = undefined;
    this.warn(node, write.warnings);
    const { target } = write.transition;
    const cleans = (target === "provide" || target === "deleted") && node.automated_clean !== false;
    this.#awaitedErase = cleans ? target : undefined;
    this.#lastCleaningBeforeVerb = lastCleaning(node);
  }

  /** Tells of what could not be checked, each thing once. */
  warn(node: Node, messages: readonly string[] = [], summary = UNCHECKED): void {
    for (const message of messages.filter((message) => !this.#warned.has(message))) {
      this.#warned.add(message);
      this.report({ kind: "warning", node, summary, message });
    }
  }

  failedToResume(node: Node, { message }: Error): void {
    this.report({ kind: "warning", node, summary: "is still drained", message });
  }

  /** A server that does not clean makes the node available at once, without a step and without booting the agent. */
  #watchErase(node: Node, step: string | undefined): void {
    // An agent that is already running may finish between two looks.
    const hasCleaned = ![undefined, this.#lastCleaningBeforeVerb].includes(lastCleaning(node));
    if (step !== undefined || isIn(node, "clean wait") || hasCleaned) this.#awaitedErase = undefined;
    if (!this.#awaitedErase || !isIn(node, "available")) return;
    const done = this.#awaitedErase === "deleted" ? "undeployed" : "made available";
    this.#awaitedErase = undefined;
    this.report({ kind: "warning", node, summary: `was ${done}, and no erase was seen`, message: noEraseAdvice(node) });
  }
}

const lastCleaning = (node: Node) => node.driver_internal_info?.agent_cached_clean_steps_refreshed ?? undefined;

function noEraseAdvice({ automated_clean }: Node): string {
  const seen = "Ironic was not seen to run any clean step, so the old data may still be on the disks.";
  if (automated_clean) return `${seen} Check that the node's deploy interface and the server have an erase step.`;
  return `${seen} The server's automated cleaning may be off. Set automated_clean on the node to decide it there.`;
}
