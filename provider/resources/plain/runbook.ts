import * as z from "zod";
import { type IronicClient, type Runbook, RUNBOOK_TRAITS, stepsInOrder } from "../../../lib/ironic/api";
import { stepName } from "../../../lib/ironic/planner";
import { matches, withoutBlanks } from "../../../lib/json";
import { objectName, observedStep, refuseRepeats, stepFields, traitName, wireStep } from "../../common";
import { blocks, bool, computed, isKnown, optional, required, set, type StateOf, string } from "../../plugin";
import { extraField, extraOps, fieldOps, observedExtra, plainResource } from "./plain-resource";

const schema = {
  id: computed(string(), "UUID of the runbook.", { notNull: true }),
  name: required(
    string(objectName.min(1, "A runbook needs a name")),
    "Unique name. Without `traits` it is also the trait that a node needs to use it, such as `CUSTOM_RESET_BIOS`.",
  ),
  traits: optional(set(string(traitName)), "A node needs one of these to use the runbook. Needs API 1.112."),
  description: optional(string(z.string().max(255)), "Free text. Needs API 1.112."),
  step: blocks(stepFields, "A clean or service step. Steps run in the order written, and each may appear once.", {
    required: true,
  }),
  public: optional(bool(), "Lets every project use it. A public runbook has no owner.", { default: false }),
  owner: optional(string(), "Project that owns it. Absent: none, or the project of the credentials."),
  disable_ramdisk: optional(bool(), "Runs the steps without booting the agent.", { default: false, replaces: true }),
  extra: extraField,
};
type State = StateOf<typeof schema>;

const fieldsOf = (values: State) => ({
  name: values.name,
  steps: values.step.map((fields, order) => ({ ...wireStep(fields), order })),
  public: values.public,
  description: values.description || null,
});

/** Only the sequence matters, not the numbers that give it. */
const stepsOf = (actual: Runbook) => stepsInOrder(actual).map((step, order) => ({ ...step, order }));

/** A patch stores its new steps after the unchanged ones, sorted by name. Adding one at a time gives their sequence. */
async function restoreSequence(client: IronicClient, uuid: string, wanted: State, signal: AbortSignal): Promise<void> {
  const { steps } = fieldsOf(wanted);
  const stored = stepsInOrder(await client.runbooks.get(uuid, { signal }));
  if (matches(steps.map(stepName), stored.map(stepName))) return;
  for (let count = 1; count <= steps.length; count++) {
    await client.runbooks.patch(uuid, [{ op: "add", path: "/steps", value: steps.slice(0, count) }], { signal });
  }
}

/** From API 1.112 the name no longer counts as a trait, so it is made one: a runbook then works alike on both sides. */
const traitsOf = ({ traits, name }: Pick<State, "traits" | "name">) => (traits ?? [name]).toSorted();

const setOwner = (value: string | null) => ({ op: "add", path: "/owner", value }) as const;

export const runbook = plainResource({
  name: "ironic_runbook",
  noun: "runbook",
  description:
    "A named list of steps for cleaning or servicing the nodes that have its trait. " +
    "Needs API 1.92. Import it by UUID or name.",
  schema,
  validate({ config: { name, traits, owner, step, ...config }, diagnostics }) {
    refuseRepeats(step, diagnostics);
    if (config.public === true && isKnown(owner) && owner) {
      diagnostics.error("Conflicting arguments", "A public runbook has no owner. Set one of the two.", ["owner"]);
    }
    if (traits === null && isKnown(name) && !traitName.safeParse(name).success) {
      const detail = `"${name}" is not a trait such as "CUSTOM_RESET_BIOS". Rename the runbook, or set traits.`;
      diagnostics.error("No node could use this runbook", detail, ["name"]);
    }
  },
  needs: ({ traits, description }) => (traits || description ? ["runbooks", RUNBOOK_TRAITS] : ["runbooks"]),
  collection: (client) => client.runbooks,
  body: (values) => ({
    ...withoutBlanks({ ...fieldsOf(values), disable_ramdisk: values.disable_ramdisk }),
    // Naming the field asks for the API version that takes any name.
    ...(values.traits && { description: values.description || null }),
    extra: withoutBlanks(values.extra ?? {}),
  }),
  ops(actual, wanted, previous) {
    const { name, description = previous.description } = actual;
    const shown = { name, description, public: actual.public, steps: stepsOf(actual) };
    // Making it public clears the owner, and Ironic refuses a patch that then names one, even as null.
    const released = previous.owner && !wanted.owner && !wanted.public;
    return [
      ...fieldOps(shown, fieldsOf(wanted), fieldsOf(previous)),
      ...(released ? [setOwner(null)] : []),
      ...extraOps(actual.extra, wanted.extra, previous.extra),
    ];
  },
  async afterWrite(client, actual, wanted, signal) {
    await restoreSequence(client, actual.uuid, wanted, signal);
    // At creation, Ironic takes another project as the owner only from system-scoped credentials, which noauth lacks.
    if (wanted.owner && wanted.owner !== actual.owner) {
      await client.runbooks.patch(actual.uuid, [setOwner(wanted.owner)], { signal });
    }
    if (!wanted.traits && !(await client.session.supports(RUNBOOK_TRAITS, signal))) return;
    const traits = traitsOf(wanted);
    if (!matches(traits, actual.traits?.toSorted())) await client.runbooks.setTraits(actual.uuid, traits, { signal });
  },
  observed(prior, actual) {
    // An older API version shows neither.
    const { traits = traitsOf(prior), description = prior.description } = actual;
    return {
      ...prior,
      name: actual.name,
      traits: matches(traitsOf(prior), traits.toSorted()) ? prior.traits : traits,
      description: matches(prior.description, description) ? prior.description : description,
      step: stepsOf(actual).map((step, index) => observedStep(prior.step[index], step)),
      public: actual.public ?? false,
      owner: prior.owner ? actual.owner : prior.owner,
      disable_ramdisk: actual.disable_ramdisk ?? false,
      extra: observedExtra(prior.extra, actual.extra),
    };
  },
  imported: ({ name }) => ({ name }),
});
