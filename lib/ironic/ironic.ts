import type { ConnectionOptions } from "./api";
import { type AllocationRequest, Facade, type Provisioner, type RunOptions } from "./engine";
import { checked, ident, type NodeRequest } from "./input";
import type { Allocation, Deployment, Node } from "./model";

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

// The provider's facade also has the client, and options for Terraform's state. This is the part that is promised.

/**
 * Machines' life cycles on one Ironic. Every call starts from a live read, and resumes what a crash left.
 * A `node` argument is a UUID or a name.
 */
export class Ironic {
  readonly #facade: Facade;

  /** Connects on first use. */
  constructor({ provisioner, ...connection }: IronicOptions) {
    this.#facade = new Facade({ ...connection, provisioner: provisioner && ((standard) => provisioner(standard)) });
  }

  /** Reads a node, if there is one. */
  async find(node: string, { signal }: Pick<RunOptions, "signal"> = {}): Promise<Node | undefined> {
    return this.#facade.client.nodes.find(ident(node), { signal });
  }

  /** Creates a node and takes it to `state`, which is `available` by default. This may erase its disks. */
  async enrol(request: NodeRequest, options?: RunOptions): Promise<Node> {
    return this.#facade.enrol(checked("node", request), options);
  }

  /** Creates a node for a machine that is already running. It is never cleaned, and never powered off. */
  async adopt(request: Omit<NodeRequest, "state" | "raid">, options?: RunOptions): Promise<Node> {
    return this.#facade.adopt(checked("adoption", request), options);
  }

  /** Changes a node. It never overwrites or undeploys a running system. */
  async configure(node: string, request: NodeRequest, options?: RunOptions): Promise<Node> {
    return this.#facade.configure(ident(node), checked("node", request), options);
  }

  /** Installs a system on an available node. */
  async deploy(node: string, deployment: Deployment, { rebuild, ...options }: DeployOptions = {}): Promise<Node> {
    return this.#facade.deploy(ident(node), checked("deployment", deployment), {
      ...options,
      install: rebuild ? "again" : "once",
    });
  }

  /** Removes the node's system, and erases its disks unless automated cleaning is off. Its allocation stays. */
  async undeploy(node: string, options?: RunOptions): Promise<void> {
    return this.#facade.undeploy(ident(node), options);
  }

  /** Removes the node's record and its ports. No disk is touched. */
  async remove(node: string, { detach, ...options }: RemoveOptions = {}): Promise<void> {
    return this.#facade.remove(ident(node), { ...options, mode: detach ? "detach" : "delete" });
  }

  /** Reserves a node. */
  async allocate(request: AllocationRequest, options?: RunOptions): Promise<Allocation> {
    return this.#facade.allocate(checked("allocation", request), options);
  }

  /** Deletes an allocation. A deployed node keeps running. */
  async release(uuid: string, options?: RunOptions): Promise<void> {
    return this.#facade.release(ident(uuid), options);
  }

  /** Closes the connections. */
  close(): Promise<void> {
    return this.#facade.close();
  }
}
