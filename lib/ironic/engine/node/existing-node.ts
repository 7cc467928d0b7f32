import { isPassword, planBios } from "../../../bios";
import {
  bmcIdentities,
  identitiesOfSettings,
  isDeployed,
  isIn,
  isSameMachine,
  NameTakenError,
  NodeError,
  refused,
  toRecord,
  type Node,
} from "../../model";
import { describeEffect, preview, type NodeGoal, type Observation, type Preview } from "../../planner";
import { converge } from "../converge";
import type { Following } from "../options";
import { observeFor } from "../reads/observation";
import { Narrator } from "../report/narrator";
import type { Site } from "../site";
import { isBeingCreated, onExistingNode, wasMadeFor, type Start } from "./enrol";

// What an enrolment that may be repeated does about a node that has its name already.

/**
 * `foreign`: the node is another machine's. `mistaken`: it was begun with another BMC address, at which no machine ever
 * answered, so it is made anew. `unfinished`: its enrolment is carried on. `enrolled`: it is changed, and never erased.
 */
export function standingOf(node: Node, goal: NodeGoal): "foreign" | "mistaken" | "unfinished" | "enrolled" {
  const unverified = isBeingCreated(node) && isIn(node, "enroll", "verifying");
  if (unverified && !wasMadeFor(node, goal)) return "mistaken";
  if (!isMachineOf(node, goal)) return "foreign";
  return isBeingCreated(node) ? "unfinished" : "enrolled";
}

function isMachineOf(node: Node, goal: NodeGoal): boolean {
  const actual = bmcIdentities(node);
  const wanted = identitiesOfSettings(goal.settings);
  if (actual.length > 0) return isSameMachine(actual, wanted);
  // The node has no BMC, or Ironic's policy hides it.
  return wasMadeFor(node, goal) || (wanted.length === 0 && node.driver === toRecord(goal.settings).fields.driver);
}

export const OTHER_MACHINE = "It has another BMC, and was left as it is. Use another name, or remove that node first.";

const sparesSystem = (node: Node, goal: NodeGoal) => isDeployed(node) && !goal.allowReboot;

/** A BIOS password cannot be read back, so it would call for a reboot of the running system at each repetition. */
export function onEnrolledNode(node: Node, goal: NodeGoal): NodeGoal {
  return { ...onExistingNode(node, goal), ...(sparesSystem(node, goal) && { previousBios: goal.bios }) };
}

function skipsPasswords({ node, bios: current = [] }: Observation, goal: NodeGoal): boolean {
  if (!sparesSystem(node, goal)) return false;
  const { settings } = planBios(goal.bios, { current, applied: goal.bios });
  return current.some((attribute) => isPassword(attribute) && settings.some(({ name }) => name === attribute.name));
}

const PASSWORDS_UNSENT =
  "They cannot be read back, and sending them would reboot its system. If one has changed, set allowReboot.";

/** The preview for a node that is enrolled already, which is a refusal if the goal takes an erase. */
export function previewWithoutErasing(observation: Observation, goal: NodeGoal): Preview {
  const outcome = preview(observation, goal);
  const erasing = outcome.effects.filter(({ erases }) => erases !== "none");
  if (erasing.length === 0) return outcome;
  const reason = `is enrolled already, and this change needs ${erasing.map(describeEffect).join(", ")}`;
  const advice = 'It was left as it is. If its disks may be erased, make the change with "configure".';
  return { effects: [], refusal: outcome.refusal ?? refused(reason, advice) };
}

/** Where the run for the node of this name starts. Undefined if the node has yet to be created. */
export async function takeExistingNode(
  site: Site,
  name: string,
  goal: NodeGoal,
  following: Following,
): Promise<Start | undefined> {
  const { signal } = following;
  const node = await leftAlone(site, name, goal, following);
  if (!node) return undefined;
  switch (standingOf(node, goal)) {
    case "foreign":
      throw new NameTakenError("node", node, OTHER_MACHINE);
    case "mistaken":
      await converge(site, { node }, { kind: "remove", mode: "delete", effects: [] }, { signal });
      return undefined;
    case "unfinished":
      return { observation: { node }, goal: onExistingNode(node, goal) };
    case "enrolled": {
      const observation = await observeFor(site.provisioner, node, goal, signal);
      const start = withoutErasing(observation, onEnrolledNode(node, goal));
      if (skipsPasswords(observation, goal))
        new Narrator(following.onProgress).warn(node, [PASSWORDS_UNSENT], "keeps its BIOS passwords");
      return start;
    }
  }
}

/** The node of this name, once no live run is creating it. */
async function leftAlone(site: Site, name: string, goal: NodeGoal, following: Following) {
  const { signal } = following;
  for (;;) {
    const node = await site.find(name, signal);
    if (!node || !isBeingCreated(node) || standingOf(node, goal) === "foreign") return node;
    const abandoned = await site.runs.leftNode(node, isBeingCreated, following);
    if (abandoned) return site.find(abandoned.uuid, signal);
  }
}

/** The goal is held to its preview, so that a node which changes in the meantime is not erased either. */
function withoutErasing(observation: Observation, goal: NodeGoal): Start {
  const { effects, refusal } = previewWithoutErasing(observation, goal);
  if (refusal) throw new NodeError(observation.node, refusal);
  return { observation, goal: { ...goal, effects } };
}
