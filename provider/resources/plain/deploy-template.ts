import * as z from "zod";
import { stepName } from "../../../lib/ironic/planner";
import { withoutBlanks } from "../../../lib/json";
import { observedStep, refuseRepeats, stepFields, traitName, wireStep, type WireStep } from "../../common";
import { blocks, computed, number, required, type StateOf, string } from "../../plugin";
import { extraField, extraOps, fieldOps, observedExtra, plainResource } from "./plain-resource";

const whole = "Use a whole number from 0";

const schema = {
  id: computed(string(), "UUID of the deploy template.", { notNull: true }),
  name: required(string(traitName), "The trait that selects the template, such as `CUSTOM_HYPERTHREADING_ON`."),
  step: blocks(
    {
      ...stepFields,
      priority: required(
        number(z.int(whole).min(0, whole)),
        "Higher runs first, and the image is written at 80. With 0, the step is switched off.",
      ),
    },
    "A deploy step. Each may appear once.",
    { required: true },
  ),
  extra: extraField,
};

// Ironic keeps a template's steps in no particular order.
const byName = (a: WireStep, b: WireStep) => stepName(a).localeCompare(stepName(b));

const fieldsOf = ({ name, step }: StateOf<typeof schema>) => ({
  name,
  steps: step.map((fields) => ({ ...wireStep(fields), priority: fields.priority })).sort(byName),
});

export const deployTemplate = plainResource({
  name: "ironic_deploy_template",
  noun: "deploy template",
  description:
    "Deploy steps that run when a deployment asks for the template's trait in `instance_info.traits`. " +
    "Needs API 1.55. Import it by UUID or name.",
  schema,
  validate: ({ config, diagnostics }) => refuseRepeats(config.step, diagnostics),
  needs: () => ["deploy templates"],
  collection: (client) => client.deployTemplates,
  body: (values) => ({ ...fieldsOf(values), extra: withoutBlanks(values.extra ?? {}) }),
  ops: (actual, wanted, previous) => [
    ...fieldOps({ ...actual, steps: actual.steps.toSorted(byName) }, fieldsOf(wanted), fieldsOf(previous)),
    ...extraOps(actual.extra, wanted.extra, previous.extra),
  ],
  observed(prior, actual) {
    const names = prior.step.map(stepName);
    const place = (step: WireStep) => (names.includes(stepName(step)) ? names.indexOf(stepName(step)) : names.length);
    const step = actual.steps
      .toSorted((a, b) => place(a) - place(b) || b.priority - a.priority)
      .map((found) => ({ ...observedStep(prior.step[place(found)], found), priority: found.priority }));
    return { ...prior, name: actual.name, step, extra: observedExtra(prior.extra, actual.extra) };
  },
});
