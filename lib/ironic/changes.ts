import { randomUUID } from "node:crypto";
import { withoutBlankKeys } from "../input";
import { throwInvalid } from "../problem";
import { Engine, type RunOptions } from "./engine";
import {
  changeOptions,
  checkedAdoption,
  checkedChange,
  checkedEnrolment,
  checkedIdent,
  deployOptions,
  nameToEnsure,
  removeOptions,
  undeployOptions,
} from "./input";
import { type Deployment, hostNamesOf, type Node, validateDeployment } from "./model";
import type { Adoption, ChangeOptions, DeployOptions, RemoveOptions, UndeployOptions } from "./options";
import {
  deployGoal,
  type DeployGoalOptions,
  type NodeGoal,
  type NodeRequest,
  type Owner,
  type Preview,
  type RemoveGoal,
  type UndeployGoal,
} from "./planner";

/** One of the library's calls that can touch a machine, with its arguments checked. */
export interface Change<Result> {
  options: RunOptions;
  make(): Promise<Result>;
  preview(signal: AbortSignal): Promise<Preview>;
}

const limitOf = ({ effects }: ChangeOptions) => effects ?? ("unchecked" as const);

const overSystem = (force: boolean | undefined): Owner => ({
  id: randomUUID(),
  also: force ? "any system" : "any claimed system",
});

/** Gives each call its goal, so that the call and its preview cannot differ. */
export class Changes {
  /** `addedSteps` are those of the plugin. */
  constructor(
    private readonly engine: Engine,
    private readonly addedSteps: NodeGoal["addedSteps"],
  ) {}

  enrol(request: NodeRequest, given?: ChangeOptions): Change<Node> {
    return this.#enrolment(checkedEnrolment(request), changeOptions(given));
  }

  adopt(request: Adoption, given?: ChangeOptions): Change<Node> {
    return this.#enrolment({ ...checkedAdoption(request), state: "adopted" }, changeOptions(given));
  }

  ensureEnrolled(request: NodeRequest, given?: ChangeOptions): Change<Node> {
    const [name, options] = [nameToEnsure(request), changeOptions(given)];
    const goal: NodeGoal = { state: "available", ...this.#nodeGoal(request, options) };
    const make = () => this.engine.ensure(name, goal, options);
    return { options, make, preview: (signal) => this.engine.previewer.ensure(name, goal, signal) };
  }

  configure(node: string, request: NodeRequest, given?: ChangeOptions): Change<Node> {
    const [ident, options] = [checkedIdent(node), changeOptions(given)];
    const goal = this.#nodeGoal(checkedChange(request), options);
    const make = () => this.engine.configure(ident, goal, options);
    return { options, make, preview: (signal) => this.engine.previewer.change(ident, () => goal, signal) };
  }

  deploy(node: string, deployment: Deployment, given?: DeployOptions): Change<Node> {
    const options = deployOptions(given);
    const { rebuild, reinstall, force } = options;
    if (rebuild && reinstall) throwInvalid(["options", "reinstall"], "Give rebuild or reinstall, not both.");
    const install = rebuild ? "rebuild" : "reinstall";
    return this.#deployment(
      node,
      deployment,
      options,
      rebuild || reinstall ? { owner: overSystem(force), install } : {},
    );
  }

  ensureDeployed(node: string, deployment: Deployment, given?: ChangeOptions): Change<Node> {
    return this.#deployment(node, deployment, changeOptions(given), { acceptInstalled: true });
  }

  undeploy(node: string, given?: UndeployOptions): Change<Node | null> {
    const [ident, options] = [checkedIdent(node), undeployOptions(given)];
    const owner = overSystem(options.force);
    const goal: UndeployGoal = { kind: "undeploy", owner, turn: "when free", effects: limitOf(options) };
    const make = () => this.engine.undeploy(ident, goal, options);
    return { options, make, preview: (signal) => this.engine.previewer.change(ident, () => goal, signal) };
  }

  remove(node: string, given?: RemoveOptions): Change<boolean> {
    const [ident, options] = [checkedIdent(node), removeOptions(given)];
    const goal: RemoveGoal = { kind: "remove", mode: options.detach ? "detach" : "delete", effects: limitOf(options) };
    const make = () => this.engine.remove(ident, goal, options);
    return { options, make, preview: (signal) => this.engine.previewer.removal(ident, goal, signal) };
  }

  /** JavaScript callers may write null for a part that is left out. */
  #nodeGoal(request: NodeRequest, options: ChangeOptions): NodeGoal {
    const given = withoutBlankKeys(request) as NodeRequest;
    return { ...given, kind: "node", effects: limitOf(options), addedSteps: this.addedSteps };
  }

  #enrolment(request: NodeRequest, options: ChangeOptions): Change<Node> {
    const goal: NodeGoal = { state: "available", ...this.#nodeGoal(request, options) };
    const make = () => this.engine.enrol(goal, options);
    return { options, make, preview: (signal) => this.engine.previewer.enrol(goal, signal) };
  }

  #deployment(
    node: string,
    system: Deployment,
    options: ChangeOptions,
    more: Partial<DeployGoalOptions>,
  ): Change<Node> {
    const ident = checkedIdent(node);
    validateDeployment(system);
    const owner: Owner = { id: randomUUID(), also: "any failed first attempt" };
    const how = { owner, effects: limitOf(options), drain: options.drain && hostNamesOf(system), ...more };
    const goalFor = (uuid: string) => deployGoal(uuid, system, how);
    const make = () => this.engine.deploy(ident, system, how, options);
    return { options, make, preview: (signal) => this.engine.previewer.change(ident, goalFor, signal) };
  }
}
