import { randomUUID } from "node:crypto";
import { withoutBlankKeys } from "../input";
import { throwInvalid } from "../problem";
import { checkedAdoption, checkedChange, checkedEnrolment, checkedNamedEnrolment } from "./input";
import { type Deployment, hostNamesOf, validateDeployment } from "./model";
import type { ChangeOptions, DeployOptions, RemoveOptions, UndeployOptions } from "./options";
import type { DeployGoalOptions, NodeGoal, NodeRequest, Owner, RemoveGoal, UndeployGoal } from "./planner";

// The goal of each of the library's calls. A call and its preview both start here, with options that have been checked.

/** A call's options, with the steps of the plugin. */
export type NodeOptions = ChangeOptions & Pick<NodeGoal, "addedSteps">;

const limitOf = ({ effects }: ChangeOptions) => effects ?? ("unchecked" as const);

/** JavaScript callers may write null for a part that is left out. */
function nodeGoal(request: NodeRequest, options: NodeOptions): NodeGoal {
  return {
    ...(withoutBlankKeys(request) as NodeRequest),
    kind: "node",
    effects: limitOf(options),
    addedSteps: options.addedSteps,
  };
}

export function toEnrol(request: NodeRequest, options: NodeOptions): NodeGoal {
  return { state: "available", ...nodeGoal(checkedEnrolment(request), options) };
}

export function toEnsureEnrolled(given: NodeRequest, options: NodeOptions): { name: string; goal: NodeGoal } {
  const { name, request } = checkedNamedEnrolment(given);
  return { name, goal: { state: "available", ...nodeGoal(request, options) } };
}

export function toAdopt(request: NodeRequest, options: NodeOptions): NodeGoal {
  return { ...nodeGoal(checkedAdoption(request), options), state: "adopted" };
}

export function toConfigure(request: NodeRequest, options: NodeOptions): NodeGoal {
  return nodeGoal(checkedChange(request), options);
}

const overSystem = (force: boolean | undefined): Owner => ({
  id: randomUUID(),
  also: force ? "any system" : "any claimed system",
});

export function toDeploy(deployment: Deployment, options: DeployOptions): DeployGoalOptions {
  const { rebuild, reinstall, force } = options;
  const common = { effects: limitOf(options), drain: options.drain && hostNamesOf(deployment) };
  validateDeployment(deployment);
  if (rebuild && reinstall) throwInvalid(["options", "reinstall"], "Give rebuild or reinstall, not both.");
  if (rebuild || reinstall) return { owner: overSystem(force), install: rebuild ? "rebuild" : "reinstall", ...common };
  return { owner: { id: randomUUID(), also: "any failed first attempt" }, install: "once", ...common };
}

export function toEnsureDeployed(deployment: Deployment, options: ChangeOptions): DeployGoalOptions {
  return { ...toDeploy(deployment, options), acceptInstalled: true };
}

export function toUndeploy(options: UndeployOptions): UndeployGoal {
  return { kind: "undeploy", owner: overSystem(options.force), turn: "when free", effects: limitOf(options) };
}

export function toRemove(options: RemoveOptions): RemoveGoal {
  return { kind: "remove", mode: options.detach ? "detach" : "delete", effects: limitOf(options) };
}
