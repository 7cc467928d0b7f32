import * as z from "zod";
import { parseInput } from "../../input";
import { throwInvalid } from "../../problem";
import type { RunOptions } from "../engine";
import { callback, flag, listOf, object, oneOf, seconds, type Shape, text, wanting } from "../model";
import type { ChangeOptions, DeployOptions, InstallOptions, RemoveOptions, UndeployOptions } from "../options";
import { ERASURES } from "../planner";
import { withSafeCallbacks } from "../safe-to-log";

const effect = object({ step: text, erases: oneOf(...ERASURES), reboots: flag, certain: flag.optional() });

const run = {
  signal: z.instanceof(AbortSignal, wanting("an AbortSignal")).optional(),
  timeoutSeconds: seconds.optional(),
  onProgress: callback().optional(),
  drain: callback().optional(),
  resume: callback().optional(),
};
const change = { ...run, effects: listOf(effect).optional() };
const undeploy = { ...change, force: flag.optional() };

/** A call refuses an option that it would ignore, unless every call has it. */
function checker<Options extends RunOptions>(shape: Shape<Options>) {
  // With this key, the path of a fault says which argument it is in.
  const argument = z.object({ options: object(shape) });
  return (given: Options | undefined): Options => {
    const options = parseInput(argument, { options: given ?? {} }).options as Options;
    const { signal, drain, resume } = options;
    if (resume && !drain) throwInvalid(["options", "resume"], "Only what was drained is resumed. Give drain too.");
    // Node warns of a signal with many listeners, and callers share theirs between calls.
    return { ...withSafeCallbacks(options), signal: signal && AbortSignal.any([signal]) };
  };
}

export const runOptions = checker<RunOptions>(run);
export const changeOptions = checker<ChangeOptions>(change);
export const undeployOptions = checker<UndeployOptions>(undeploy);
export const deployOptions = checker<DeployOptions>({
  ...undeploy,
  rebuild: flag.optional(),
  reinstall: flag.optional(),
});
export const removeOptions = checker<RemoveOptions>({
  ...change,
  detach: flag.optional(),
  erase: oneOf("full", "metadata").optional(),
});

const hostPreview = z.looseObject({ name: text, effects: listOf(effect) }, wanting("what preview.install returns"));
export const installOptions = checker<InstallOptions>({ ...run, previews: listOf(hostPreview).optional() });
