// Whatever the library hands out may end up in a log. The engine works on the real values, so they are masked here.
import { inspect } from "node:util";
import { pick } from "../json";
import { maskedCopy } from "./api";
import { describeProgress, type DrainHook, type Progress, type RunOptions } from "./engine";
import { NodeError } from "./model";

/** The same error. Its texts were masked where they were made, which leaves the nodes in it and in its causes. */
export function safeError<E>(error: E): E {
  if (error instanceof NodeError) Object.assign(error, { node: maskedCopy(error.node) });
  if (error instanceof Error) safeError(error.cause);
  return error;
}

export function withSafeCallbacks<Options extends RunOptions>(options: Options): Options {
  const { onProgress, drain, resume } = options;
  const safeHook = (hook: DrainHook | undefined): DrainHook | undefined =>
    hook && ((node, signal) => hook(maskedCopy(node), signal));
  return {
    ...options,
    onProgress: onProgress && ((progress: Progress) => onProgress(safeEvent(progress))),
    drain: safeHook(drain),
    resume: safeHook(resume),
  };
}

/** The fields of a node that are worth a line of a log. */
const SUMMARY = ["uuid", "name", "provision_state", "target_provision_state", "power_state", "maintenance"] as const;

/** A copy that prints as a line of words, and turns into a short piece of JSON. */
function safeEvent(progress: Progress): Progress {
  const event = maskedCopy(progress);
  const line = () => describeProgress(event);
  const summary = () => ({
    ...event,
    node: pick(event.node, SUMMARY),
    ...(event.kind === "write" && { write: { kind: event.write.kind } }),
    text: line(),
  });
  const methods = { toString: { value: line }, [inspect.custom]: { value: line }, toJSON: { value: summary } };
  return Object.defineProperties({ ...event }, methods);
}
