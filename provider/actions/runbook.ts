import * as z from "zod";
import { type IronicClient, isApiError, orHidden, type Runbook, stepsInOrder } from "../../lib/ironic/api";
import { type Failure, type Node, nodeLabel, refused } from "../../lib/ironic/model";
import { mayErase, type NodeGoal, oneOff, stepName } from "../../lib/ironic/planner";
import { show } from "../../lib/problem";
import { drain } from "../common";
import { action } from "../connection";
import { bool, DiagnosticError, type Draft, isKnown, optional, required, string, unknown } from "../plugin";
import { announce, carryOut, targetFields, warnOfRefusedAction } from "./one-off";
import { listed, stepsToClean, stepsToService } from "./steps";

/** One that is not known yet counts as given. */
export interface Consents {
  allow_erase: Draft<boolean | null>;
  allow_reboot: Draft<boolean | null>;
}

const RUNNING = refused("is deployed, and a runbook would reboot it", "Set allow_reboot = true to do it anyway.");

/** The most that any runbook may do with these consents. */
export function worstRunbookGoal({ allow_erase, allow_reboot }: Consents): NodeGoal {
  const steps = allow_erase ? stepsToClean(unknown) : stepsToService(unknown);
  // A role that may not turn automated cleaning off needs it, to return an available node to the pool.
  const work = { steps, allowReboot: Boolean(allow_reboot), cannotSkipCleaning: Boolean(allow_erase) };
  return oneOff(work, { ifDeployed: allow_reboot ? undefined : RUNNING });
}

/** The goal for a runbook as it is now. It is refused where its steps go beyond the consents. */
function runbookGoal(runbook: Runbook, consents: Consents): NodeGoal {
  const worst = worstRunbookGoal(consents);
  const steps = stepsInOrder(runbook);
  const erasing = steps.find(mayErase);
  const goal = { ...worst, steps, runbook: runbook.uuid };
  if (!erasing) return goal;

  const cause = `${stepName(erasing)} of runbook ${show(runbook.name)}`;
  const ifDeployed = refused(`is deployed, and ${cause} may erase it`, "Undeploy it first, or use another runbook.");
  const ifIdle = refused(`may be erased by ${cause}`, "Set allow_erase = true to run it anyway.");
  return { ...goal, oneOff: { ifDeployed, ifIdle: consents.allow_erase ? undefined : ifIdle } };
}

/** Ironic would say so only at the verb, when an available node has left the pool already. */
function refusalIfUnapproved(runbook: Runbook, node: Node): Failure | undefined {
  // Before API 1.112 a runbook has no traits, and its name is the one.
  const traits = runbook.traits ?? [runbook.name];
  if (traits.some((trait) => node.traits.includes(trait))) return undefined;
  const advice =
    traits.length > 0
      ? `Give the node one of these traits: ${traits.join(", ")}.`
      : "The runbook has no traits. Give it one that the node has.";
  return refused(`is not approved for runbook ${show(runbook.name)}`, advice);
}

/** Without its steps, nothing tells what a runbook erases, so one that cannot be read is not run. */
async function readRunbook(client: IronicClient, ident: string, signal: AbortSignal): Promise<Runbook> {
  const runbook = await client.runbooks.find(ident, { signal }).catch(explainPolicy);
  if (runbook) return runbook;
  const detail = `Ironic has no runbook ${show(ident)}. Check the name, or create it with ironic_runbook.`;
  throw new DiagnosticError("No such runbook", detail, ["runbook"]);
}

function explainPolicy(error: unknown): never {
  if (!isApiError(error, "forbidden")) throw error;
  const advice = "Nothing was changed. Use credentials with a role that this policy allows.";
  throw new DiagnosticError("These credentials may not run the runbook", `${error.fault}\n${advice}`, ["runbook"]);
}

export const runRunbook = action({
  name: "ironic_run_runbook",
  description:
    "Runs a runbook on a node that has one of its traits: as cleaning on an idle node, and as servicing on a " +
    "deployed one. **Its steps may erase the disks**, but only with `allow_erase`, and never on a deployed node. " +
    "The runbook is read again during the apply, so these two arguments, and not the steps that the plan shows, " +
    "limit what it does. An available node is made available again, and any other idle one is left manageable. " +
    "Deployed nodes take turns as for `ironic_service`. Needs API 1.92.",
  schema: {
    ...targetFields,
    runbook: required(string(z.string().min(1, "Name a runbook")), "UUID or name of the runbook."),
    allow_erase: optional(
      bool(),
      "Lets it run steps that may erase an idle node's disks. A role that may not turn automated cleaning off also " +
        "needs it for an available node, which is then cleaned on its way back to the pool.",
    ),
    allow_reboot: optional(bool(), "Lets it service a deployed node, which reboots the running system."),
    drain,
  },
  async plan(args) {
    const { config, connection, diagnostics, signal } = args;
    connection.requireAbilities(["runbooks"]);
    const client = connection.pending ? undefined : connection.engine.client;
    await client?.session.require(["runbooks"], signal);
    const ident = isKnown(config.runbook) ? config.runbook : undefined;
    const runbook = client && ident ? await orHidden(client.runbooks.find(ident, { signal })) : undefined;

    const name = ident ? `runbook ${show(runbook?.name ?? ident)}` : "a runbook";
    const fate = `will run ${name}, which ${config.allow_erase ? "may erase its disks" : "reboots it"}`;
    const limit = config.allow_erase
      ? "The apply reads the runbook again. On an idle node, allow_erase lets any of its steps run."
      : "The apply reads the runbook again, and refuses it if a step may erase disks.";
    if (!runbook) {
      await announce(args, worstRunbookGoal(config), fate, `Its steps cannot be read yet. ${limit}`);
      return;
    }
    const steps = listed({ ...worstRunbookGoal(config), steps: stepsInOrder(runbook) });
    const node = await announce(args, runbookGoal(runbook, config), fate, `${steps}\n${limit}`);
    const unapproved = node && refusalIfUnapproved(runbook, node);
    if (unapproved) warnOfRefusedAction(diagnostics, node, unapproved);
  },
  async invoke(args) {
    const { config, connection, signal } = args;
    const { client } = connection.engine;
    const runbook = await readRunbook(client, config.runbook, signal);
    const node = await client.nodes.find(config.node_uuid, { signal });
    if (node) {
      const unapproved = refusalIfUnapproved(runbook, node);
      if (unapproved) throw new DiagnosticError(`Node ${nodeLabel(node)} ${unapproved.reason}`, unapproved.advice);
      await client.runbooks.rehearse(runbook.uuid, node, { signal }).catch(explainPolicy);
    }
    await carryOut(args, runbookGoal(runbook, config));
  },
});
