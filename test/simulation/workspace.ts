import { Snapshot } from "../../lib/ironic/engine/reads/snapshot";
import { openPrivate } from "../../provider/plugin/calls/stored";
import { Diagnostics } from "../../provider/plugin/diagnostics";
import { createLog } from "../../provider/plugin/log";
import { configAsPlanned, planChange } from "../../provider/plugin/plan";
import { storable, withDefaults } from "../../provider/plugin/state";
import { isKnown, sameJson } from "../../provider/plugin/values";
import type { SimulatedIronic } from "./ironic";

/** A provider, as one command launches it. The result makes one call to a resource's handler. */
export function launch(engine, warnings: string[], signal = new AbortController().signal) {
  const connection = {
    engine,
    snapshot: new Snapshot(engine.client),
    pending: false,
    clock: engine.client.session.clock,
    requireAbilities: (abilities) => engine.requireAbilities(abilities),
  };
  return async (handler, memory: Uint8Array | undefined, args: object) => {
    const [privateState, diagnostics] = [openPrivate(memory), new Diagnostics()];
    const context = { connection, privateState, diagnostics, signal, log: createLog({}, () => {}) };
    const outcome = await (async () => ({ value: await handler({ ...context, ...args }) }))().catch((error) => ({
      error,
    }));
    warnings.push(...diagnostics.all.map(({ summary }) => summary));
    return { ...outcome, memory: privateState.bytes() };
  };
}

/** One resource, with the calls that Terraform makes for it. */
export class SimulatedResource {
  saved: { state; memory?: Uint8Array; tainted?: boolean } | undefined;

  constructor(protected readonly resource) {}

  async refresh(call, saved = this.saved) {
    if (!saved) return undefined;
    const { value, memory, error } = await call(this.resource.read, saved.memory, { prior: saved.state });
    if (error) throw error;
    return value ? { ...saved, state: storable(this.resource.schema, value), memory } : undefined;
  }

  private async planCall(call, saved, config) {
    let memory;
    const refine = async (draft) => {
      const result = await call(this.resource.plan, saved?.memory, { ...draft, prior: saved?.state ?? null, config });
      if (result.error) throw result.error;
      memory = result.memory;
      return result.value;
    };
    return { ...(await planChange(this.resource.schema, saved?.state ?? null, config, refine)), memory };
  }

  /** A plan for this configuration, or with null for the resource's destruction. */
  async planWith(call, values: object | null, replace = false) {
    const prior = await this.refresh(call);
    const base = { from: this.saved, prior };
    if (!values) return { ...base, destroys: prior };

    const config = withDefaults(this.resource.schema, values);
    const first = await this.planCall(call, prior?.tainted ? undefined : prior, config);
    if (prior?.tainted)
      return { ...base, config, planned: first.planned, destroys: { ...prior, memory: first.memory } };
    if (!prior || !(replace || first.replace.length > 0)) {
      return { ...base, config, planned: first.planned, isEmpty: prior && sameJson(prior.state, first.planned) };
    }
    const second = await this.planCall(call, { memory: first.memory }, config);
    return { ...base, config, planned: second.planned, destroys: { ...prior, memory: second.memory } };
  }

  /** The first half of an apply. Each half returns its error, if there is one. */
  async destroy(call, plan, save) {
    if (!plan.destroys) return undefined;
    let { state } = plan.destroys;
    const checkpoint = (reached) => (state = storable(this.resource.schema, reached));
    const { error, memory } = await call(this.resource.delete, plan.destroys.memory, { prior: state, checkpoint });
    save(error ? { ...plan.destroys, state, memory } : undefined);
    return error;
  }

  /** The second half. It repeats the plan first, with the values that are known by now, and demands the same answer. */
  async change(call, plan, save, values?: object) {
    if (!plan.planned || plan.isEmpty) return undefined;
    const { schema } = this.resource;
    const prior = plan.destroys ? undefined : plan.prior;
    const config = values ? withDefaults(schema, values) : plan.config;
    const again = await this.planCall(call, prior, config).catch((error) => ({ error }));
    if (again.error) return again.error;
    const promised = Object.entries(plan.planned).filter(([, value]) => isKnown(value));
    expect(again.planned).toMatchObject(Object.fromEntries(promised));
    if (prior && sameJson(prior.state, again.planned)) return undefined;

    let reached = prior?.state;
    const { value, error, memory } = await call(prior ? this.resource.update : this.resource.create, again.memory, {
      prior: prior?.state,
      planned: again.planned,
      config: configAsPlanned(schema, again.planned, config),
      checkpoint: (state) => (reached = state),
    });
    if (value) expect(value).toMatchObject(Object.fromEntries(promised));
    const state = value ?? reached;
    save(state && { state: storable(schema, state), memory, tainted: Boolean(error && !prior) });
    return error;
  }
}

/** What a workspace's killed runs have begun. One on a fresh machine, as in CI, knows none of it. */
export class SimulatedUnsavedIds extends Set<string> {
  /** Runs a command that is given the engine's `unsaved IDs`. */
  async during(isKilled: () => boolean, command) {
    const begun = new Set<string>();
    const result = await command({ begin: (id) => void begun.add(id), has: (id) => this.has(id) });
    for (const id of begun) this[isKilled() ? "add" : "delete"](id);
    return result;
  }
}

/** A workspace with one resource. Each command gets a provider of its own. */
export class SimulatedWorkspace extends SimulatedResource {
  warnings: string[] = [];
  readonly left = new SimulatedUnsavedIds();

  constructor(
    private readonly ironic: SimulatedIronic,
    resource,
    readonly name = "provider",
  ) {
    super(resource);
  }

  private command(run, killed?: AbortSignal) {
    const start = (unsavedIds) => run(launch(this.ironic.engine(this.name, { unsavedIds }), this.warnings, killed));
    return this.left.during(() => killed?.aborted, start);
  }

  plan(values: object | null, { replace = false } = {}) {
    return this.command((call) => this.planWith(call, values, replace));
  }

  /** Returns the error, if there is one. When `killed` aborts, nothing more is saved. */
  async apply(plan, killed?: AbortSignal) {
    if (plan.from !== this.saved) return new Error("The saved plan is stale.");
    const save = (saved) => void (killed?.aborted || (this.saved = saved));
    save(plan.prior);
    return this.command(
      async (call) => (await this.destroy(call, plan, save)) ?? this.change(call, plan, save),
      killed,
    );
  }

  import(id: string) {
    return this.command(async (call) => {
      const { value, memory, error } = await call(this.resource.import, undefined, { id });
      if (!error) this.saved = await this.refresh(call, { state: storable(this.resource.schema, value), memory });
      return error;
    });
  }
}
