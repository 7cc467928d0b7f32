import { once } from "node:events";
import { type Clock, deadline } from "../clock";
import { IronicError, PluginError } from "./model";

/** Calls into somebody else's code, and turns whatever goes wrong there into an error that names the call. */
export class PluginCalls {
  /** `subject` starts each message, and `seconds` is how long a call may keep silent. */
  constructor(
    private readonly subject: string,
    private readonly clock: Clock,
    readonly seconds: number,
  ) {}

  /** `isWaiting` says that the call's silence is not its own fault, and gives it the same time again. */
  async make<T>(
    name: string,
    call: (signal: AbortSignal) => T | Promise<T>,
    signal?: AbortSignal,
    isWaiting: () => boolean = () => false,
  ): Promise<T> {
    signal?.throwIfAborted();
    const abandoned = new AbortController();
    const result = Promise.resolve()
      .then(() => call(signal ? AbortSignal.any([signal, abandoned.signal]) : abandoned.signal))
      .then(
        (value) => ({ value }),
        (error: unknown) => ({ error }),
      );
    do {
      const limit = deadline(this.clock, this.seconds, signal);
      const stopped = once(limit.signal, "abort").then(() => undefined);
      const outcome = await Promise.race([result, stopped]).finally(() => limit.cancel());
      if (outcome && "value" in outcome) return outcome.value;
      signal?.throwIfAborted();
      if (outcome) throw this.failure(name, outcome.error);
    } while (isWaiting());
    abandoned.abort();
    throw new PluginError(
      `${this.subject} did not finish ${name} within ${this.seconds} s. Try again, or raise the timeout.`,
    );
  }

  /** Our own errors pass through a plugin as they are, because the engine retries some of them. */
  failure(name: string, error: unknown): IronicError {
    if (error instanceof IronicError) return error;
    const reason = error instanceof Error ? error.message : String(error);
    return new PluginError(`${this.subject} failed in ${name}: ${reason}`, { cause: error });
  }
}
