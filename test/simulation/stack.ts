import { allocation } from "../../provider/resources/allocation";
import { deployment } from "../../provider/resources/deployment";
import { unsavedIds as processUnsavedIds } from "../../provider/unsaved-ids";
import { inSlots } from "./cluster";
import type { SimulatedIronic } from "./ironic";
import { launch, SimulatedUnsavedIds, SimulatedResource } from "./workspace";

/** A plan asks the process which workspace it runs in. */
const CALLER = processUnsavedIds.caller();

/** The arguments of each host's two resources, by its name. Without a deployment it is only an allocation. */
export type Hosts = Record<string, { allocation: object; deployment?: object }>;

export interface RunOptions {
  parallelism?: number;
  /** The hosts whose deployments get -replace. */
  replace?: string[];
  /** The only hosts to plan and apply, as with -target. */
  target?: string[];
  /** The deployments have a provider block of their own. */
  aliased?: boolean;
  /** Ends the apply once Ironic has taken so many of its writes. A kill loses what was not saved. */
  stop?: { afterWrites: number; by: "kill" | "kill before any save" | "Ctrl-C" };
  /** Runs between the plan and the apply. */
  meanwhile?: () => void;
}

/** A workspace of several hosts, each an allocation with a deployment, in the order that Terraform would keep. */
export class SimulatedStack {
  warnings: string[] = [];
  /** How many writes the last apply made. */
  writes = 0;
  readonly hosts = new Map<string, Record<"allocation" | "deployment", SimulatedResource>>();
  private readonly left = new SimulatedUnsavedIds();

  constructor(
    private readonly ironic: SimulatedIronic,
    readonly name: string,
  ) {}

  private providers(unsavedIds, { aliased, stop }: RunOptions, stopped = new AbortController()) {
    const provider = () => {
      const engine = this.ironic.engine(this.name, {
        unsavedIds: unsavedIds && { ...unsavedIds, caller: () => CALLER },
      });
      const { request } = engine.client.session;
      engine.client.session.request = async (call, schema) => {
        if (stopped.signal.aborted && stop.by !== "Ctrl-C") throw new Error("killed");
        try {
          return await request(call, schema);
        } finally {
          if (call.method !== "GET" && ++this.writes === stop?.afterWrites) stopped.abort(new Error("stopped"));
        }
      };
      return launch(engine, this.warnings, stopped.signal);
    };
    const first = provider();
    return { allocation: first, deployment: aliased ? provider() : first };
  }

  /** The plan of each host. It throws the first error. */
  async plan(hosts: Hosts, options: RunOptions = {}) {
    for (const name of Object.keys(hosts).filter((each) => !this.hosts.has(each))) {
      this.hosts.set(name, {
        allocation: new SimulatedResource(allocation),
        deployment: new SimulatedResource(deployment),
      });
    }
    const calls = this.providers(undefined, { ...options, stop: undefined });
    const planHost = async ([name, host]) => {
      const first = await host.allocation.planWith(calls.allocation, hosts[name]?.allocation ?? null);
      const values = hosts[name]?.deployment && { ...hosts[name].deployment, node_uuid: first.planned.node_uuid };
      const second = await host.deployment.planWith(calls.deployment, values ?? null, options.replace?.includes(name));
      return [name, { allocation: first, deployment: second }];
    };
    const outcomes = await Promise.allSettled(
      [...this.hosts].filter(([name]) => options.target?.includes(name) ?? true).map(planHost),
    );
    return Object.fromEntries(
      outcomes.map((outcome) => (outcome.status === "fulfilled" ? outcome.value : raise(outcome.reason))),
    );
  }

  /** The resources that a plan would change. */
  async changes(hosts: Hosts): Promise<string[]> {
    return Object.entries(await this.plan(hosts)).flatMap(([name, plans]) =>
      Object.entries(plans).flatMap(([type, { planned, destroys, isEmpty }]) =>
        destroys || (planned && !isEmpty) ? `${type} ${name}` : [],
      ),
    );
  }

  /** Plans and applies. Returns the errors' messages by host, or under "plan". */
  async apply(hosts: Hosts, options: RunOptions = {}): Promise<Record<string, string>> {
    const plans = await this.plan(hosts, options).catch((error) => error);
    if (plans instanceof Error) return { plan: `${plans.message}\n${plans.detail ?? ""}` };
    options.meanwhile?.();
    this.writes = 0;
    const stopped = new AbortController();
    const isKilled = () => stopped.signal.aborted && options.stop.by !== "Ctrl-C";
    const saves = new Map<SimulatedResource, unknown>();
    for (const name in plans)
      for (const type in plans[name]) this.hosts.get(name)[type].saved = plans[name][type].prior;

    const errors = await this.left.during(isKilled, (unsavedIds) =>
      this.walk(
        hosts,
        plans,
        this.providers(unsavedIds, options, stopped),
        options,
        stopped.signal,
        (resource, saved) => {
          if (!isKilled()) saves.set(resource, saved);
        },
      ),
    );
    if (!isKilled() || options.stop.by === "kill") for (const [resource, saved] of saves) resource.saved = saved;
    return errors;
  }

  /** Every destroy of a deployment comes before all else, which is the hardest order that Terraform may choose. */
  private async walk(hosts: Hosts, plans, calls, { parallelism = 10 }: RunOptions, stopped: AbortSignal, save) {
    const nodes = new Map(
      Object.entries(plans).map(([name, { allocation }]) => [name, allocation.prior?.state.node_uuid]),
    );
    const step = async (name: string, type: string, half: string, values?: object) => {
      stopped.throwIfAborted();
      const resource = this.hosts.get(name)[type];
      const keep = (saved) => (save(resource, saved), type === "allocation" && nodes.set(name, saved?.state.node_uuid));
      const error = await resource[half](calls[type], plans[name][type], keep, values).catch((bug) => bugs.push(bug));
      if (error) throw error;
    };
    const bugs = [];
    const names = Object.keys(plans);
    const early = await inSlots(names, parallelism, (name) => step(name, "deployment", "destroy"));
    const late = await inSlots(
      names.filter((name) => !(name in early)),
      parallelism,
      async (name) => {
        await step(name, "allocation", "destroy");
        await step(name, "allocation", "change");
        await step(name, "deployment", "change", { ...hosts[name]?.deployment, node_uuid: nodes.get(name) });
      },
    );
    return bugs.length > 0 ? raise(bugs[0]) : { ...early, ...late };
  }
}

function raise(error: unknown): never {
  throw error;
}
