import * as z from "zod";
import { stepName } from "../../lib/ironic/planner";
import { hasMask, isObject, MASK, matches, parseJson, type JsonObject } from "../../lib/json";
import { isKnown, optional, required, string, type ConfigOf, type Diagnostics, type Draft } from "../plugin";
import { passes } from "./rules";
import { asText } from "./text";

const INTERFACES = ["bios", "deploy", "firmware", "management", "network", "power", "raid", "vendor"] as const;

/** What a step is, in a deploy template, a runbook and an action. */
export const stepFields = {
  interface: required(
    string(
      z.string().refine((name) => INTERFACES.some((known) => known === name), `Use one of ${INTERFACES.join(", ")}`),
    ),
    "The driver interface that has the step, such as `bios`.",
  ),
  step: required(string(z.string().min(1, "A step needs a name")), "Name of the step, such as `apply_configuration`."),
  args: optional(string(passes(parseArgs)), "The step's arguments as a JSON object: `jsonencode({ ... })`."),
};
export type StepFields = ConfigOf<typeof stepFields>;

export type WireStep = { interface: string; step: string; args: JsonObject };

function parseArgs(text: string): JsonObject {
  const args = readArgs(text);
  if (hasMask(args)) throw new Error(`"${MASK}" is how Ironic hides a secret. Put the real value in its place`);
  return args;
}

function readArgs(text: string | null): JsonObject {
  try {
    const args = parseJson(text?.trim() || "{}") ?? {};
    if (isObject(args)) return args;
  } catch {
    // The parser's message quotes the text, which may hold a password.
  }
  throw new Error('Use a JSON object, such as jsonencode({ key = "value" })');
}

export function wireStep(fields: StepFields): WireStep {
  return { interface: fields.interface, step: fields.step, args: readArgs(fields.args) };
}

/** Ironic's step, in the spelling of `prior` where the arguments mean the same. */
export function observedStep(prior: StepFields | undefined, actual: WireStep): StepFields {
  const same = prior && matches(readArgs(prior.args), actual.args);
  const args = same ? prior.args : Object.keys(actual.args).length > 0 ? asText(actual.args) : null;
  return { interface: actual.interface, step: actual.step, args };
}

/** Ironic stores each step of a template or runbook once. */
export function refuseRepeats(steps: Draft<StepFields[]>, diagnostics: Diagnostics): void {
  if (!isKnown(steps)) return;
  steps.map(stepName).forEach((name, index, names) => {
    if (names.indexOf(name) === index) return;
    diagnostics.error("Repeated step", `Ironic takes ${name} only once here. Remove one.`, ["step", index]);
  });
}
