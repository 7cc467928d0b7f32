import { isDeepStrictEqual } from "node:util";
import { deadline, type Deadline } from "../../clock";
import { isApiError, isTransient, VersionError } from "../api";
import {
  failed,
  inBriefMaintenance,
  IronicError,
  isDeployed,
  isIn,
  isSettled,
  lastErrorOf,
  movedSince,
  NodeError,
  timedOut,
  type Failure,
  type FailureContext,
  type Node,
} from "../model";
import {
  attempted,
  effectsOf,
  isCheck,
  isDisruptive,
  isWrite,
  next,
  outdates,
  RELEASE,
  sent,
  transitions,
  unplannedAhead,
  writesAhead,
  type Action,
  type Attempt,
  type Check,
  type Goal,
  type Observation,
  type Parts,
  type TurnRequest,
  type Write,
} from "../planner";
import { DEFAULT_TIMEOUT, NEVER_ABORTED, type RunOptions } from "./options";
import { makeCheck } from "./preflight";
import { diagnoseFailure, diagnoseTimeout } from "./report/diagnosis";
import { Narrator } from "./report/narrator";
import { WAITS } from "./report/words";
import type { Retry } from "./retries";
import { askUntilAnswered } from "./rollout/readiness";
import type { Turn } from "./rollout/turns";
import type { Site } from "./site";

export interface ConvergeOptions extends RunOptions {
  /** When the call began, by the site's clock, if this run is not its first part. */
  began?: number | undefined;
  /** For a goal that may take down a running system. */
  turn?: Turn;
  /** The change that a `PartGoal` is for. It may be called again after a refusal. */
  changePart?: (signal: AbortSignal) => Promise<void>;
}

/** What is known of a node after an action. Without `node`, it must be read again. */
type Knowledge = Partial<Omit<Observation, "node"> & { node: Node | null }>;

/** A write that Ironic accepts this often without the planner being satisfied will never satisfy it. */
const MOST_REPEATS = 6;
/** After a check that takes longer than this, in milliseconds, the node is read again before anything is written. */
const STILL_LIVE = 100;

const HOOK_FAILURES = {
  drain: { reason: "could not be drained", advice: "Its system was not stopped. Fix the cause, and try again." },
  resume: { reason: "could not be resumed", advice: "Fix the cause, and try again, which only resumes it." },
};

/** The only loop: observe, decide, act, until the goal holds. Returns the node, or null once it is gone. */
export function converge(site: Site, start: Observation, goal: Goal, options: ConvergeOptions = {}) {
  return new Run(site, start, options.drain ? { ...goal, drains: true } : goal, options).finish();
}

class Run {
  readonly #attempts: Attempt[] = [];
  readonly #narrator: Narrator;
  readonly #retry: Retry;
  readonly #seconds: number;
  #deadline: Deadline;
  #turnRequest: TurnRequest | undefined;
  #isPermitted = false;
  #hasDisrupted = false;
  /** It lasts longer than the other parts, because a BMC takes seconds to read. */
  #reading: Observation["hardware"];

  constructor(
    private readonly site: Site,
    private observation: Observation,
    private readonly goal: Goal,
    private readonly options: ConvergeOptions,
  ) {
    this.#reading = observation.hardware;
    this.#narrator = new Narrator(options.onProgress);
    this.#retry = site.retries.begin();
    this.#seconds = options.timeoutSeconds ?? DEFAULT_TIMEOUT;
    const spent = options.began === undefined ? 0 : (site.clock.now() - options.began) / 1000;
    this.#deadline = deadline(site.clock, Math.max(0, this.#seconds - spent), options.signal);
  }

  async finish(): Promise<Node | null> {
    try {
      return await this.#loop();
    } catch (cause) {
      const error = await this.#explain(cause);
      await this.#resumeIfUntouched();
      if (this.#attempts.some(isWrite)) this.site.runs.gaveUp(this.observation.node);
      throw error;
    } finally {
      this.#deadline.cancel();
      this.#retry.reset();
    }
  }

  get #signal(): AbortSignal {
    return this.#deadline.signal;
  }

  async #loop(): Promise<Node | null> {
    for (;;) {
      this.#signal.throwIfAborted();
      const { node } = this.observation;
      this.#narrator.saw(node);
      const action = next(this.observation, this.goal, this.#attempts);
      if (action.kind === "done") {
        this.#narrator.warn(node, action.warnings);
        return node;
      }
      if (action.kind === "fail") {
        const { failure, history } = await diagnoseFailure(this.site, node, action, this.#signal);
        throw this.#error(failure, { history });
      }

      const known = await this.#act(action);
      const current = known.node === undefined ? await this.#read("node") : known.node;
      if (current) this.observation = { ...known, node: current, hardware: this.#reading };
      else if (this.goal.kind === "remove" || this.goal.kind === "undeploy") return null;
      else throw this.#error(failed("was deleted by somebody else", "Enrol it again."));
    }
  }

  async #act(action: Exclude<Action, { kind: "done" | "fail" }>): Promise<Knowledge> {
    switch (action.kind) {
      case "retry":
      case "see-erase":
        this.#attempts.push(action);
        return this.observation;
      case "note":
        this.#narrator.warn(this.observation.node, [action.message], action.summary);
        this.#attempts.push(action);
        return this.observation;
      case "read":
        if (action.part === "hardware") return this.#readMachine();
        return { ...this.observation, [action.part]: await this.#read(action.part) };
      case "wait":
        return { ports: this.observation.ports, node: await this.#wait() };
      case "take-turn":
        // A turn begins with a write of its own.
        return this.#isPermitted ? this.#takeTurn(action) : this.#checkPermissions();
      case "await-ready":
        this.#tell(WAITS.answer(action.probe));
        await this.#untimed(() => this.options.turn?.awaitReady(this.observation.node, action.probe));
        this.#attempts.push(action);
        return {};
      case "probe":
        this.#attempts.push({
          ...action,
          isDown: Boolean(await askUntilAnswered(this.site.client, action.probe, this.#signal)),
        });
        return {};
      case "drain":
      case "resume":
        return this.#callHook(action);
      case "await-other-run":
        this.#tell(WAITS.otherRun(this.observation.node));
        await this.site.runs.hasLeft(this.observation.node, this.#signal);
        this.#attempts.push(action);
        return {};

      case "change-part":
        return this.#attempt(action, () => this.#changePart());
      default:
        return isCheck(action) ? this.#check(action) : this.#write(action);
    }
  }

  async #write(write: Write): Promise<Knowledge> {
    const { node } = this.observation;
    const { turn } = this.options;
    if (!this.#isPermitted) return this.#checkPermissions();
    this.#checkWrite(write);
    if (effectsOf(node, write).some(isDisruptive) || (write.kind === "power" && write.beginsReboot)) {
      if (this.#turnRequest && turn?.hasLapsed(node)) return this.#takeTurn(this.#turnRequest);
      turn?.disrupts();
      this.#hasDisrupted = true;
    }
    return this.#attempt(write, () => this.#perform(write));
  }

  #tell(wait: string): void {
    this.#narrator.waits(this.observation.node, wait);
  }

  #read<Part extends keyof Parts>(part: Part): Promise<Parts[Part]> {
    return this.site.provisioner.observe(this.observation.node.uuid, part, this.#signal);
  }

  async #readMachine(): Promise<Knowledge> {
    const { observation, goal, site } = this;
    const began = site.clock.now();
    this.#reading =
      goal.kind === "node" ? await site.machines.read(observation.node, goal, { signal: this.#signal }) : null;
    return this.#stillKnown(began);
  }

  /** Undefined when the node must be read: little is known about a busy one, and that is enough only to wait on. */
  async #wait(): Promise<Node | null | undefined> {
    const node = await this.site.provisioner.changed(this.observation.node, this.#signal);
    return !node || isSettled(node) || next({ node }, this.goal, this.#attempts).kind === "wait" ? node : undefined;
  }

  async #takeTurn(request: TurnRequest): Promise<Knowledge> {
    this.#turnRequest = request;
    if (!request.harmless) this.#tell(WAITS.turn);
    await this.#untimed(() => this.options.turn?.take(this.observation.node, request, this.#seconds));
    this.#attempts.push(request);
    return {};
  }

  async #callHook(action: Extract<Attempt, { kind: "drain" | "resume" }>): Promise<Knowledge> {
    const { node } = this.observation;
    const { turn, signal = NEVER_ABORTED } = this.options;
    const call = async () => this.options[action.kind]?.(node, signal);
    this.#tell(WAITS[action.kind]);
    this.#attempts.push(action);
    try {
      await this.#untimed(() => turn?.renewedDuring(node, call) ?? call());
    } catch (cause) {
      signal.throwIfAborted();
      const { reason, advice } = HOOK_FAILURES[action.kind];
      const message = cause instanceof Error ? cause.message : String(cause);
      throw new NodeError(node, failed(reason, `${message}\n${advice}`, "drain"), { cause });
    }
    return {};
  }

  /** If this cannot be done now, the record of the drain leaves it to the next run. */
  async #resumeIfUntouched(): Promise<void> {
    const { site, goal, options } = this;
    // Members that a crash has left drained would otherwise keep each other from their turns.
    const inherited = this.#turnRequest !== undefined && !attempted(this.#attempts, "take-turn");
    const isDue = (inherited || attempted(this.#attempts, "drain")) && !attempted(this.#attempts, "resume");
    if (!isDue || this.#hasDisrupted || options.signal?.aborted) return;
    const resume: Goal = { kind: "resume", of: goal, inherited, effects: [] };
    const tell = (error: Error) => this.#narrator.failedToResume(this.observation.node, error);
    await converge(site, this.observation, resume, { ...options, began: undefined }).catch(tell);
  }

  /** A wait with a limit of its own starts the timeout afresh, which would otherwise run out in mid-reboot. */
  async #untimed(wait: () => Promise<void> | undefined): Promise<void> {
    this.#deadline.cancel();
    await wait();
    this.#deadline = deadline(this.site.clock, this.#seconds, this.options.signal);
  }

  async #check(check: Check): Promise<Knowledge> {
    const began = this.site.clock.now();
    const { node } = this.observation;
    if (check.kind === "check-image") this.#tell(WAITS.image);
    const outcome = await makeCheck(this.site, node, check, this.#signal);
    if (typeof outcome === "string") this.#narrator.warn(node, [outcome]);
    else if (outcome) throw this.#error(outcome);
    this.#attempts.push(check);
    return this.#stillKnown(began);
  }

  /** A run that policy would stop after an erase or a reboot is refused before its first write. */
  async #checkPermissions(): Promise<Knowledge> {
    const { observation, goal } = this;
    const began = this.site.clock.now();
    const writes = () => writesAhead(observation, goal).late;
    const refusal = await this.site.permissions.refusal(observation.node, writes, this.#signal);
    if (refusal) throw this.#error(refusal);
    this.#isPermitted = true;
    return this.#stillKnown(began);
  }

  #stillKnown(began: number): Knowledge {
    const { node, ...parts } = this.observation;
    return this.site.clock.now() - began < STILL_LIVE ? this.observation : parts;
  }

  async #changePart(): Promise<Knowledge> {
    await this.options.changePart?.(this.#signal);
    // Somebody may have put the node in a maintenance of their own meanwhile, which must then stay.
    return inBriefMaintenance(this.observation.node) ? {} : this.observation;
  }

  async #perform(write: Write): Promise<Knowledge> {
    const known = await this.site.provisioner.perform(this.observation, write, this.#signal);
    return write.kind === "delete" ? { node: null } : { ...known };
  }

  #checkWrite(write: Write): void {
    const refusal = this.#attempts.some(isWrite) ? undefined : unplannedAhead(this.observation, this.goal);
    if (refusal) throw this.#error(refusal);
    if (this.#attempts.filter((attempt) => isDeepStrictEqual(attempt, write)).length >= MOST_REPEATS) {
      const what = write.kind === "patch" ? write.ops.map((op) => op.path).join(", ") : write.kind;
      throw this.#error(failed(`does not keep a change (${what})`, "Ironic rewrites it, or another client undoes it."));
    }
  }

  /** Makes one attempt. After a lock or a lost reply it only looks at the node, and the planner decides afresh. */
  async #attempt(attempt: Attempt, make: () => Promise<Knowledge>): Promise<Knowledge> {
    const before = this.observation.node;
    try {
      const known = await make();
      this.#tookEffect(attempt);
      return known;
    } catch (error) {
      const mayLackAbort = this.goal.kind === "remove" || isIn(before, "service failed");
      if (mayLackAbort && sent([attempt], "abort") && isApiError(error, "invalid", "wrong-state")) {
        // Not every interface can abort a wait, nor every Ironic a failed servicing. The planner knows what is left.
        this.#attempts.push(attempt);
        return {};
      }
      if (attempt.kind === "patch" && attempt.ifAllowed && isApiError(error, "invalid", "not-found", "forbidden")) {
        this.#attempts.push(attempt);
        return {};
      }
      // A lock is usually over at once.
      if (isTransient(error) && !isApiError(error, "locked")) this.#tell(WAITS.ironic);
      await this.#retry.pauseAfter(error, this.#signal);
      const node = await this.#read("node");
      // The reply may have been lost after Ironic acted. A refusal leaves no such doubt.
      if (!isRefusal(error) && node && hasBegun(attempt, before, node)) this.#tookEffect(attempt);
      return { node };
    }
  }

  #tookEffect(attempt: Attempt): void {
    this.#retry.reset();
    this.#attempts.push(attempt);
    if (this.#reading && outdates(this.#reading, attempt)) this.#reading = undefined;
    if (isWrite(attempt)) this.#narrator.wrote(this.observation.node, attempt);
  }

  async #explain(error: unknown): Promise<unknown> {
    if (this.#deadline.expired()) {
      const silence = await diagnoseTimeout(this.site, this.observation.node, this.options.signal);
      const advice = silence ?? `${this.#retry.cause ?? "Ironic carries on."} Try again, or raise the timeout.`;
      return this.#error(timedOut(`was not ready within ${this.#seconds} s`, advice));
    }
    // A server that is too old to work on a running host is no fault of the node.
    if (error instanceof VersionError && this.#turnRequest) return error;
    if (error instanceof NodeError && error.field === RELEASE && isDeployed(error.node))
      return new VersionError(error.message);
    if (error instanceof NodeError || !(error instanceof IronicError)) return error;
    return this.#error(failed("could not be changed", error.message), { cause: error });
  }

  #error(failure: Failure, context: FailureContext = {}): NodeError {
    const { node } = this.observation;
    // Ironic forgets the step when it fails, and a poll may have missed it. Its error text is the better witness.
    const named = /\bstep (\w+\.\w+)/.exec(lastErrorOf(node, context.history ?? []) ?? "")?.[1];
    const step = named ?? this.#narrator.step ?? transitions(this.#attempts).at(-1)?.transition.target;
    const hasRun = failure.code === "failed" || failure.code === "timeout";
    return new NodeError(node, failure, { step: hasRun ? step : undefined, ...context });
  }
}

/** Ironic's 503 counts: it moves the node's stamp, and a lessee cannot read the note that says why. */
function isRefusal(error: unknown): boolean {
  if (isApiError(error, "busy")) return error.fromIronic && error.status === 503;
  return isApiError(error, "locked", "wrong-state");
}

/** Whether the node shows that Ironic took a request which must not be sent twice. */
function hasBegun(attempt: Attempt, before: Node, now: Node): boolean {
  if (attempt.kind === "power") return now.target_power_state !== null;
  if (attempt.kind !== "transition") return false;
  return now.provision_state !== before.provision_state || movedSince(now, before.provision_updated_at);
}
