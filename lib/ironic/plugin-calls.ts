import { once } from "node:events";
import { type Clock, deadline } from "../clock";
import { Secrets } from "./api";
import { IronicError, PluginError } from "./model";

/** A shorter line of user data is a brace or a bare key. */
const SHORTEST_LINE = 8;

/** A plugin may encode a secret for its own API, and Node prints a long text line by line. */
const formsInPlugin = (secret: string) => [
  secret,
  Buffer.from(secret).toString("base64"),
  new URLSearchParams({ "": secret }).toString().slice(1),
  ...secret.split("\n").filter((line) => line.trim().length >= SHORTEST_LINE),
];

/** Calls into somebody else's code, and turns whatever goes wrong there into an error that names the call. */
export class PluginCalls {
  /** `subject` starts each message, `seconds` is how long a call may keep silent, and `secrets` are those that it has been given. */
  constructor(
    private readonly subject: string,
    readonly clock: Clock,
    readonly seconds: number,
    readonly secrets = new Secrets(formsInPlugin),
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

  /** Our own errors keep their class on the way through a plugin, because the engine retries some of them. */
  failure(name: string, error: unknown): IronicError {
    if (error instanceof IronicError) return this.#masked(error);
    const { message, stack } = error instanceof Error ? error : { message: String(error), stack: undefined };
    // A client's error often carries its whole request, so only these two fields are handed on.
    const cause = this.#masked(Object.assign(new Error(message), { stack }));
    return new PluginError(`${this.subject} failed in ${name}: ${cause.message}`, { cause });
  }

  #masked<E extends Error>(error: E): E {
    // The stack begins with the message, so it is read before that changes.
    error.stack &&= this.secrets.redact(error.stack);
    error.message = this.secrets.redact(error.message);
    if (!(error.cause instanceof IronicError)) delete error.cause;
    return error;
  }
}
