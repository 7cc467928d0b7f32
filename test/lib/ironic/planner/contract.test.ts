import fc from "fast-check";
import { NodeError } from "../../../../lib/ironic/model";
import { BRIEF_MAINTENANCE } from "../../../../lib/ironic/model/node/maintenance";
import { STATES } from "../../../../lib/ironic/model/wire/states";
import { isDisruptive } from "../../../../lib/ironic/planner/contract/effects";
import { preview } from "../../../../lib/ironic/planner/contract/preview";
import { deployGoal } from "../../../../lib/ironic/planner/deployment/deploy-goal";
import { SimulatedIronic } from "../../../simulation/ironic";
import { ACCEPTED_IN } from "../../../simulation/state-machine";

const maybe = (...values) => fc.constantFrom(undefined, ...values);
const mirror = { kind: "hardware", volumes: [{ level: "1", sizeGb: 10 }] };
const arrays = { kind: "software", volumes: [{ level: "1" }] };
const system = (name) => ({ image: { url: `http://127.0.0.1/${name}`, checksum: "0".repeat(64) } });
const UUID = "00000000-0000-4000-8000-000000000001";

const claims = ["ready", "deploying"].flatMap((phase) =>
  ["ours", "theirs"].flatMap((id) =>
    ["old", "new"].map((name) => {
      const { fingerprint } = deployGoal(UUID, system(name), {});
      return { version: 1, phase, id, fingerprint, keys: [], since: "earlier" };
    }),
  ),
);

const rescues = [1, 2].map((revision) => ({ ...claims[1], rescue: { since: "earlier", revision } }));

const servers = fc.record({
  automated_clean: fc.boolean(),
  raid_interface: fc.constantFrom("redfish", "agent"),
  inspect_interface: fc.constantFrom("redfish", "agent"),
});

const nodes = fc
  .record({
    hold: fc.constantFrom(
      {},
      {},
      {},
      { maintenance: true },
      { maintenance: true, fault: "clean failure" },
      { maintenance: true, maintenance_reason: BRIEF_MAINTENANCE },
      { protected: true },
      { retired: true },
    ),
    automated_clean: fc.constantFrom(null, true, false),
    power_state: fc.constantFrom("power on", "power off"),
    journal: maybe(
      { version: 1, phase: "creating" },
      { version: 1, phase: "ready", provideOnDeploy: true },
      { version: 1, phase: "ready", raid: { layout: arrays, stamp: null } },
      { version: 1, phase: "changing", work: { wasAvailable: true } },
      { version: 1, phase: "changing", work: { wasAvailable: true, raidTouched: true, inspectAfter: null } },
    ),
    claim: maybe(...claims, ...rescues),
    undeploy: maybe(undefined, ...["ours", "theirs"].map((id) => ({ version: 1, phase: "undeploying", id }))),
    last_error: fc.constantFrom(null, "It failed"),
  })
  .map(({ hold, journal, claim, undeploy, ...fields }) => ({
    ...fields,
    ...hold,
    extra: { ...(journal && { terraform: journal }), ...(undeploy && { terraform_undeploy: undeploy }) },
    instance_info: claim ? { terraform: claim } : {},
  }));

const owners = fc.record({ id: fc.constant("ours"), also: maybe("any system", "any unclaimed system") });

/** For each kind of goal: the goal, and the call that pursues it. */
const GOALS = {
  node: fc
    .record({
      kind: fc.constant("node"),
      settings: maybe(
        { description: "x", fast_track: true },
        { automated_clean: true },
        { inspect_interface: "agent" },
        { retired: true },
      ),
      previous: maybe({ automated_clean: false, inspect_interface: "redfish", raid_interface: "redfish" }),
      state: maybe("manageable", "available", "available", "adopted"),
      raid: maybe(undefined, undefined, mirror, arrays, { kind: "clear" }),
      bios: maybe({ settings: { A: "new" } }, { settings: { A: "old" } }),
      firmware: maybe(undefined, [{ component: "bmc", url: "http://127.0.0.1/f" }]),
      steps: maybe(undefined, undefined, [{ interface: "deploy", step: "erase_devices" }]),
      inspect: maybe(undefined, undefined, "once", "again"),
      power: maybe(undefined, "power on", "power off", "rebooting"),
      allowReboot: fc.boolean(),
    })
    .map((goal) => ({ goal, run: (engine, effects) => engine.configure(UUID, { ...goal, effects }) })),
  deploy: fc
    .record({
      owner: owners,
      install: fc.constantFrom("once", "rebuild", "reinstall", "never"),
      rescue: maybe(null, { password: "x", revision: 1 }),
    })
    .map((how) => ({
      goal: deployGoal(UUID, system("new"), how),
      run: (engine, effects) => engine.deploy(UUID, system("new"), { ...how, effects }),
    })),
  undeploy: fc
    .record({
      kind: fc.constant("undeploy"),
      owner: owners,
      successor: maybe("any system", { instanceInfo: { image_source: "x" } }),
    })
    .map((goal) => ({ goal, run: (engine, effects) => engine.undeploy(UUID, { ...goal, effects }) })),
  remove: fc
    .record({ kind: fc.constant("remove"), mode: fc.constantFrom("delete", "detach"), erase: maybe("full") })
    .map((goal) => ({ goal, run: (engine, effects) => engine.remove(UUID, { ...goal, effects }) })),
};

/** What an operator may do between the plan and the apply, or during the apply. */
const drifts = fc.array(
  fc.record({
    after: fc.constantFrom(0, 0, 0, 100, 500, 1000),
    change: fc.oneof(
      fc.record({ target: fc.constantFrom(...Object.keys(ACCEPTED_IN)) }),
      fc.constantFrom(
        { automated_clean: true },
        { automated_clean: null },
        { inspect_interface: "agent" },
        { raid_interface: "agent" },
        { raid_config: { last_updated: "by hand" } },
        { power_state: "power on" },
        { maintenance: false },
        { protected: false },
        { extra: {} },
      ),
    ),
  }),
  { minLength: 1, maxLength: 3 },
);

async function drift(ironic, node, { after, change }) {
  if (after > 0) await ironic.clock.sleep(after);
  if (!change.target) Object.assign(node, JSON.parse(JSON.stringify(change)));
  else if (ironic.find(UUID)) {
    const operator = ironic.engine("operator").client;
    await operator.nodes.setProvisionState(UUID, change).catch(() => undefined);
  }
}

/** Previews the goal, and then runs it to its end under the previewed effects. */
async function planAndApply(state, server, fields, { goal, run }, changes = [], failing = undefined) {
  const ironic = new SimulatedIronic();
  ironic.settings = server;
  const node = ironic.add({ ...fields, uuid: UUID, name: "n", driver: "redfish", provision_state: state });
  const plan = preview({ node: JSON.parse(JSON.stringify(node)), bios: [{ name: "A", value: "old" }] }, goal);

  ironic.fails = (_node, working) => working === failing;
  const drifting = Promise.all(changes.map((change) => drift(ironic, node, change)));
  await ironic.clock.sleep(10);
  const error = await run(ironic.engine(), plan.effects).then(
    () => undefined,
    (thrown) => thrown,
  );
  await drifting;
  // A run ends with its goal or with a reason, and never by its timeout or by going round in circles.
  if (error) expect(error).toBeInstanceOf(NodeError);
  expect(error?.message ?? "").not.toMatch(/was not ready within/);
  return { plan, error, sent: ironic.disruptions.filter(({ client }) => client === "provider") };
}

function expectAmong(sent, effects) {
  const amount = { none: 0, root_disk: 1, all_disks: 2 };
  const unused = effects.filter(isDisruptive);
  for (const { step, erases } of sent) {
    // A first deployment that starts over takes the verb of a rebuild.
    const names = step === "rebuild" ? [step, "deploy"] : [step];
    const index = unused.findIndex((effect) => names.includes(effect.step) && amount[effect.erases] >= amount[erases]);
    expect([step, index >= 0]).toEqual([step, true]);
    unused.splice(index, 1);
  }
  return unused;
}

const cases = Object.keys(STATES).flatMap((state) => Object.keys(GOALS).map((kind) => [state, kind]));
const runs = (kind) => ({ seed: 20261225, numRuns: kind === "remove" ? 8 : 20 });

test.each(cases)("from %s, a %s goal erases and reboots only as previewed, whatever drifts or fails", (state, kind) => {
  const failures = maybe(undefined, undefined, "clean wait", "wait call-back", "service wait", "deleting");
  return fc.assert(
    fc.asyncProperty(servers, nodes, GOALS[kind], drifts, failures, async (...inputs) => {
      const { plan, sent } = await planAndApply(state, ...inputs);
      expectAmong(sent, plan.effects);
    }),
    runs(kind),
  );
});

test.each(cases)("from %s, a %s goal with no drift ends as previewed", (state, kind) =>
  fc.assert(
    fc.asyncProperty(servers, nodes, GOALS[kind], async (...inputs) => {
      const { plan, sent, error } = await planAndApply(state, ...inputs);
      const unused = expectAmong(sent, plan.effects);
      expect(error?.message ?? "").not.toContain("the plan did not list");
      // Only the server knows whether the RAID interface that it falls back on can build the volumes.
      if (error?.field === "raid" && !plan.refusal) expect(inputs[2].goal.previous).toHaveProperty("raid_interface");
      else expect(error !== undefined).toBe(plan.refusal !== undefined);
      if (!error) expect(unused.filter(({ certain }) => certain)).toEqual([]);
    }),
    runs(kind),
  ),
);
