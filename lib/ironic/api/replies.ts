import * as z from "zod";
import { isDeepStrictEqual } from "node:util";
import { IronicError, isDeployed, isIn, perInterface, replyMap, replyText, type Node, type Transition } from "../model";
import { Collection, noReply } from "./collection";
import { ApiError } from "./errors";
import { path } from "./http/endpoint";
import type { CallOptions, Session } from "./session";

const names = z.array(z.string()).catch([]);

const driverReply = z.looseObject({ name: z.string(), hosts: names }).transform((reply) => ({
  name: reply.name,
  /** The conductors that have it. */
  hosts: reply.hosts,
  /** What is enabled for each interface, sorted. Empty unless the details were asked for. */
  interfaces: perInterface((field) => names.parse(reply[`enabled_${field}s`]).toSorted()),
}));
export type Driver = z.infer<typeof driverReply>;

/** The reply to `GET /drivers`, sorted by name. It has only the drivers of conductors that are serving. */
export const driversReply = z
  .object({ drivers: z.array(driverReply) })
  .transform(({ drivers }) => drivers.toSorted((a, b) => a.name.localeCompare(b.name)));

export const portGroupReply = z.object({
  uuid: z.string(),
  node_uuid: z.string(),
  name: replyText,
  address: replyText,
  mode: replyText,
  standalone_ports_supported: z.boolean().nullable(),
  properties: replyMap,
  extra: replyMap,
});
export type PortGroup = z.infer<typeof portGroupReply>;

// Named lists of steps. Ironic masks the secrets in each step's `args`.

const step = z.object({ interface: z.string(), step: z.string(), args: replyMap });

export const deployTemplateReply = z.object({
  uuid: z.string(),
  name: z.string(),
  steps: z.array(step.extend({ priority: z.coerce.number() })),
  extra: replyMap,
});
export type DeployTemplate = z.infer<typeof deployTemplateReply>;

export const runbookReply = z.object({
  uuid: z.string(),
  name: z.string(),
  steps: z.array(step.extend({ order: z.coerce.number() })),
  public: z.boolean().nullable(),
  owner: replyText,
  description: replyText.optional(),
  traits: z.array(z.string()).optional(),
  disable_ramdisk: z.boolean().nullish(),
  extra: replyMap,
});
export type Runbook = z.infer<typeof runbookReply>;

/** Ironic runs the steps as it lists them, whatever their `order` says. */
export function stepsInOrder({ steps }: Runbook): Omit<Runbook["steps"][number], "order">[] {
  return steps.map(({ order, ...step }) => step);
}

export const RUNBOOK_TRAITS = "runbook traits and descriptions";

type StepsTransition = Extract<Transition, { target: "clean" | "service" }>;

export class Runbooks extends Collection<Runbook> {
  constructor(session: Session) {
    super(session, {
      name: "runbooks",
      schema: runbookReply,
      needs: (fields) => (fields.includes("description") ? ["runbooks", RUNBOOK_TRAITS] : ["runbooks"]),
    });
  }

  /**
   * Sends a cleaning or a servicing by the name of its runbook, which policy may allow where it forbids the steps. A
   * wait for a turn can be long, so the runbook is first checked to still have the steps that were decided on.
   */
  async run(runbook: string, node: string, transition: StepsTransition, options?: CallOptions): Promise<void> {
    const decided = transition.target === "clean" ? transition.clean_steps : transition.service_steps;
    if (!isDeepStrictEqual(stepsInOrder(await this.get(runbook, options)), decided)) {
      throw new IronicError("The runbook changed during the run, and was not started. Make a new plan, and read it.");
    }
    await this.#provision(node, { target: transition.target, runbook }, options);
  }

  /**
   * Throws if policy forbids running the runbook on this node, and changes nothing: Ironic asks the policy first, and
   * then finds a request invalid that has steps beside its runbook.
   */
  async rehearse(runbook: string, node: Node, options?: CallOptions): Promise<void> {
    if (!(await this.session.isRestricted(options?.signal))) return;
    // Before either, it checks that the verb fits the node's state.
    const idleVerb = isIn(node, "manageable") ? "clean" : "manage";
    const target = isDeployed(node) ? "service" : idleVerb;
    const body = { target, runbook, clean_steps: [{ interface: "management", step: "none" }] };
    await this.#provision(node.uuid, body, options).catch((error: unknown) => {
      if (!(error instanceof ApiError) || error.kind === "forbidden") throw error;
    });
  }

  /** Never retried, as no verb is. */
  #provision(node: string, body: object, options?: CallOptions): Promise<void> {
    const call = { path: path`/nodes/${node}/states/provision`, body, ...options, retry: false };
    return this.session.request({ method: "PUT", ...call, needs: ["runbooks"] }, noReply);
  }

  setTraits(runbook: string, traits: readonly string[], options?: CallOptions): Promise<void> {
    const call = { path: path`/runbooks/${runbook}/traits`, body: { traits }, ...options };
    return this.session.request({ method: "PUT", ...call, needs: [RUNBOOK_TRAITS] }, noReply);
  }
}
