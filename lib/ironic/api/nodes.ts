import * as z from "zod";
import {
  biosSettingReply,
  historyEventReply,
  inventoryReply,
  nodeReply,
  replyText,
  type HistoryEvent,
  type Inventory,
  type ListedBiosSetting,
  type Node,
  type PowerTarget,
  type Transition,
} from "../model";
import { Collection, noReply, type Query } from "./collection";
import { orHidden, orMissing } from "./errors";
import { path } from "./http/endpoint";
import type { Call, CallOptions, Session } from "./session";
import { fieldsAt, nodeFieldFeatures, type Feature } from "./versions";

export function transitionFeatures(transition: Transition): Feature[] {
  const needs: Feature[] = [];
  if (transition.target === "service") needs.push("servicing");
  if ("deploy_steps" in transition && transition.deploy_steps) needs.push("deploy_steps");
  if ("configdrive" in transition && transition.configdrive) {
    needs.push(transition.configdrive.vendor_data ? "vendor_data" : "config drives");
  }
  return needs;
}

/** The schema of some of a node's fields. */
export type Selection<Row> = z.ZodType<Row> & { shape: object };

export class Nodes extends Collection<Node> {
  constructor(session: Session) {
    super(session, { name: "nodes", schema: nodeReply, needs: nodeFieldFeatures });
  }

  /** Ironic leaves out the nodes that have a `parent_node`, unless it is asked for them. */
  override async page<Item>(query: Query, item: z.ZodType<Item>, options?: CallOptions) {
    const include_children = (await this.session.supports("child nodes", options?.signal)) || undefined;
    return super.page({ ...query, include_children }, item, options);
  }

  /** Lists only the schema's fields, as far as the server has them. That is much cheaper for it than whole nodes. */
  async select<Row extends { uuid: string }>(schema: Selection<Row>, query: Query, options?: CallOptions) {
    const fields = fieldsAt(await this.session.require([], options?.signal), Object.keys(schema.shape));
    return this.allPages({ ...query, fields }, schema, options);
  }

  /** Never retried: a verb that was applied twice could erase twice. */
  setProvisionState(node: string, body: Transition, options?: CallOptions): Promise<void> {
    return this.#send("PUT", node, "states/provision", {
      body,
      needs: transitionFeatures(body),
      ...options,
      retry: false,
    });
  }

  setPowerState(node: string, target: PowerTarget, timeout?: number, options?: CallOptions): Promise<void> {
    return this.#send("PUT", node, "states/power", { body: { target, timeout }, ...options });
  }

  /** Records the wish only. Disks change when a clean step runs. */
  setRaid(node: string, logical_disks: readonly object[], options?: CallOptions): Promise<void> {
    return this.#send("PUT", node, "states/raid", {
      body: logical_disks.length > 0 ? { logical_disks } : {},
      ...options,
    });
  }

  setTraits(node: string, traits: readonly string[], options?: CallOptions): Promise<void> {
    return this.#send("PUT", node, "traits", { body: { traits }, ...options });
  }

  setMaintenance(node: string, reason: string | null, options?: CallOptions): Promise<void> {
    return this.#send("PUT", node, "maintenance", { body: reason === null ? {} : { reason }, ...options });
  }

  /** Also clears the node's fault. */
  clearMaintenance(node: string, options?: CallOptions): Promise<void> {
    return this.#send("DELETE", node, "maintenance", options);
  }

  /** The IDs of the Neutron ports that are attached. */
  async vifs(node: string, options?: CallOptions): Promise<string[]> {
    return (await this.#list(node, "vifs", z.object({ id: z.string() }), options)).map(({ id }) => id);
  }

  attachVif(node: string, id: string, options?: CallOptions): Promise<void> {
    return this.#send("POST", node, "vifs", { body: { id }, ...options });
  }

  detachVif(node: string, id: string, options?: CallOptions): Promise<void> {
    return this.#send("DELETE", node, path`vifs/${id}`, options);
  }

  /** Ironic's cache, with what each setting allows where the server can tell. */
  async bios(node: string, options?: CallOptions): Promise<ListedBiosSetting[]> {
    const detail = await this.session.supports("BIOS registries", options?.signal);
    return this.#list(node, "bios", biosSettingReply, {
      ...(detail && { query: { detail }, needs: ["BIOS registries"] }),
      ...options,
    });
  }

  /** Ironic's cache of the firmware versions. */
  firmware(node: string, options?: CallOptions) {
    const component = z.object({ component: z.string(), current_version: replyText });
    return this.#list(node, "firmware", component, { needs: ["firmware"], ...options });
  }

  /** Oldest first. */
  history(node: string, options?: CallOptions): Promise<HistoryEvent[]> {
    return this.#list(node, "history", historyEventReply, {
      query: { detail: true },
      needs: ["node history"],
      ...options,
    });
  }

  /** Undefined when no inspection has stored one, the API is too old to have any, or policy hides it. */
  inventory(node: string, options?: CallOptions): Promise<Inventory | undefined> {
    return orHidden(orMissing(this.#get(node, "inventory", inventoryReply, { needs: ["inventory"], ...options })));
  }

  /** For each of the node's interfaces, whether it has all that it needs. Null where the driver has no such interface. */
  validate(node: string, options?: CallOptions) {
    const result = z.object({ result: z.boolean().nullable(), reason: z.string().nullish() });
    return this.#get(node, "validate", z.record(z.string(), result), options);
  }

  /** Has Ironic ask the BMC for the boot device: the one question to a BMC whose failure comes back in the reply. */
  askBmc(node: string, options?: CallOptions): Promise<void> {
    return this.#send("GET", node, "management/boot_device", { ...options, retry: false });
  }

  #send(method: Call["method"], node: string, part: string, call: Partial<Call> = {}): Promise<void> {
    return this.session.request({ method, path: path`/nodes/${node}/` + part, ...call }, noReply);
  }

  /** Undefined where the API is too old to have this part of a node. */
  async #get<T>(node: string, part: string, schema: z.ZodType<T>, call: Partial<Call> = {}): Promise<T | undefined> {
    for (const feature of call.needs ?? []) if (!(await this.session.supports(feature, call.signal))) return undefined;
    return this.session.request({ method: "GET", path: path`/nodes/${node}/` + part, ...call }, schema);
  }

  async #list<T>(node: string, part: string, item: z.ZodType<T>, call?: Partial<Call>): Promise<T[]> {
    return (await this.#get(node, part, z.object({ [part]: z.array(item) }), call))?.[part] ?? [];
  }
}
