import { patch, refuse } from "./api";
import type { SimulatedIronic } from "./ironic";
import { holdsSystem } from "./state-machine";

/** Ironic's allocations, restated from its source. */
export class SimulatedAllocations {
  readonly all = new Map();
  /** Told of each allocation that a client deletes, before that takes effect. */
  onDelete = (_client: string, _allocation) => {};

  constructor(private readonly ironic: SimulatedIronic) {}

  find(ident: string) {
    return this.all.get(ident) ?? [...this.all.values()].find(({ name }) => name === ident);
  }

  handle(client: string, method: string, ident: string | undefined, body) {
    if (!ident) return method === "GET" ? { allocations: [...this.all.values()] } : this.create(body);
    const allocation = this.find(ident) ?? refuse(404, `Allocation ${ident} could not be found.`);
    if (method === "PATCH") return patch(allocation, body);
    return method === "DELETE" ? this.remove(client, allocation) : allocation;
  }

  private create({ node: backfilled, ...fields }) {
    if (this.all.has(fields.uuid)) refuse(409, `An allocation with UUID ${fields.uuid} already exists.`);
    if (fields.name && this.find(fields.name)) refuse(409, `An allocation with name ${fields.name} already exists.`);
    const blank = { name: null, resource_class: null, traits: [], candidate_nodes: [], owner: null, extra: {} };
    const allocation = { ...blank, ...fields, state: "allocating", node_uuid: null, last_error: null };
    this.all.set(allocation.uuid, allocation);
    if (!backfilled) void this.ironic.clock.sleep(20).then(() => this.settle(allocation, this.choose(allocation)));
    else {
      const node = this.ironic.find(backfilled);
      this.settle(allocation, node.provision_state === "active" && !node.instance_uuid ? node : undefined);
      if (allocation.state === "error") refuse(400, allocation.last_error);
    }
    return allocation;
  }

  /** It goes by neither retirement nor our records, and never sees a child node. */
  private choose({ resource_class, candidate_nodes }) {
    const named = candidate_nodes.map((ident) => this.ironic.find(ident));
    return (named.length > 0 ? named : [...this.ironic.nodes.values()]).find(
      (node) =>
        node.resource_class === resource_class &&
        node.provision_state === "available" &&
        node.power_state &&
        !(node.instance_uuid || node.maintenance || node.parent_node),
    );
  }

  private settle(allocation, node): void {
    if (this.all.get(allocation.uuid) !== allocation) return;
    if (!node) return void Object.assign(allocation, { state: "error", last_error: "No available nodes match." });
    Object.assign(allocation, { state: "active", node_uuid: node.uuid });
    Object.assign(node, { instance_uuid: allocation.uuid, allocation_uuid: allocation.uuid });
  }

  private remove(client: string, allocation): void {
    const node = this.ironic.find(allocation.node_uuid);
    if (node?.reservation) refuse(409, `Node ${node.uuid} is locked by host lab, please retry.`);
    if (node && holdsSystem(node.provision_state) && !node.maintenance) {
      refuse(
        400,
        `Cannot remove allocation ${allocation.uuid} for node ${node.uuid}, because the node is in state ${node.provision_state} where allocations cannot be removed.`,
      );
    }
    this.onDelete(client, allocation);
    this.all.delete(allocation.uuid);
    if (node) Object.assign(node, { instance_uuid: null, allocation_uuid: null });
  }
}
