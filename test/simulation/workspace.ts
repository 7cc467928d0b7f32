import { Snapshot } from "../../lib/ironic/engine/snapshot";
import { openPrivate } from "../../provider/plugin/calls/stored";
import { Diagnostics } from "../../provider/plugin/diagnostics";
import { createLog } from "../../provider/plugin/log";
import { configAsPlanned, planChange } from "../../provider/plugin/plan";
import { storable, withDefaults } from "../../provider/plugin/state";
import type { SimulatedIronic } from "./ironic";

/**
 * A workspace with one resource, which makes the calls that Terraform would. Each command gets a provider of its own.
 * Applying a plan repeats it first, as Terraform does, and demands the same effects.
 */
export class SimulatedWorkspace {
  /** The resource as it is saved. */
  saved: { state; memory?: Uint8Array; tainted?: boolean } | undefined;
  warnings: string[] = [];
  /** What killed runs have begun. A workspace on a fresh machine, as in CI, knows none of it. */
  readonly left = new Set<string>();

  constructor(
    private readonly ironic: SimulatedIronic,
    private readonly resource,
    readonly name = "provider",
  ) {}

  private launch(signal = new AbortController().signal, begun = new Set<string>()) {
    const leftovers = { begin: (id) => void begun.add(id), has: (id) => this.left.has(id) };
    const engine = this.ironic.engine(this.name, { leftovers });
    const connection = {
      engine,
      snapshot: new Snapshot(engine.client),
      pending: false,
      clock: this.ironic.clock,
      requireAbilities: (abilities) => engine.requireAbilities(abilities),
    };
    return async (handler: string, memory: Uint8Array | undefined, args: object) => {
      const [privateState, diagnostics] = [openPrivate(memory), new Diagnostics()];
      const context = { connection, privateState, diagnostics, signal, log: createLog({}, () => {}) };
      const outcome = await (async () => ({ value: await this.resource[handler]({ ...context, ...args }) }))().catch(
        (error) => ({ error }),
      );
      this.warnings.push(...diagnostics.all.map(({ summary }) => summary));
      return { ...outcome, memory: privateState.bytes() };
    };
  }

  private async refresh(call, saved = this.saved) {
    if (!saved) return undefined;
    const { value, memory, error } = await call("read", saved.memory, { prior: saved.state });
    if (error) throw error;
    return value ? { ...saved, state: storable(this.resource.schema, value), memory } : undefined;
  }

  private async planCall(call, saved, config) {
    let memory;
    const refine = async (draft) => {
      const result = await call("plan", saved?.memory, { ...draft, prior: saved?.state ?? null, config });
      if (result.error) throw result.error;
      memory = result.memory;
      return result.value;
    };
    return { ...(await planChange(this.resource.schema, saved?.state ?? null, config, refine)), memory };
  }

  /** A plan for this configuration, or with null for the resource's destruction. */
  async plan(values: object | null, { replace = false } = {}) {
    const call = this.launch();
    const prior = await this.refresh(call);
    const base = { from: this.saved, prior };
    if (!values) return { ...base, destroys: prior };

    const config = withDefaults(this.resource.schema, values);
    const first = await this.planCall(call, prior?.tainted ? undefined : prior, config);
    if (prior?.tainted)
      return { ...base, config, planned: first.planned, destroys: { ...prior, memory: first.memory } };
    if (!prior || !(replace || first.replace.length > 0)) return { ...base, config, planned: first.planned };
    const second = await this.planCall(call, { memory: first.memory }, config);
    return { ...base, config, planned: second.planned, destroys: { ...prior, memory: second.memory } };
  }

  /** Returns the error, if there is one. When `killed` aborts, nothing more is saved. */
  async apply(plan, killed?: AbortSignal) {
    if (plan.from !== this.saved) return new Error("The saved plan is stale.");
    const begun = new Set<string>();
    const error = await this.applyWith(this.launch(killed, begun), plan, killed);
    for (const id of begun) {
      if (killed?.aborted) this.left.add(id);
      else this.left.delete(id);
    }
    return error;
  }

  private async applyWith(call, plan, killed?: AbortSignal) {
    const save = (saved) => void (killed?.aborted || (this.saved = saved));
    const { schema } = this.resource;
    save(plan.prior);

    if (plan.destroys) {
      let { state } = plan.destroys;
      const checkpoint = (reached) => (state = storable(schema, reached));
      const { error, memory } = await call("delete", plan.destroys.memory, { prior: state, checkpoint });
      save(error ? { ...plan.destroys, state, memory } : undefined);
      if (error) return error;
    }
    const prior = plan.destroys ? undefined : plan.prior;
    if (!plan.planned || (prior && typeof plan.planned.provision_state !== "symbol")) return undefined;

    const again = await this.planCall(call, prior, plan.config).catch((error) => ({ error }));
    if (again.error) return again.error;
    for (const name of ["effects", "refusal"]) {
      if (typeof plan.planned[name] !== "symbol") expect(again.planned[name]).toEqual(plan.planned[name]);
    }
    let reached = prior?.state;
    const { value, error, memory } = await call(prior ? "update" : "create", again.memory, {
      prior: prior?.state,
      planned: again.planned,
      config: configAsPlanned(schema, again.planned, plan.config),
      checkpoint: (state) => (reached = state),
    });
    const state = value ?? reached;
    save(state && { state: storable(schema, state), memory, tainted: Boolean(error && !prior) });
    return error;
  }

  async import(id: string) {
    const call = this.launch();
    const { value, memory, error } = await call("import", undefined, { id });
    if (!error) this.saved = await this.refresh(call, { state: storable(this.resource.schema, value), memory });
    return error;
  }
}
