import { backoff, type Clock, deadline } from "../../clock";
import { isApiError, isTransient } from "../api";
import { currentStep, failed, type Failure, IronicError, isSettled, movedSince, type Node, NodeError } from "../model";
import { type Goal, next, type Observation, type Retry, transitions, type Write } from "../planner";
import type { Provisioner } from "./provisioner";

export type Progress = { node: Node } & (
  | { /** The node's state or step is new. */ kind: "state"; step: string | undefined }
  | { /** A write has taken effect. `node` is as it was before. */ kind: "write"; write: Write }
  | { kind: "warning"; message: string }
);

export interface RunOptions {
  signal?: AbortSignal | undefined;
  /** For the whole call, less any wait for a turn to reboot. Three hours by default: erasing large disks is slow. */
  timeoutSeconds?: number | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

export interface Engine {
  provisioner: Provisioner;
  clock: Clock;
  /** How long to keep trying a write that gets no answer, in milliseconds. */
  patience: number;
  /** The nodes whose last write Ironic was too busy for. */
  queue: Set<string>;
}

export const DEFAULT_TIMEOUT = 3 * 3600;
/** A write that Ironic accepts this often without the planner being satisfied will never satisfy it. */
const MOST_REPEATS = 6;
const HISTORY_LINES = 5;
/** The longer the queue, the longer each pause in it, so that together its nodes try a few times a second. */
const longestPause = (queued: number) => Math.min(Math.max(queued * 400, 2000), 60_000);

/** The only loop: observe, decide, act, until the goal holds. Returns the node, or null once it is gone. */
export async function converge(engine: Engine, start: Observation, goal: Goal, options: RunOptions = {}) {
  const seconds = options.timeoutSeconds ?? DEFAULT_TIMEOUT;
  const limit = deadline(engine.clock, seconds, options.signal);
  const run = new Run(engine, start, goal, limit.signal, options.onProgress);
  try {
    return await run.toGoal();
  } catch (error) {
    if (limit.expired()) {
      const advice = `${run.obstacle ?? "Ironic carries on."} Try again, or raise the timeout.`;
      throw run.error(failed(`was not ready within ${seconds} s`, advice));
    }
    if (error instanceof NodeError || !(error instanceof IronicError)) throw error;
    throw run.error(failed("could not be changed", error.message), { cause: error });
  } finally {
    limit.cancel();
    engine.queue.delete(start.node.uuid);
  }
}

class Run {
  readonly #attempts: (Write | Retry)[] = [];
  #step: string | undefined;
  #reported: string | undefined;
  /** The run of failed writes that is going on, if any. */
  #trouble: { since: number; retries: number; error?: unknown } | undefined;

  constructor(
    private readonly engine: Engine,
    private observation: Observation,
    private readonly goal: Goal,
    private readonly signal: AbortSignal,
    private readonly report: (progress: Progress) => void = () => undefined,
  ) {}

  async toGoal(): Promise<Node | null> {
    const { provisioner } = this.engine;
    for (;;) {
      this.signal.throwIfAborted();
      const { node } = this.observation;
      this.#note(node);
      const action = next(this.observation, this.goal, this.#attempts);
      let known: Partial<Omit<Observation, "node"> & { node: Node | null }> = this.observation;
      switch (action.kind) {
        case "done":
          return node;
        case "fail":
          throw this.error(action, { history: action.code === "failed" ? await this.#history() : [] });
        case "retry":
          this.#attempts.push(action);
          break;
        case "read":
          known = { ...known, [action.part]: await provisioner.observe(node.uuid, action.part, this.signal) };
          break;
        case "wait":
          known = { ports: known.ports, node: await this.#wait() };
          break;
        default:
          known = await this.#write(action);
      }
      const current = known.node === undefined ? await provisioner.observe(node.uuid, "node", this.signal) : known.node;
      if (current) this.observation = { ...known, node: current };
      else if (this.goal.kind === "remove" || this.goal.kind === "undeploy") return null;
      else throw this.error(failed("was deleted by somebody else", "Enrol it again."));
    }
  }

  /** Why the write that is due has not been accepted yet. */
  get obstacle(): string | undefined {
    const error = this.#trouble?.error;
    return error instanceof IronicError ? error.message : undefined;
  }

  error(failure: Failure, context: ConstructorParameters<typeof NodeError>[2] = {}): NodeError {
    const { node } = this.observation;
    // Ironic forgets the step when it fails, and a poll may have missed it. Its error text is the better witness.
    const named = /\bstep (\w+\.\w+)/.exec(node.last_error ?? "")?.[1];
    const step = named ?? this.#step ?? transitions(this.#attempts).at(-1)?.transition.target;
    return new NodeError(node, failure, { step: failure.code === "failed" ? step : undefined, ...context });
  }

  /** Undefined when the node must be read: little is known about a busy one, and that is enough only to wait on. */
  async #wait(): Promise<Node | null | undefined> {
    const node = await this.engine.provisioner.changed(this.observation.node, this.signal);
    return !node || isSettled(node) || next({ node }, this.goal, this.#attempts).kind === "wait" ? node : undefined;
  }

  async #write(write: Write) {
    const { provisioner, clock, queue } = this.engine;
    const { node } = this.observation;
    const text = JSON.stringify(write);
    if (this.#attempts.filter((attempt) => JSON.stringify(attempt) === text).length >= MOST_REPEATS) {
      const what = write.kind === "patch" ? write.ops.map((op) => op.path).join(", ") : write.kind;
      throw this.error(failed(`does not keep a change (${what})`, "Ironic rewrites it, or another client undoes it."));
    }
    try {
      const known = await provisioner.perform(this.observation, write, this.signal);
      this.#tookEffect(write);
      return write.kind === "delete" ? { node: null } : { ...known };
    } catch (error) {
      const aborting = write.kind === "transition" && write.transition.target === "abort";
      if (aborting && this.goal.kind === "remove" && isApiError(error, "invalid", "wrong-state")) {
        // Not every interface can abort. The wait then runs its course.
        this.#attempts.push(write);
        return {};
      }
      const { retries } = this.#tolerate(error);
      const busy = isApiError(error, "busy") && error.fromIronic;
      if (busy) queue.add(node.uuid);
      await clock.sleep(backoff(retries, longestPause(busy ? queue.size : 0)), this.signal);
      const now = await provisioner.observe(node.uuid, "node", this.signal);
      // The reply may have been lost after Ironic acted on the verb. A refusal leaves no such doubt.
      const doubtful = write.kind === "transition" && !isApiError(error, "locked", "wrong-state");
      const moved = now && (now.provision_state !== node.provision_state || movedSince(now, node.provision_updated_at));
      if (doubtful && moved) this.#tookEffect(write);
      return { node: now };
    }
  }

  /** Rethrows unless the write is worth another try. Locks and 503s are a queue, which only the deadline ends. */
  #tolerate(error: unknown) {
    const trouble = (this.#trouble ??= { since: this.engine.clock.now(), retries: -1 });
    trouble.retries++;
    trouble.error = error;
    const queued = isApiError(error, "locked", "busy") && error.fromIronic;
    const patient = this.engine.clock.now() - trouble.since < this.engine.patience;
    // The state may have moved on since we looked. If it has not, the refusal stands.
    const overtaken = isApiError(error, "wrong-state", "not-found") && trouble.retries < 2;
    if (queued || overtaken || (isTransient(error) && patient)) return trouble;
    throw error;
  }

  #tookEffect(write: Write): void {
    const { node } = this.observation;
    this.#trouble = undefined;
    this.engine.queue.delete(node.uuid);
    this.#attempts.push(write);
    this.report({ kind: "write", node, write });
    if (write.kind !== "transition") return;
    this.#step = undefined;
    for (const message of write.warnings ?? []) this.report({ kind: "warning", node, message });
  }

  #note(node: Node): void {
    const step = currentStep(node);
    this.#step = step ?? this.#step;
    const summary = `${node.provision_state}/${step}`;
    if (summary !== this.#reported) this.report({ kind: "state", node, step });
    this.#reported = summary;
  }

  async #history() {
    const events = this.engine.provisioner.observe(this.observation.node.uuid, "history", this.signal);
    // It only adds to an error, so it must not replace one.
    return (await events.catch(() => [])).slice(-HISTORY_LINES);
  }
}
