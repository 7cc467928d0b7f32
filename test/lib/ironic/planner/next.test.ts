import fc from "fast-check";
import { BRIEF_MAINTENANCE } from "../../../../lib/ironic/model/node/maintenance";
import { nodeWith } from "../../../../lib/ironic/model/wire/replies";
import { STATES } from "../../../../lib/ironic/model/wire/states";
import { next } from "../../../../lib/ironic/planner/next";
import { ACCEPTED_IN, holdsSystem } from "../../../simulation/state-machine";

const seeded = { seed: 20260101, numRuns: 80 };
const states = Object.keys(STATES);

const DEPLOYED = states.filter(holdsSystem);

const usual = {
  uuid: "u",
  name: "n",
  driver: "redfish",
  raid_interface: "redfish",
  inspect_interface: "redfish",
  power_state: "power on",
  provision_updated_at: "t1",
};

const maybe = (...values) => fc.constantFrom(undefined, ...values);
const mirror = { kind: "hardware", volumes: [{ level: "1", sizeGb: 10 }] };
const arrays = { kind: "software", volumes: [{ level: "1" }] };
const raidIntent = { since: "t0", raid: { layout: mirror, levels: ["1"], stamp: null } };

const nodes = fc
  .record({
    hold: fc.constantFrom(
      {},
      {},
      { reservation: "lab" },
      { maintenance: true },
      { maintenance: true, fault: "clean failure", last_error: "boom" },
      { maintenance: true, maintenance_reason: BRIEF_MAINTENANCE },
    ),
    protected: fc.boolean(),
    instance_uuid: fc.constantFrom(null, "i"),
    inspect_interface: fc.constantFrom("redfish", "agent"),
    journal: maybe(
      { version: 1, phase: "creating" },
      { version: 1, phase: "ready", raid: { layout: arrays, stamp: null } },
      { version: 1, phase: "changing", work: { wasAvailable: true, intent: raidIntent } },
    ),
    claim: maybe(
      ...["ready", "deploying"].flatMap((phase) =>
        ["ours", "theirs"].flatMap((id) =>
          ["same", "other"].map((fingerprint) => ({ version: 1, phase, id, fingerprint, keys: [], since: "t0" })),
        ),
      ),
    ),
  })
  .map(({ hold, journal, claim, ...fields }) => ({
    ...fields,
    ...hold,
    extra: journal ? { terraform: journal } : {},
    instance_info: claim ? { terraform: claim } : {},
  }));

const nodeGoals = fc.record({
  kind: fc.constant("node"),
  settings: maybe({ description: "x" }, { boot_interface: "pxe" }, { ports: [{ address: "52:54:00:00:00:01" }] }),
  state: maybe("enroll", "manageable", "available", "adopted"),
  raid: maybe(undefined, mirror, arrays, { kind: "clear" }),
  bios: maybe({ settings: { A: "new" } }),
  firmware: maybe(undefined, [{ component: "bmc", url: "http://127.0.0.1/f" }]),
  steps: maybe(
    undefined,
    [{ interface: "deploy", step: "erase_devices" }],
    [{ interface: "management", step: "reset" }],
  ),
  inspect: maybe(undefined, "once", "again"),
  allowReboot: fc.boolean(),
});
const removeGoals = fc.record({ kind: fc.constant("remove"), mode: fc.constantFrom("delete", "detach") });
const owners = fc.record({ id: fc.constant("ours"), also: maybe("any system") });
const deployGoals = fc.record({
  kind: fc.constant("deploy"),
  owner: owners,
  fingerprint: fc.constant("same"),
  instanceInfo: fc.constant({ image_source: "x" }),
  install: fc.constantFrom("once", "rebuild", "reinstall", "never"),
});
const undeployGoals = fc.record({ kind: fc.constant("undeploy"), owner: owners });
const anyGoal = fc.oneof(nodeGoals, nodeGoals, removeGoals, deployGoals, undeployGoals);

/** The actions up to the first that needs Ironic's state machine. Writes to the record take effect as they would. */
function play(fields, goal) {
  const observation = {
    node: structuredClone(nodeWith({ ...usual, ...fields })),
    ports: [],
    bios: [{ name: "A", value: "old" }],
    inventory: null,
  };
  const { node, ports } = observation;
  const actions = [];
  while (actions.length < 12) {
    const action = next(observation, goal, actions);
    actions.push(action);
    if (action.kind === "patch") {
      for (const { op, path, value } of action.ops) {
        const [field, key, inner] = path.slice(1).split("/");
        if (op === "remove") delete node[field][key];
        else if (inner) node[field][key][inner] = value;
        else if (key) node[field][key] = value;
        else node[field] = value;
      }
    } else if (action.kind === "create-port") ports.push({ uuid: "p", extra: {}, ...action.port });
    else if (action.kind === "set-maintenance")
      Object.assign(node, { maintenance: true, maintenance_reason: action.reason });
    else if (action.kind === "clear-maintenance") Object.assign(node, { maintenance: false, fault: null });
    else if (!["set-raid", "take-turn", "await-other-run", "validate", "check-firmware"].includes(action.kind))
      return { actions, last: action, verb: action.transition?.target };
  }
  throw new Error(`The planner goes round in circles: ${JSON.stringify(actions)}`);
}

const forAll = (state, goals, check) =>
  fc.assert(
    fc.property(nodes, goals, (fields, goal) => {
      check(play({ ...fields, provision_state: state }, goal), goal, fields);
    }),
    seeded,
  );

test.each(states)("in %s, any goal leads to an answer, and only to a verb that Ironic accepts there", (state) =>
  forAll(state, anyGoal, ({ actions, last, verb }, goal, fields) => {
    expect(["done", "wait", "fail", "transition", "delete", "power"]).toContain(last.kind);
    if (verb) expect(ACCEPTED_IN[verb]).toContain(state);
    if (fields.reservation) expect(["wait", "fail"]).toContain(actions[0].kind);
    const byAPerson = fields.maintenance && !fields.fault && !fields.maintenance_reason;
    if (byAPerson) expect(actions).not.toContainEqual({ kind: "clear-maintenance" });
    if (fields.protected) expect(["deleted", "rebuild", "delete"]).not.toContain(verb ?? last.kind);
    if (goal.kind === "remove") expect([undefined, "abort", "manage"]).toContain(verb);
  }),
);

test.each(DEPLOYED)("a node in %s is never erased on a node's behalf, nor rebooted unasked", (state) =>
  forAll(state, fc.oneof(nodeGoals, removeGoals), ({ actions, last, verb }, goal) => {
    expect([undefined, "abort", ...(goal.allowReboot ? ["service"] : [])]).toContain(verb);
    for (const step of last.transition?.service_steps ?? []) expect(["raid", "deploy"]).not.toContain(step.interface);
    expect(actions.map(({ kind }) => kind)).not.toContain("set-raid");
    expect(last.kind).not.toBe("power");
    if (goal.mode === "delete") expect(last.kind).not.toBe("delete");
  }),
);

test.each(states)("from %s, adoption never cleans or provides", (state) =>
  forAll(
    state,
    nodeGoals.map((goal) => ({ ...goal, state: "adopted" })),
    ({ verb }, goal, fields) => {
      expect([undefined, "manage", "inspect", "adopt", "service", "abort"]).toContain(verb);
      if (verb === "inspect" && !goal.allowReboot) expect(fields.inspect_interface).toBe("redfish");
    },
  ),
);

test.each(DEPLOYED)("in %s, nothing is written to another's system, unless it is this one and was abandoned", (state) =>
  forAll(state, fc.oneof(deployGoals, undeployGoals), ({ actions }, goal, { instance_info: { terraform: claim } }) => {
    const ours = goal.owner.also === "any system" || claim?.id === "ours";
    const abandoned = goal.install === "once" && claim?.phase === "deploying" && claim.fingerprint === "same";
    const expected = ours
      ? actions[0].kind
      : expect.stringMatching(abandoned ? /await-other-run|wait|fail/ : /fail|wait|done/);
    expect(actions[0].kind).toEqual(expected);
  }),
);

test.each(DEPLOYED.filter((state) => state !== "deploy failed"))(
  "in %s, a finished system is replaced only in the way that the goal allows",
  (state) =>
    forAll(state, deployGoals, ({ verb }, goal, { instance_info: { terraform: claim } }) => {
      const allowed = { once: claim?.phase === "deploying" && "rebuild", rebuild: "rebuild", reinstall: "deleted" };
      expect([undefined, allowed[goal.install]]).toContain(verb);
      if (claim?.fingerprint === "same" && state === "active") expect(verb).toBeUndefined();
    }),
);

test.each([
  "management.erase_devices",
  "management.import_configuration",
  "raid.apply_configuration",
  "vendor.send_raw",
])("%s is refused on a running machine, even with leave to reboot", (name) => {
  const [owner, step] = name.split(".");
  const goal = { kind: "node", allowReboot: true, steps: [{ interface: owner, step }] };
  expect(play({ provision_state: "active" }, goal).last.reason).toContain("may erase it");
});

test("a state that a later Ironic adds is left alone", () =>
  forAll("levitating", anyGoal, ({ actions }) => expect(actions).toMatchObject([{ kind: "fail" }])));

describe("an interrupted cleaning", () => {
  const built = { last_updated: "later", logical_disks: [{ raid_level: "1" }] };
  const resumed = (fields) => {
    const extra = { terraform: { version: 1, phase: "changing", work: { intent: raidIntent } } };
    return play({ provision_state: "manageable", extra, ...fields }, { kind: "node", raid: mirror });
  };

  test("counts when the node has moved and reports the volumes", () => {
    expect(resumed({ raid_config: built }).last).toEqual({ kind: "done" });
  });

  test.each([
    ["the verb never arrived", { provision_updated_at: "t0" }],
    ["a 503 moved the stamp", { last_error: "No free conductor workers available" }],
    ["it failed, and somebody made the node manageable", { raid_config: built, last_error: "boom" }],
    ["only the deletion ran", { raid_config: { ...built, logical_disks: [] } }],
  ])("runs again when %s", (_, fields) => expect(resumed(fields).verb).toBe("clean"));
});

test("the journal is on record before a cleaning starts, and keeps somebody else's value", () => {
  const { actions } = play(
    { provision_state: "manageable", extra: { terraform: "theirs" } },
    { kind: "node", raid: mirror },
  );
  expect(actions.map(({ kind }) => kind)).toEqual(["patch", "set-raid", "transition"]);
  expect(actions[0].ops[0].value).toEqual({
    version: 1,
    phase: "changing",
    displaced: "theirs",
    work: { intent: { ...raidIntent, since: "t1" } },
  });
});

test("a record in a later format is refused, not overwritten", () => {
  const extra = { terraform: { version: 2, phase: "ready" } };
  expect(() => play({ provision_state: "manageable", extra }, { kind: "node" })).toThrow(/format 2.*Upgrade/);
});

test("in-band inspection during adoption needs leave to reboot, and puts the power back", () => {
  const fields = { provision_state: "manageable", inspect_interface: "agent" };
  const goal = { kind: "node", state: "adopted", inspect: "once" };
  expect(play(fields, goal).actions).toMatchObject([{ kind: "fail", reason: expect.stringMatching(/rebooted/) }]);

  const { actions, verb } = play(fields, { ...goal, allowReboot: true });
  expect(verb).toBe("inspect");
  expect(actions[0]).toMatchObject({ kind: "take-turn", work: "inspection" });
  const inspected = { ...fields, extra: { terraform: actions[1].ops[0].value }, inspection_finished_at: "t2" };
  expect(play({ ...inspected, power_state: "power off" }, goal).last).toEqual({ kind: "power", target: "power on" });
  expect(play(inspected, goal).verb).toBe("adopt");
});
