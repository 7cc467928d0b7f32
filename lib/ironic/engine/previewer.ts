import { SingleFlight } from "../../cache";
import { pick } from "../../json";
import { orHidden } from "../api";
import { type Failure, type Node, nodeWith, occupied } from "../model";
import {
  type DeployGoal,
  doubtfulCards,
  type Goal,
  isDisruptive,
  NO_BOOT,
  type NodeGoal,
  type Observation,
  plainPartOf,
  preview,
  type Preview,
  previewEnrolment,
  survey,
  type Survey,
  UNBOOTABLE,
  type UndeployGoal,
} from "../planner";
import { refusalOfCards } from "./deployment/cards";
import { isResumable, onExistingNode, wasMadeFor } from "./node/enrol";
import { onEnrolledNode, OTHER_MACHINE, previewWithoutErasing, standingOf } from "./node/existing-node";
import { refusalOfImage } from "./preflight";
import { observeFor } from "./reads/observation";
import { Site } from "./site";

/** Previews the engine's calls on nodes as they are now. It only reads. */
export class Previewer {
  readonly #drivers = new SingleFlight((signal) => orHidden(this.site.client.drivers({ signal })));

  constructor(private readonly site: Site) {}

  async enrol(goal: NodeGoal, signal: AbortSignal): Promise<Preview> {
    const name = goal.settings?.name;
    const node = name ? await this.site.find(name, signal) : null;
    if (!node) return this.#previewCreation(goal, signal);
    if (!wasMadeFor(node, goal) || !isResumable(node)) return nameTaken("Use another name, or configure that node.");
    return this.#preview(node, { ...onExistingNode(node, goal), previous: undefined }, signal);
  }

  async ensure(name: string, goal: NodeGoal, signal: AbortSignal): Promise<Preview> {
    const node = await this.site.find(name, signal);
    if (!node) return this.#previewCreation(goal, signal);
    switch (standingOf(node, goal)) {
      case "foreign":
        return nameTaken(OTHER_MACHINE);
      case "mistaken":
        return this.#previewCreation(goal, signal);
      case "unfinished":
        return this.#preview(node, onExistingNode(node, goal), signal);
      case "enrolled":
        return previewWithoutErasing(
          await this.#observe(node, goal, signal),
          await this.#atWorst(onEnrolledNode(node, goal), signal),
        );
    }
  }

  /** For a goal that needs its node. */
  async change(ident: string, goal: Goal, signal: AbortSignal): Promise<Preview> {
    return this.#preview(await this.site.get(ident, signal), goal, signal);
  }

  /** For a system on a node as it is. */
  async system(node: Node, goal: DeployGoal, signal: AbortSignal): Promise<Preview> {
    return this.#withChecks(await this.#preview(node, goal, signal), node, goal, signal);
  }

  /** For the first system on a node that has yet to be made available, or even to be created. */
  async firstSystem(node: Node | null, goal: DeployGoal, signal: AbortSignal): Promise<Preview> {
    // What is known of its disks may not outlast its RAID.
    const interfaces = node && pick(node, ["deploy_interface", "storage_interface"]);
    const available = nodeWith({ ...interfaces, provision_state: "available" });
    return this.#withChecks(preview({ node: available }, goal), node, goal, signal);
  }

  /** Adds what the image's server, and the node's cards, say to an installation. */
  async #withChecks(planned: Preview, node: Node | null, goal: DeployGoal, signal: AbortSignal): Promise<Preview> {
    if (planned.refusal || !planned.effects.some(isDisruptive)) return planned;
    const { client } = this.site;
    const cards = node ? doubtfulCards(node, goal) : [];
    const ofImage = goal.verifyImage ? refusalOfImage(await client.images.look(goal.instanceInfo, signal)) : undefined;
    const ofCards = node && cards.length > 0 ? await refusalOfCards(client, node, cards, signal) : undefined;
    return { ...planned, refusal: ofImage ?? ofCards };
  }

  /** For a goal that holds already if the node is gone. */
  async removal(ident: string, goal: Goal, signal: AbortSignal): Promise<Preview> {
    const node = await this.site.find(ident, signal);
    return node ? this.#preview(node, goal, signal) : { effects: [], refusal: undefined };
  }

  /** What a look at the machine adds to a plan, for a node with this UUID or for a new one. Undefined if it needs none. */
  async survey(uuid: string | undefined, goal: NodeGoal, signal: AbortSignal): Promise<Survey | undefined> {
    if (!uuid) return this.site.machines.surveyNew(goal, signal);
    const node = await this.site.find(uuid, signal);
    const hardware = node && (await this.site.machines.readFor(node, goal, signal));
    return node && hardware
      ? survey(
          { node, hardware, ...(await this.#firmwareOf(node, goal, signal)) },
          await this.site.onRelease(goal, signal),
        )
      : undefined;
  }

  /** The refusal of a new node that this Ironic could not boot, if the goal needs that. */
  async refusalOfBoot(goal: NodeGoal, signal: AbortSignal): Promise<Failure | undefined> {
    const given = plainPartOf(goal.settings);
    if (given.driver !== NO_BOOT.driver || given.boot_interface || this.site.backend) return undefined;
    const driver = (await this.#drivers.get(signal))?.find(({ name }) => name === given.driver);
    if (driver?.interfaces.boot_interface.join() !== NO_BOOT.boot_interface) return undefined;
    const { refusal } = preview({ node: nodeWith({ inspect_interface: "agent", ...given, ...NO_BOOT }) }, goal);
    return refusal?.reason === UNBOOTABLE.reason ? refusal : undefined;
  }

  async #observe(node: Node, goal: Goal, signal: AbortSignal): Promise<Observation> {
    const hardware = goal.kind === "node" ? await this.site.machines.readFor(node, goal, signal) : null;
    return {
      ...(await observeFor(this.site.provisioner, node, goal, signal)),
      ...(await this.#firmwareOf(node, goal, signal)),
      hardware,
    };
  }

  async #firmwareOf(node: Node, goal: Goal, signal: AbortSignal): Promise<Pick<Observation, "firmware">> {
    const isAsked = goal.kind === "node" && goal.firmware?.length;
    return isAsked ? { firmware: await this.site.provisioner.observe(node.uuid, "firmware", signal) } : {};
  }

  /** The planner keeps its result for the next machine of this shape, so the caller gets a copy. */
  async #previewCreation(goal: NodeGoal, signal: AbortSignal): Promise<Preview> {
    const ofMachine =
      (await this.refusalOfBoot(goal, signal)) ?? (await this.site.machines.surveyNew(goal, signal))?.refusal;
    const { effects, refusal } = ofMachine ? { effects: [], refusal: ofMachine } : previewEnrolment(goal);
    return { effects: effects.map((effect) => ({ ...effect })), refusal: refusal && { ...refusal } };
  }

  async #preview(node: Node, goal: Goal, signal: AbortSignal): Promise<Preview> {
    const observation = await this.#observe(node, goal, signal);
    return preview(
      observation,
      goal.kind === "node" || goal.kind === "undeploy" ? await this.#atWorst(goal, signal) : goal,
    );
  }

  /** Only a request that looks like a write would tell what the policy allows, so the default policy is assumed. */
  async #atWorst<G extends NodeGoal | UndeployGoal>(goal: G, signal: AbortSignal): Promise<G> {
    const { session } = this.site.client;
    return {
      ...goal,
      cannotSkipCleaning: await session.isRestricted(signal),
      apiVersion: (await session.versions(signal)).newest,
    };
  }
}

function nameTaken(advice: string): Preview {
  return { effects: [], refusal: occupied("already exists", advice) };
}
