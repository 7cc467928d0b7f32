import * as z from "zod";
import { isDeployed } from "../../../lib/ironic/model";
import type { Observed } from "../../resources";
import { References, type PlannedResource, type SavedPlan } from "./plan-file";

/** One machine, however many resources speak of it. What the plan does not know yet is null. */
export interface Machine {
  name: string | null;
  uuid: string | null;
}

const NODE_TYPES = ["ironic_node", "ironic_node_v1"];
const ALLOCATION_TYPES = ["ironic_allocation", "ironic_allocation_v1"];

export const isNode = ({ type }: PlannedResource) => NODE_TYPES.includes(type);
const textOf = (value: unknown) => (typeof value === "string" && value !== "" ? value : null);

/** Tells which resources of a plan are about the same machine. Where it cannot tell, it counts two. */
export class Machines {
  /** By UUID, by name, and by the address of whatever stands for one that has neither yet. */
  readonly #machines = new Map<string, Machine>();
  readonly #nodes = new Map<Machine, PlannedResource>();
  readonly #losingDeployment = new Set<Machine>();
  readonly #references: References;

  constructor(plan: SavedPlan) {
    const managed = plan.resource_changes.filter(({ mode }) => mode === "managed");
    this.#references = new References(managed, plan.configuration?.root_module);
    for (const resource of managed.filter(isNode)) {
      const { before, after } = resource.change;
      const machine = { name: textOf(after?.name ?? before?.name), uuid: textOf(before?.id) };
      for (const key of [machine.uuid, machine.name, resource.address]) if (key) this.#machines.set(key, machine);
      this.#nodes.set(machine, resource);
    }
    for (const { type, change } of managed) {
      if (ALLOCATION_TYPES.includes(type)) this.#learnName(change.before?.node_uuid, change.before?.node_name);
      if (type !== "ironic_deployment") continue;
      this.#learnName(change.before?.id, change.before?.node_uuid);
      if (change.actions.includes("delete")) this.#losingDeployment.add(this.named(change.before?.id, ""));
    }
  }

  /** The machine that the resource has now. */
  before({ address, change }: PlannedResource): Machine {
    return this.named(change.before?.id, address);
  }

  /** The machine that the resource will have. */
  after(resource: PlannedResource): Machine {
    const { address, change } = resource;
    if (isNode(resource)) return this.named(address, address);
    const ident = change.after?.id ?? change.after?.node_uuid ?? this.#nodeBehind(resource, "node_uuid");
    return this.named(ident, address);
  }

  /** The machine with this UUID or name. If that is not known yet, it is one of its own, for `address`. */
  named(ident: unknown, address: string): Machine {
    const known = textOf(ident);
    const key = known ?? address;
    const isUuid = z.guid().safeParse(known).success;
    const machine = this.#machines.get(key) ?? { name: isUuid ? null : known, uuid: isUuid ? known : null };
    this.#machines.set(key, machine);
    return machine;
  }

  /** What the node's resource, if the plan has one, tells about it. */
  factsBefore(uuid: string): Observed {
    const before = this.#nodes.get(this.named(uuid, ""))?.change.before;
    const { automated_clean } = before ?? {};
    return typeof automated_clean === "boolean" ? { automated_clean } : {};
  }

  leavesMaintenance(machine: Machine): boolean {
    const { before, after } = this.#nodes.get(machine)?.change ?? {};
    return before?.maintenance === true && Boolean(after) && after?.maintenance !== true;
  }

  isDeployedThroughout(machine: Machine): boolean {
    const provision_state = textOf(this.#nodes.get(machine)?.change.before?.provision_state);
    return provision_state !== null && isDeployed({ provision_state }) && !this.#losingDeployment.has(machine);
  }

  #learnName(uuid: unknown, name: unknown): void {
    if (!textOf(uuid) || !textOf(name) || name === uuid) return;
    const machine = this.named(uuid, "");
    machine.name ??= textOf(name);
    if (!this.#machines.has(name as string)) this.#machines.set(name as string, machine);
  }

  /** The node that an argument which is not known yet will turn out to be: its address, or its UUID or name. */
  #nodeBehind(resource: PlannedResource, argument: string): unknown {
    const source = this.#references.sourceOf(resource, argument);
    if (!source) return undefined;
    if (isNode(source)) return source.address;
    if (!ALLOCATION_TYPES.includes(source.type)) return undefined;
    // An allocation with a choice may take a machine that the rest of the plan does not touch.
    const candidates = source.change.after?.candidate_nodes;
    if (!Array.isArray(candidates) || candidates.length !== 1) return undefined;
    return candidates[0] ?? this.#nodeBehind(source, "candidate_nodes");
  }
}
