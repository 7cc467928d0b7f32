import { randomUUID } from "node:crypto";
import type { ConnectionOptions } from "./api";
import { type AllocationRequest, Engine, type Provisioner, type RunOptions } from "./engine";
import { checkedIdent, checkedInput } from "./input";
import type { Allocation, Deployment, Node } from "./model";
import type { NodeRequest } from "./planner";

export interface IronicOptions extends Omit<ConnectionOptions, "clock"> {
  /** Wraps or replaces the provisioner that talks to Ironic. */
  provisioner?: (standard: Provisioner) => Provisioner;
}

export interface DeployOptions extends RunOptions {
  /** Installs over the system that the node runs, unless that is this same one. Without it, such a node is refused. */
  rebuild?: boolean | undefined;
}

export interface RemoveOptions extends RunOptions {
  /** Forgets a node that is in use, and leaves the machine running. Without it, such a node is refused. */
  detach?: boolean | undefined;
}

/**
 * Machines' life cycles on one Ironic. Every call starts from a live read, and resumes what a crash left.
 * A `node` argument is a UUID or a name.
 */
export class Ironic {
  readonly #engine: Engine;

  /** Connects on first use. */
  constructor(options: IronicOptions) {
    this.#engine = new Engine(options);
  }

  /** Reads a node, if there is one. */
  async find(node: string, { signal }: Pick<RunOptions, "signal"> = {}): Promise<Node | undefined> {
    return this.#engine.client.nodes.find(checkedIdent(node), { signal });
  }

  /** Creates a node and takes it to `state`, which is `available` by default. This may erase its disks. */
  async enrol(request: NodeRequest, options?: RunOptions): Promise<Node> {
    const checked = checkedInput("node", request);
    return this.#engine.enrol({ ...checked, kind: "node", state: checked.state ?? "available" }, options);
  }

  /** Creates a node for a machine that is already running. It is never cleaned, and never powered off. */
  async adopt(request: Omit<NodeRequest, "state" | "raid">, options?: RunOptions): Promise<Node> {
    return this.#engine.enrol({ ...checkedInput("adoption", request), kind: "node", state: "adopted" }, options);
  }

  /** Changes a node. It never overwrites or undeploys a running system. */
  async configure(node: string, request: NodeRequest, options?: RunOptions): Promise<Node> {
    return this.#engine.configure(checkedIdent(node), { ...checkedInput("node", request), kind: "node" }, options);
  }

  /** Installs a system on an available node. */
  async deploy(node: string, deployment: Deployment, { rebuild, ...options }: DeployOptions = {}): Promise<Node> {
    const owner = { id: randomUUID(), also: rebuild ? "any system" : "any failed first attempt" } as const;
    const how = { owner, install: rebuild ? "rebuild" : "once" } as const;
    return this.#engine.deploy(checkedIdent(node), checkedInput("deployment", deployment), how, options);
  }

  /** Removes the node's system, and erases its disks unless automated cleaning is off. Its allocation stays. */
  async undeploy(node: string, options?: RunOptions): Promise<void> {
    const owner = { id: randomUUID(), also: "any system" } as const;
    await this.#engine.undeploy(checkedIdent(node), { kind: "undeploy", owner }, options);
  }

  /** Removes the node's record and its ports. No disk is touched. */
  async remove(node: string, { detach, ...options }: RemoveOptions = {}): Promise<void> {
    return this.#engine.remove(checkedIdent(node), { kind: "remove", mode: detach ? "detach" : "delete" }, options);
  }

  /** Reserves a node. */
  async allocate(request: AllocationRequest, options?: RunOptions): Promise<Allocation> {
    return this.#engine.allocations.allocate(checkedInput("allocation", request), options);
  }

  /** Deletes an allocation. A deployed node keeps running. */
  async release(uuid: string, options?: RunOptions): Promise<void> {
    return this.#engine.allocations.release(checkedIdent(uuid), options);
  }

  /** Closes the connections. */
  close(): Promise<void> {
    return this.#engine.close();
  }
}
