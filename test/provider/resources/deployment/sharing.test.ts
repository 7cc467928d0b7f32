import fc from "fast-check";
import { DiagnosticError } from "../../../../provider/plugin/diagnostics";
import { deployment } from "../../../../provider/resources/deployment/resource";
import { SimulatedIronic } from "../../../simulation/ironic";
import { SimulatedWorkspace } from "../../../simulation/workspace";

const POOL = ["n0", "n1"];
const nodes = fc.constantFrom("n0", "n0", "n0", "n1");
/** Milliseconds. A deployment takes about 400, and a request up to 40. */
const moments = fc.oneof(fc.integer({ min: 0, max: 60 }), fc.integer({ min: 0, max: 1200 }));

const commands = fc.record({
  what: fc.constantFrom("apply", "apply", "apply", "apply", "save", "apply saved", "destroy", "replace", "nothing"),
  node: nodes,
  version: fc.constantFrom(1, 1, 2),
  on_change: fc.constantFrom("rebuild_for_image", "rebuild", "reinstall"),
  name: fc.constantFrom(null, "label"),
  at: moments,
});

/** Both workspaces and the operator act at once. At most one run is killed: two crashes in one race leave no witness. */
const rounds = fc.record({
  a: commands,
  b: commands,
  byHand: fc.record({
    what: fc.constantFrom(null, null, "undeploy", "deploy", "redeploy", "rescue"),
    node: nodes,
    at: moments,
  }),
  kill: fc.record({ who: fc.constantFrom(null, null, "a", "b"), at: moments, forgets: fc.boolean() }),
  failing: fc.constantFrom(null, null, null, null, "wait call-back", "deleting", "clean wait"),
  imports: fc.record({ who: fc.constantFrom(null, null, null, "a", "b"), node: nodes }),
});

const configurationOf = (who, { node, version, on_change, name }) => ({
  node_uuid: node,
  name,
  on_change,
  on_destroy: "undeploy",
  image: { url: `http://127.0.0.1/${who}-${version}`, checksum: (who + version).repeat(32) },
  user_data: `${who} ${version}`,
});

/** A pool, two workspaces, and an account of who owns each system that does not look at our records. */
class Site {
  readonly ironic = new SimulatedIronic();
  readonly workspaces = Object.fromEntries(
    ["a", "b"].map((who) => [who, new SimulatedWorkspace(this.ironic, deployment, who)]),
  );
  readonly faults: string[] = [];
  /** Every write so far, to explain a fault by. */
  readonly story: string[] = [];
  /** What the sequences have led to, to show that they test something. */
  static readonly seen = new Set<string>();
  private readonly owners = new Map<string, Set<string>>();
  private readonly saved = {};

  constructor(seed: number) {
    const fields = {
      driver: "redfish",
      deploy_interface: "direct",
      storage_interface: "noop",
      provision_state: "available",
    };
    for (const name of POOL) this.ironic.add({ name, ...fields });
    this.ironic.latency = () => 1 + ((seed = (seed * 48271) % 2147483647) % 40);
    this.ironic.onWrite = (client, node, request) => this.judgeWrite(client, node, request);
  }

  private judgeWrite(client, node, { verb, ops }) {
    const write = verb ?? ops.map(({ path }) => path).join(" ");
    this.story.push(`${this.ironic.clock.now()} ms: ${client} to ${node.name} in ${node.provision_state}: ${write}`);
    const owners = this.owners.get(node.uuid) ?? new Set();
    if (!this.ironic.systems.has(node.uuid)) {
      // A reinstall is the same deployment going on, which everybody who imported it still has.
      const goesOn = node.instance_info.terraform?.change === "reinstall" && owners.has(client);
      if (verb === "active" && !goesOn) this.owners.set(node.uuid, new Set([client]));
      return;
    }
    const onlyDisowns = ops?.every(({ path }) => path.endsWith("/disowned"));
    if (onlyDisowns) Site.seen.add("a claim was disowned");
    const onlyWithdraws = ops?.at(-1).op === "remove" && ops.every(({ path }) => path.endsWith("_undeploy"));
    if (client === "operator" || owners.has(client) || onlyDisowns || onlyWithdraws) return;
    this.faults.push(`${client} sent ${write} to the system of ${[...owners]}`);
  }

  private judgeReport(who, plan) {
    const { state } = this.workspaces[who].saved;
    const system = this.ironic.systems.get(state.id);
    const installs = !plan.prior || plan.destroys || plan.planned.effects.some(({ erases }) => erases !== "none");
    const whole = system?.image === state.image.url && system.userData === state.user_data;
    if (!this.owners.get(state.id)?.has(who)) this.faults.push(`${who} reported the system of ${system?.client}`);
    else if (installs && !whole) this.faults.push(`${who} reported ${JSON.stringify(system)} for ${state.user_data}`);
  }

  /** Returns the error, if there is one. */
  async run(who, command, killed?: AbortSignal) {
    const workspace = this.workspaces[who];
    const { what } = command;
    if (what === "nothing") return undefined;
    const values = what === "destroy" ? null : configurationOf(who, command);
    const plan =
      (what === "apply saved" && this.saved[who]) ||
      (await workspace.plan(values, { replace: what === "replace" }).catch(refused));
    if (plan instanceof Error) return plan;
    if (what === "save") return void (this.saved[who] = plan);

    const error = await workspace.apply(plan, killed);
    if (killed?.aborted) return error;
    if (error && !/^(NodeError|DiagnosticError)$/.test(error.name) && !/stale/.test(error.message)) throw error;
    Site.seen.add(error?.summary?.replace(/^Node \S+ /, "") ?? "success");
    if (!error && typeof plan.planned?.provision_state === "symbol") this.judgeReport(who, plan);
    return error;
  }

  /** As the Ironic CLI would, which knows nothing of our records. */
  async byHand({ what, node }) {
    const api = this.ironic.engine("operator").client.nodes;
    const send = (target, fields = {}) => api.setProvisionState(node, { target, ...fields });
    try {
      if (what === "rescue") await send("rescue");
      if (what === "undeploy" || what === "redeploy") await send("deleted");
      if (what === "redeploy") await this.ironic.rest();
      if (what !== "deploy" && what !== "redeploy") return;
      // One step, because Ironic itself does not keep two people from mixing their patches.
      if (this.ironic.find(node).provision_state !== "available") return;
      const image = { image_source: "http://127.0.0.1/by-hand", image_checksum: "0".repeat(64) };
      Object.assign(this.ironic.find(node).instance_info, image);
      this.ironic.handle("operator", "PUT", `/nodes/${node}/states/provision`, { target: "active" });
    } catch (error) {
      if (error.name !== "ApiError") throw error;
    }
  }

  async import(who, node) {
    const workspace = this.workspaces[who];
    if (workspace.saved || (await workspace.import(node))) return;
    this.owners.get(this.ironic.find(node).uuid).add(who);
    Site.seen.add("an import");
  }

  async play({ a, b, byHand, kill, failing, imports }) {
    const { ironic } = this;
    const later = (at, act) => ironic.clock.sleep(at).then(act);
    const killer = new AbortController();
    ironic.fails = (_node, state) => state === failing;
    await Promise.all([
      ...Object.entries({ a, b }).map(([who, command]) =>
        later(command.at, () => this.run(who, command, who === kill.who ? killer.signal : undefined)),
      ),
      later(byHand.at, () => this.byHand(byHand)),
      later(kill.at, () => killer.abort()),
    ]);
    await ironic.rest();
    ironic.fails = () => false;
    if (kill.who && kill.forgets) this.workspaces[kill.who].left.clear();
    if (imports.who) await this.import(imports.who, imports.node);
  }

  expectNoFault() {
    if (this.faults.length > 0) throw new Error([...this.faults, ...this.story].join("\n"));
  }

  /** The operator clears away whatever no workspace has removed. */
  async freePool() {
    for (const node of POOL) {
      const api = this.ironic.engine("operator").client.nodes;
      await api.clearMaintenance(node);
      delete this.ironic.find(node).extra.terraform_undeploy;
      for (const target of ["deleted", "manage", "provide"]) {
        await api.setProvisionState(node, { target }).catch(() => undefined);
        await this.ironic.rest();
      }
    }
  }
}

function refused(error) {
  if (error instanceof DiagnosticError) return error;
  throw error;
}

test("whatever two workspaces and an operator do, each system is changed and reported only by its owner", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 1e9 }),
      fc.array(rounds, { minLength: 3, maxLength: 7 }),
      async (seed, history) => {
        const site = new Site(seed);
        for (const round of history) {
          await site.play(round);
          site.expectNoFault();
        }
        // None of it has left a workspace in a state that it cannot get out of.
        for (const who of ["a", "b"]) expect(await site.run(who, { what: "destroy" })).toBeUndefined();
        await site.freePool();
        for (const [who, node] of [
          ["a", "n0"],
          ["b", "n1"],
        ]) {
          expect(
            await site.run(who, { what: "apply", node, version: 1, on_change: "reinstall", name: null }),
          ).toBeUndefined();
        }
        site.expectNoFault();
      },
    ),
    { seed: 20261225, endOnFailure: true, numRuns: Number(process.env.SHARING_RUNS ?? 300) },
  );
  expect([...Site.seen]).toEqual(
    expect.arrayContaining([
      "a claim was disowned",
      "an import",
      "is already deployed",
      "now carries another deployment",
      "was deployed while another client changed its instance_info",
      "failed to undeploy",
      "failed to rebuild",
    ]),
  );
});
