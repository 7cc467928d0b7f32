import * as z from "zod";
import {
  biosSettingReply,
  type HistoryEvent,
  historyEventReply,
  type Inventory,
  inventoryReply,
  type ListedBiosSetting,
  type Node,
  nodeReply,
  type PowerTarget,
  replyText,
  type Transition,
} from "../model";
import { Collection, noReply, orHidden, orMissing, type Query } from "./collection";
import { path } from "./http/endpoint";
import type { CallOptions, Session } from "./session";
import { type Feature, fieldsAt, nodeFieldFeatures } from "./versions";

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
    const call = { path: path`/nodes/${node}/states/provision`, body, needs: transitionFeatures(body) };
    return this.session.request({ method: "PUT", ...call, ...options, retry: false }, noReply);
  }

  setPowerState(node: string, target: PowerTarget, timeout?: number, options?: CallOptions): Promise<void> {
    return this.#put(path`/nodes/${node}/states/power`, { target, timeout }, options);
  }

  /** Records the wish only. Disks change when a clean step runs. */
  setRaid(node: string, logicalDisks: readonly object[], options?: CallOptions): Promise<void> {
    const wish = logicalDisks.length > 0 ? { logical_disks: logicalDisks } : {};
    return this.#put(path`/nodes/${node}/states/raid`, wish, options);
  }

  setTraits(node: string, traits: readonly string[], options?: CallOptions): Promise<void> {
    return this.#put(path`/nodes/${node}/traits`, { traits }, options);
  }

  setMaintenance(node: string, reason: string | null, options?: CallOptions): Promise<void> {
    return this.#put(path`/nodes/${node}/maintenance`, reason === null ? {} : { reason }, options);
  }

  /** Also clears the node's fault. */
  clearMaintenance(node: string, options?: CallOptions): Promise<void> {
    return this.session.request({ method: "DELETE", path: path`/nodes/${node}/maintenance`, ...options }, noReply);
  }

  /** The IDs of the Neutron ports that are attached. */
  async vifs(node: string, options?: CallOptions): Promise<string[]> {
    const schema = z.object({ vifs: z.array(z.object({ id: z.string() })) });
    const { vifs } = await this.session.request({ method: "GET", path: path`/nodes/${node}/vifs`, ...options }, schema);
    return vifs.map(({ id }) => id);
  }

  attachVif(node: string, id: string, options?: CallOptions): Promise<void> {
    return this.session.request({ method: "POST", path: path`/nodes/${node}/vifs`, body: { id }, ...options }, noReply);
  }

  detachVif(node: string, id: string, options?: CallOptions): Promise<void> {
    return this.session.request({ method: "DELETE", path: path`/nodes/${node}/vifs/${id}`, ...options }, noReply);
  }

  /** Ironic's cache, with what each setting allows where the server can tell. */
  async bios(node: string, options?: CallOptions): Promise<ListedBiosSetting[]> {
    const detail = await this.session.supports("BIOS registries", options?.signal);
    const registry = detail && { query: { detail }, needs: ["BIOS registries" as const] };
    const call = { path: path`/nodes/${node}/bios`, ...registry, ...options };
    return (await this.session.request({ method: "GET", ...call }, z.object({ bios: z.array(biosSettingReply) }))).bios;
  }

  /** Ironic's cache of the firmware versions. Empty where the API is too old to have one. */
  async firmware(
    node: string,
    options?: CallOptions,
  ): Promise<{ component: string; current_version: string | null }[]> {
    if (!(await this.session.supports("firmware", options?.signal))) return [];
    const call = { path: path`/nodes/${node}/firmware`, needs: ["firmware" as const], ...options };
    const schema = z.object({ firmware: z.array(z.object({ component: z.string(), current_version: replyText })) });
    return (await this.session.request({ method: "GET", ...call }, schema)).firmware;
  }

  /** Undefined when no inspection has stored one, the API is too old to have any, or policy hides it. */
  async inventory(node: string, options?: CallOptions): Promise<Inventory | undefined> {
    if (!(await this.session.supports("inventory", options?.signal))) return undefined;
    const call = { path: path`/nodes/${node}/inventory`, needs: ["inventory" as const], ...options };
    return orHidden(orMissing(this.session.request({ method: "GET", ...call }, inventoryReply)));
  }

  /** For each of the node's interfaces, whether it has all that it needs. Null where the driver has no such interface. */
  validate(node: string, options?: CallOptions) {
    const schema = z.record(z.string(), z.object({ result: z.boolean().nullable(), reason: z.string().nullish() }));
    return this.session.request({ method: "GET", path: path`/nodes/${node}/validate`, ...options }, schema);
  }

  /** Has Ironic ask the BMC for the boot device: the one question to a BMC whose failure comes back in the reply. */
  askBmc(node: string, options?: CallOptions): Promise<void> {
    const call = { path: path`/nodes/${node}/management/boot_device`, ...options, retry: false };
    return this.session.request({ method: "GET", ...call }, noReply);
  }

  /** Oldest first. Empty where the API is too old to have any. */
  async history(node: string, options?: CallOptions): Promise<HistoryEvent[]> {
    if (!(await this.session.supports("node history", options?.signal))) return [];
    const call = { path: path`/nodes/${node}/history`, needs: ["node history" as const], ...options };
    const schema = z.object({ history: z.array(historyEventReply) });
    return (await this.session.request({ method: "GET", query: { detail: true }, ...call }, schema)).history;
  }

  #put(path: string, body: object, options?: CallOptions): Promise<void> {
    return this.session.request({ method: "PUT", path, body, ...options }, noReply);
  }
}
