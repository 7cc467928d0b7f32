import fc from "fast-check";
import { steps } from "../../../../lab/machine/agent-steps";
import { Machine } from "../../../../lab/machine/machine";
import { HARDWARE, hardwareRecord, nodeWith } from "../../../../lib/ironic/model";
import { deployGoal, next, patched } from "../../../../lib/ironic/planner";
import { planRaid } from "../../../../lib/raid";
import { UNKNOWN_HARDWARE } from "../../../../lib/redfish";
import { only, problemsOf } from "../../problems";

// The planner's patches are given to the simulated agent, which chooses its disk as the real one does.

const STAMP = "2026-01-01 00:00:00";
const run = (name, machine, node) => steps.find(({ step }) => step === name).run(machine, node, {});
const software = (...volumes) => ({ kind: "software", volumes });
const two = (hints) => [hints, hints];

function reboot(machine) {
  machine.powerOff();
  machine.powerOn();
}

/** A machine with these arrays, and its node as it is after the agent has built them. */
function built(sizes, layout, { inspected = false, ...fields } = {}) {
  const drives = sizes.map((sizeGb, bay) => ({ id: `Disk.${bay}`, sizeGb, media: "SSD", protocol: "SATA" }));
  const machine = new Machine({ drives });
  const target_raid_config = { logical_disks: planRaid(layout).logicalDisks };
  run("create_configuration", machine, { target_raid_config });
  const node = nodeWith({
    uuid: "u",
    provision_state: "available",
    deploy_interface: "custom-agent",
    raid_config: { ...target_raid_config, last_updated: STAMP },
    inspection_finished_at: inspected ? "2026-01-02T00:00:00+00:00" : null,
    ...fields,
  });
  return { machine, node, inventory: { inventory: { disks: machine.disks } } };
}

/** Follows the planner up to its first verb or verdict, and returns that with the node as patched. */
function follow({ node, inventory }, goal) {
  const attempts = [];
  for (;;) {
    const action = next({ node, inventory, ports: [] }, goal, attempts);
    if (!["patch", "take-turn", "check-image"].includes(action.kind)) return { node, action };
    attempts.push(action);
    node = patched(node, action.ops ?? []);
  }
}

/** Where the system lands, or the refusal. */
function deploy(site, deployment = {}) {
  const { node, action } = follow(site, deployGoal("u", deployment, {}));
  if (action.kind === "fail") return `${action.reason}: ${action.advice}`;
  reboot(site.machine);
  run("install_coreos", site.machine, node);
  return site.machine.image.device;
}

const AMBIGUOUS = expect.stringMatching(/^has no root volume that the agent is sure to find: No disk was touched/);
const MEMBER = expect.stringMatching(/^could be installed on a member.*Remove the hints/);
const mirrorAndStripe = software({ level: 1, sizeGb: 7, root: true }, { level: 0, sizeGb: 3 });
const small = { level: 1, sizeGb: 50, physicalDisks: two({ size: "< 200" }) };

test.each([
  ["a smaller stripe", [12, 12], mirrorAndStripe, "/dev/md0"],
  ["a larger stripe", [12, 12, 12], mirrorAndStripe, "/dev/md0"],
  ["a stripe of the rest", [120, 120], software({ level: 1, sizeGb: 100 }, { level: 0 }), "/dev/md0"],
  ["a small spare disk", [100, 100, 8], software({ level: 1, physicalDisks: two({ size: 100 }) }), "/dev/md0"],
  ["a first mirror", [100, 100], software({ level: 1, sizeGb: 20 }, { level: 1, sizeGb: 50, root: true }), "/dev/md1"],
])("The system lands on the root volume beside %s, the second time too", (_, sizes, layout, device) => {
  for (const inspected of [false, true]) {
    const site = built(sizes, layout, { inspected });
    expect([deploy(site), deploy(site)]).toEqual([device, device]);
  }
});

test.each([
  [200, AMBIGUOUS],
  [400, "/dev/md0"],
  [150, "/dev/md0"],
])("Without an inventory, the BMC's drives of %i GiB tell the size of a mirror of the rest", (sizeGb, outcome) => {
  const blank = { media: null, protocol: null, model: null, serial: null, state: "Enabled", health: null };
  const drives = ["0", "1"].map((id) => ({ ...blank, id, size: sizeGb * 2 ** 30 }));
  const controllers = [{ id: "c", name: null, levels: null, declines_raid: true, drives, volumes: null }];
  const record = hardwareRecord({ ...UNKNOWN_HARDWARE, controllers }, { raid_config: { last_updated: STAMP } });
  const layout = software({ level: 1, sizeGb: 100 }, { level: 1 });
  expect(deploy(built([sizeGb, sizeGb], layout, { extra: HARDWARE.entry(record) }))).toEqual(outcome);
});

test("On any layout, the system lands on the root volume or is refused", () => {
  const seen = new Set();
  const size = fc.integer({ min: 2, max: 20 });
  const cases = fc.record({
    sizes: fc.array(fc.integer({ min: 45, max: 60 }), { minLength: 4, maxLength: 6 }),
    rootGb: fc.option(size, { nil: undefined }),
    other: fc.record({ level: fc.constantFrom(0, 1, 5, 6, 10), sizeGb: size }),
    inspected: fc.boolean(),
  });
  const property = fc.property(cases, ({ sizes, rootGb, other, inspected }) => {
    const site = built(sizes, software({ level: 1, sizeGb: rootGb }, other), { inspected });
    const { id } = site.machine.arrays.find(({ root }) => root);
    const outcome = deploy(site);
    seen.add(outcome === id);
    expect([outcome, deploy(site)]).toEqual(outcome === id ? [id, id] : [AMBIGUOUS, AMBIGUOUS]);
  });
  fc.assert(property, { seed: 20260101, numRuns: 400 });
  expect(seen).toEqual(new Set([true, false]));
});

test("An ambiguous root volume is refused, and each way out works", () => {
  const layout = software({ level: 1 }, { level: 0, sizeGb: 10 });
  expect(deploy(built([100, 100], layout))).toEqual(AMBIGUOUS);
  expect(deploy(built([100, 100], layout, { inspected: true }))).toBe("/dev/md1");
  const root_device = { name: "<in> /dev/md", size: ">= 80" };
  expect(deploy(built([100, 100], layout), { instance_info: { root_device } })).toBe("/dev/md1");

  const twins = software({ level: 1, sizeGb: 20 }, { level: 1, sizeGb: 20 });
  expect(deploy(built([100, 100], twins, { inspected: true }))).toEqual(AMBIGUOUS);
  expect(deploy(built([100, 100], software(small, { ...small, sizeGb: 48 })))).toBe("/dev/md0");
});

test("A root mark that moves is recorded without a new build, and the next system follows it", () => {
  const marking = (root) => software({ level: 1, sizeGb: 20 }, { level: 1, sizeGb: 50, root });
  const extra = { terraform: { version: 1, phase: "ready", raid: { layout: marking(undefined), stamp: STAMP } } };
  const site = built([100, 100], marking(undefined), { extra });
  const { node, action } = follow(site, { kind: "node", raid: marking(true) });
  expect([action.kind, deploy(site), deploy({ ...site, node })]).toEqual(["done", "/dev/md0", "/dev/md1"]);
});

test.each([
  [{ size: ">= 5" }, MEMBER, MEMBER],
  [{ rotational: false }, MEMBER, MEMBER],
  [{ serial: "Disk.1" }, MEMBER, MEMBER],
  [{ serial: "Virtual_Drive_Disk.1" }, MEMBER, MEMBER],
  [{ name: "/dev/sdc" }, MEMBER, MEMBER],
  [{ serial: "Virtual_Drive_Disk.2" }, MEMBER, "/dev/sdc"],
  [{ size: "< 60" }, MEMBER, "/dev/md0"],
  [{ size: "<= 50" }, "/dev/md0", "/dev/md0"],
  [{ size: ">= 200" }, "/dev/sdc", "/dev/sdc"],
  [{ name: "<in> /dev/md" }, "/dev/md0", "/dev/md0"],
])("The hints %j never reach a member, without an inventory or with one", (root_device, blind, inspected) => {
  const site = (fields) => built([100, 100, 500], software(small), fields);
  const onNode = site({ properties: { root_device } });
  expect([deploy(onNode), deploy(onNode)]).toEqual([blind, blind]);
  expect(deploy(site({ inspected: true }), { instance_info: { root_device } })).toEqual(inspected);
});

test("No array is built under hints that select a member, unless the same change removes them", () => {
  const [layout, root_device] = [software({ level: 1 }), { name: "/dev/sda" }];
  expect(problemsOf(() => planRaid(layout, { rootDevice: root_device }))).toEqual(only(/select a member disk/));

  const node = nodeWith({ provision_state: "manageable", properties: { root_device } });
  expect(follow({ node }, { kind: "node", raid: layout }).action.advice).toMatch(/select a member disk/);
  const removing = { kind: "node", raid: layout, settings: {}, previous: { root_device } };
  expect(follow({ node }, removing).action.kind).toBe("set-raid");
});

test("A refusal comes before a running system is undeployed", () => {
  const instance_info = { terraform: { version: 1, phase: "ready", id: "ours", keys: [] } };
  const site = built([100, 100], software({ level: 1 }, { level: 0, sizeGb: 10 }), {
    provision_state: "active",
    instance_info,
  });
  for (const install of ["rebuild", "reinstall"]) {
    const { node, action } = follow(site, deployGoal("u", {}, { install, owner: { id: "ours" } }));
    expect([node, `${action.reason}: ${action.advice}`]).toEqual([site.node, AMBIGUOUS]);
  }
});

describe("after a failed deployment", () => {
  const claim = { version: 1, phase: "deploying", id: "ours", keys: ["root_device"] };
  const failedUnder = (root_device, more = {}) =>
    built([100, 100, 500], software(small), {
      provision_state: "deploy failed",
      instance_info: { root_device, terraform: { ...claim, ...more } },
    });
  const afterUndeploy = (site) => {
    const { node } = follow(site, { kind: "undeploy", owner: { id: "ours" } });
    return { ...site, node: { ...node, provision_state: "available", instance_info: {} } };
  };

  test("arrays that its hints may have broken are refused until they are built again", () => {
    const site = failedUnder({ size: ">= 5" });
    const retry = follow(site, deployGoal("u", {}, { owner: { id: "ours" } }));
    expect(retry.action).toMatchObject({
      reason: "may have a broken software RAID",
      advice: expect.stringContaining("node release u"),
    });

    const idle = afterUndeploy(site);
    expect(deploy(idle)).toMatch(/^may have a broken software RAID/);
    expect(follow(idle, { kind: "node", raid: software(small) }).action.transition).toEqual({ target: "manage" });
    const raid_config = { ...idle.node.raid_config, last_updated: "2026-02-01 00:00:00" };
    expect(deploy({ ...idle, node: { ...idle.node, raid_config } })).toBe("/dev/md0");
  });

  test("arrays that it cannot have touched are used", () => {
    expect(deploy(afterUndeploy(failedUnder({ name: "<in> /dev/md" })))).toBe("/dev/md0");
    expect(deploy(afterUndeploy(failedUnder({ serial: "Disk.2" }, { sparesMembers: true })))).toBe("/dev/md0");
  });
});

test("An array that is gone is never replaced by a bare disk", () => {
  const site = built([100, 100], software({ level: 1 }));
  site.machine.arrays[0].broken = true;
  expect(() => deploy(site)).toThrow(/No suitable device/);

  const node = { ...site.node, inspection_finished_at: "2026-01-02T00:00:00+00:00" };
  const inventory = { inventory: { disks: site.machine.disks } };
  expect(deploy({ ...site, node, inventory })).toMatch(/The inventory lacks an array/);
});

test("Our entry leaves the skip list before an undeploy and after a failure, and other entries stay", () => {
  const properties = { skip_block_devices: [{ serial: "theirs" }] };
  const goal = deployGoal("u", {}, {});
  const { node, action } = follow(built([12, 12], mirrorAndStripe, { properties }), goal);
  expect(node.properties.skip_block_devices).toHaveLength(2);

  const failed = { ...node, provision_state: "deploy failed", provision_updated_at: "later" };
  expect(follow({ node: failed }, { kind: "undeploy", owner: goal.owner }).node.properties).toEqual(properties);
  expect(patched(failed, next({ node: failed }, goal, [action]).ops).properties).toEqual(properties);
});

test("among equal disks that the agent has listed, a rebuild finds the disk of the first installation", () => {
  const machine = new Machine({});
  const fields = { uuid: "u", deploy_interface: "custom-agent", inspection_finished_at: "2026-01-02T00:00:00+00:00" };
  const site = {
    node: nodeWith({ ...fields, provision_state: "available" }),
    inventory: { inventory: { disks: machine.disks } },
  };
  const first = follow(site, deployGoal("u", {}, { owner: { id: "ours" } })).node;
  const { root_device, terraform } = first.instance_info;
  const disk = machine.disks.find(({ name }) => name === "/dev/sda");
  expect(root_device).toEqual({ wwn_with_extension: disk.wwn_with_extension });

  reboot(machine);
  expect(machine.disks.find(({ name }) => name === "/dev/sda").serial).not.toBe(disk.serial);
  const instance_info = { root_device, terraform: { ...terraform, phase: "ready" } };
  const running = {
    node: { ...first, provision_state: "active", instance_info },
    inventory: { inventory: { disks: machine.disks } },
  };
  const goal = deployGoal("u", { user_data: "new" }, { owner: { id: "ours" }, install: "rebuild" });
  expect(follow(running, goal)).toMatchObject({
    node: { instance_info: { root_device } },
    action: { transition: { target: "rebuild" } },
  });
  const unhinted = { ...running, node: { ...running.node, instance_info: { terraform: instance_info.terraform } } };
  expect(follow(unhinted, goal).action.reason).toBe("could be rebuilt on another disk than its system is on");
});
