import { randomUUID } from "node:crypto";
import { withoutBlankKeys } from "../input";
import { throwInvalid } from "../problem";
import { Engine, isBeingCreated, previewReboot, reboot, type RunOptions } from "./engine";
import { HostFailover } from "./failover";
import {
  changeOptions,
  checkedAdoption,
  checkedChange,
  checkedEnrolment,
  checkedIdent,
  checkedNamedAllocation,
  checkedRescue,
  deployOptions,
  nameToEnsure,
  removeOptions,
  undeployOptions,
} from "./input";
import { type Deployment, hostNamesOf, isDeployed, type Node, validateDeployment } from "./model";
import type { Adoption, ChangeOptions, DeployOptions, RemoveOptions, UndeployOptions } from "./options";
import {
  type AllocationRequest,
  deployGoal,
  type DeployGoalOptions,
  type NodeGoal,
  type NodeRequest,
  type Owner,
  type Preview,
  type RemoveGoal,
  type Rescue,
  type UndeployGoal,
} from "./planner";

/** One of the library's calls that can touch a machine, with its arguments checked. */
export interface Change<Result, Previewed = Preview> {
  options: RunOptions;
  make(): Promise<Result>;
  preview(signal: AbortSignal): Promise<Previewed>;
}

const limitOf = ({ effects }: ChangeOptions) => effects ?? ("unchecked" as const);

const REPEATABLE = { acceptInstalled: true };

const firstOwner = (): { owner: Owner } => ({ owner: { id: randomUUID(), also: "any failed first attempt" } });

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
    return { options, make, preview: (signal) => this.engine.previewer.change(ident, goal, signal) };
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
    const change = this.#deployment(node, deployment, changeOptions(given), REPEATABLE);
    return { ...change, preview: (signal) => this.previewSystem(node, deployment, false, signal) };
  }

  /** The preview of `ensureDeployed`. A node that is missing, unfinished or `isComing` is taken to be enrolled first. */
  async previewSystem(ident: string, system: Deployment, isComing: boolean, signal: AbortSignal): Promise<Preview> {
    const { previewer } = this.engine;
    const node = await this.engine.find(ident, signal);
    const goal = deployGoal(node?.uuid ?? "", system, { ...firstOwner(), ...REPEATABLE, effects: "unchecked" });
    const isThere = node && !isComing && (isDeployed(node) || !isBeingCreated(node));
    return isThere ? previewer.system(node, goal, signal) : previewer.firstSystem(node, goal, signal);
  }

  reboot(node: string, given?: ChangeOptions): Change<Node> {
    const [{ engine }, ident, options] = [this, checkedIdent(node), changeOptions(given)];
    const make = async () => {
      await reboot(engine, await engine.getUnlocked(ident, options.signal), options, options.effects);
      return engine.get(ident, options.signal);
    };
    return {
      options,
      make,
      preview: async (signal) => previewReboot(await engine.getUnlocked(ident, signal), !!options.drain),
    };
  }

  rescue(node: string, request: { password: string }, given?: UndeployOptions): Change<Node> {
    // No record may hold the password, so each call counts as bringing a new one.
    return this.#rescue(node, { ...checkedRescue(request), revision: Date.now() }, undeployOptions(given));
  }

  unrescue(node: string, given?: ChangeOptions): Change<Node> {
    return this.#rescue(node, null, changeOptions(given));
  }

  failOver(
    node: string,
    request: AllocationRequest & { name: string },
    deployment: Deployment,
    given?: ChangeOptions,
  ): Change<Node> {
    const [ident, options] = [checkedIdent(node), changeOptions(given)];
    validateDeployment(deployment);
    const install = (spare: string) => this.#deployment(spare, deployment, options, REPEATABLE).make();
    return new HostFailover(
      this.engine,
      { ident, request: checkedNamedAllocation(request), deployment, install },
      options,
    );
  }

  undeploy(node: string, given?: UndeployOptions): Change<Node | null> {
    const [ident, options] = [checkedIdent(node), undeployOptions(given)];
    const owner = overSystem(options.force);
    const goal: UndeployGoal = { kind: "undeploy", owner, turn: "when free", effects: limitOf(options) };
    const make = () => this.engine.undeploy(ident, goal, options);
    return { options, make, preview: (signal) => this.engine.previewer.change(ident, goal, signal) };
  }

  remove(node: string, given?: RemoveOptions): Change<boolean> {
    const [ident, options] = [checkedIdent(node), removeOptions(given)];
    const { detach, erase } = options;
    if (detach && erase)
      throwInvalid(
        ["options", "erase"],
        "A machine that is detached is left as it is. Give detach or erase, not both.",
      );
    if (erase) this.engine.requireAbilities(["erase_on_destroy"]);
    const goal: RemoveGoal = { kind: "remove", mode: detach ? "detach" : "delete", erase, effects: limitOf(options) };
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
    const how = { ...firstOwner(), effects: limitOf(options), drain: options.drain && hostNamesOf(system), ...more };
    const make = () => this.engine.deploy(ident, system, how, options);
    const preview = async (signal: AbortSignal) => {
      const found = await this.engine.get(ident, signal);
      return this.engine.previewer.system(found, deployGoal(found.uuid, system, how), signal);
    };
    return { options, make, preview };
  }

  #rescue(node: string, rescue: Rescue | null, options: UndeployOptions): Change<Node> {
    this.engine.requireAbilities(["rescue"]);
    // The system stays, and so does all that is on record about it.
    return this.#deployment(node, {}, options, {
      owner: overSystem(options.force),
      install: "never",
      rescue,
      drain: undefined,
    });
  }
}
