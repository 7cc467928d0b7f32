import type { Allocation, Node } from "./api/models";
import type { ConnectionOptions } from "./api/session";
import { Ironic as Facade } from "./ironic";
import type { AllocationRequest } from "./lifecycle/allocations";
import type { RunOptions } from "./lifecycle/converge";
import type { Deployment } from "./lifecycle/deployment";
import type { NodeGoal } from "./lifecycle/goal";
import type { Provisioner } from "./lifecycle/provisioner";

export interface IronicOptions extends Omit<ConnectionOptions, "clock"> {
  /** Wraps or replaces the provisioner that talks to Ironic. */
  provisioner?: (standard: Provisioner) => Provisioner;
}

/** What a node should be. Whatever is left out is left alone. */
export type NodeRequest = Omit<NodeGoal, "kind" | "previousBios">;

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
  find(node: string, { signal }: Pick<RunOptions, "signal"> = {}): Promise<Node | undefined> {
    return this.#facade.client.nodes.find(node, { signal });
  }

  /** Creates a node and takes it to `state`, which is `available` by default. This may erase its disks. */
  enrol(request: NodeRequest, options?: RunOptions): Promise<Node> {
    return this.#facade.enrol(request, options);
  }

  /** Creates a node for a machine that is already running. It is never cleaned, and never powered off. */
  adopt(request: Omit<NodeRequest, "state" | "raid">, options?: RunOptions): Promise<Node> {
    return this.#facade.adopt(request, options);
  }

  /** Changes a node. It never overwrites or undeploys a running system. */
  configure(node: string, request: NodeRequest, options?: RunOptions): Promise<Node> {
    return this.#facade.configure(node, request, options);
  }

  /** Installs a system on an available node. */
  deploy(node: string, deployment: Deployment, { rebuild, ...options }: DeployOptions = {}): Promise<Node> {
    return this.#facade.deploy(node, deployment, { ...options, install: rebuild ? "again" : "once" });
  }

  /** Removes the node's system, and erases its disks unless automated cleaning is off. Its allocation stays. */
  undeploy(node: string, options?: RunOptions): Promise<void> {
    return this.#facade.undeploy(node, options);
  }

  /** Removes the node's record and its ports. No disk is touched. */
  remove(node: string, { detach, ...options }: RemoveOptions = {}): Promise<void> {
    return this.#facade.remove(node, { ...options, mode: detach ? "detach" : "delete" });
  }

  /** Reserves a node. */
  allocate(request: AllocationRequest, options?: RunOptions): Promise<Allocation> {
    return this.#facade.allocate(request, options);
  }

  /** Deletes an allocation. A deployed node keeps running. */
  release(uuid: string, options?: RunOptions): Promise<void> {
    return this.#facade.release(uuid, options);
  }

  /** Closes the connections. */
  close(): Promise<void> {
    return this.#facade.close();
  }
}
