import type { Runbook } from "../../lib/ironic/api/templates";
import { withoutBlanks } from "../../lib/ironic/json";
import { blocks, bool, computed, isKnown, optional, required, type StateOf, string } from "../plugin";
import { traitName } from "../rules";
import { extraField, extraOps, fieldOps, observedExtra, plainResource } from "./plain-resource";
import { observedStep, stepFields, wireStep } from "./step-fields";

const schema = {
  id: computed(string(), "UUID of the runbook.", { notNull: true }),
  name: required(string(traitName), "The trait that a node needs to use the runbook, such as `CUSTOM_RESET_BIOS`."),
  step: blocks(stepFields, "A clean or service step. Steps run in the order written.", { required: true }),
  public: optional(bool(), "Lets every project use it. A public runbook has no owner.", { default: false }),
  owner: optional(string(), "Project that owns it. Absent: none, or the project of the credentials."),
  disable_ramdisk: optional(bool(), "Runs the steps without booting the agent.", { default: false, replaces: true }),
  extra: extraField,
};

const fieldsOf = (values: StateOf<typeof schema>) => ({
  name: values.name,
  steps: values.step.map((fields, order) => ({ ...wireStep(fields), order })),
  public: values.public,
});

/** Only the sequence matters, not the numbers that give it. */
const stepsOf = ({ steps }: Runbook) =>
  steps.toSorted((a, b) => a.order - b.order).map((step, order) => ({ ...step, order }));

export const runbook = plainResource({
  name: "ironic_runbook",
  noun: "runbook",
  description:
    "A named list of steps for cleaning or servicing the nodes that have its trait. " +
    "Needs API 1.92. Import it by UUID or name.",
  schema,
  validate({ config, diagnostics }) {
    if (config.public === true && isKnown(config.owner) && config.owner) {
      diagnostics.error("Conflicting arguments", "A public runbook has no owner. Set one of the two.", ["owner"]);
    }
  },
  collection: (client) => client.runbooks,
  body: (values) => ({
    ...fieldsOf(values),
    ...withoutBlanks({ owner: values.owner, disable_ramdisk: values.disable_ramdisk || null }),
    extra: withoutBlanks(values.extra ?? {}),
  }),
  ops: (actual, wanted, previous) => [
    ...fieldOps(
      { name: actual.name, public: actual.public, steps: stepsOf(actual) },
      fieldsOf(wanted),
      fieldsOf(previous),
    ),
    ...(wanted.owner || previous.owner
      ? fieldOps({ owner: actual.owner }, { owner: wanted.owner || null }, { owner: previous.owner || null })
      : []),
    ...extraOps(actual.extra, wanted.extra, previous.extra),
  ],
  observed: (prior, actual) => ({
    ...prior,
    name: actual.name,
    step: stepsOf(actual).map((step, index) => observedStep(prior.step[index], step)),
    public: actual.public ?? false,
    owner: prior.owner ? actual.owner : prior.owner,
    disable_ramdisk: actual.disable_ramdisk ?? false,
    extra: observedExtra(prior.extra, actual.extra),
  }),
  rival: (client, { name }, signal) => client.runbooks.find(name, { signal }),
});
