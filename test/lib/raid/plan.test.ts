import { planRaid, sameLayout } from "../../../lib/raid";
import { only, problemsOf } from "../problems";

const hardware = (...volumes) => ({ kind: "hardware", volumes });
const software = (...volumes) => ({ kind: "software", volumes });
const clear = { kind: "clear" };
const redfish = { raidInterface: "redfish" };
const mirror = { level: 1, sizeGb: 100 };
const on = (...physicalDisks) => ({ controller: "c", physicalDisks });

describe("logical disks", () => {
  test("Listed disks without a size take all the space", () => {
    expect(planRaid(hardware({ level: 1, name: "os", ...on("a", "b") }), redfish).logicalDisks).toStrictEqual([
      {
        raid_level: "1",
        size_gb: "MAX",
        volume_name: "os",
        is_root_volume: true,
        controller: "c",
        physical_disks: ["a", "b"],
      },
    ]);
  });

  test("The arguments for automatic disk choice reach Ironic in its spelling", () => {
    const choice = { numberOfPhysicalDisks: 4, diskType: "SSD", interfaceType: "Sas", sharePhysicalDisks: true };
    const options = { ...redfish, rootDevice: { name: "/dev/sda" } };
    expect(planRaid(hardware({ level: "raid-10", sizeGb: 5, ...choice }), options).logicalDisks).toStrictEqual([
      {
        raid_level: "1+0",
        size_gb: 5,
        number_of_physical_disks: 4,
        disk_type: "ssd",
        interface_type: "sas",
        share_physical_disks: true,
      },
    ]);
  });

  test("The first software volume is root, no hint is invented, and no flag is false", () => {
    expect(planRaid(software(mirror, { level: 0, root: false })).logicalDisks).toStrictEqual([
      { raid_level: "1", size_gb: 100, is_root_volume: true, controller: "software" },
      { raid_level: "0", size_gb: "MAX", controller: "software" },
    ]);
  });

  test("An explicit root takes the flag from the first volume", () => {
    const { logicalDisks } = planRaid(hardware(mirror, { ...mirror, root: true }));
    expect(logicalDisks.map((disk) => disk.is_root_volume)).toEqual([undefined, true]);
  });
});

describe("steps", () => {
  const describeRun = ({ raidInterface, steps }) =>
    [raidInterface, ...steps.map((s) => s.step.split("_")[0])].join(" ");
  const [hw, sw] = [hardware(mirror), software(mirror)];

  test.each([
    ["no layout", undefined, hw, "redfish", ["redfish"]],
    ["new hardware volumes", hw, undefined, "redfish", ["redfish delete create"]],
    ["unchanged hardware volumes", hw, hw, "redfish", ["redfish"]],
    ["a larger volume", hardware({ level: 1, sizeGb: 101 }), hw, "redfish", ["redfish delete create"]],
    ["software on volumes of unknown origin", sw, undefined, "redfish", ["agent delete erase create"]],
    ["software on a node without a controller", sw, undefined, "no-raid", ["agent delete erase create"]],
    ["unchanged software volumes", sw, sw, "redfish", ["agent"]],
    ["software after hardware", sw, hw, "redfish", ["redfish delete", "agent delete erase create"]],
    ["hardware after software", hw, sw, "redfish", ["agent delete erase", "redfish delete create"]],
    ["clear", clear, undefined, "redfish", ["redfish delete"]],
    ["clear twice", clear, clear, "redfish", ["redfish"]],
    ["clear on the agent", clear, undefined, "agent", ["agent delete erase"]],
    ["clear after software", clear, sw, "redfish", ["agent delete erase", "redfish delete"]],
    ["clear after software without a controller", clear, sw, "no-raid", ["agent delete erase"]],
    ["clear twice without a controller", clear, clear, "no-raid", ["no-raid"]],
    ["an empty hardware list without a controller", { ...clear, only: "hardware" }, undefined, "no-raid", ["no-raid"]],
    ["an empty software list after software", { ...clear, only: "software" }, sw, "redfish", ["agent delete erase"]],
    ["an empty software list after hardware", { ...clear, only: "software" }, hw, "redfish", ["redfish"]],
  ])("The cleanings are right for %s", (_, layout, applied, raidInterface, expected) => {
    const plan = planRaid(layout, { applied, raidInterface });
    expect([plan.before, plan].filter(Boolean).map(describeRun)).toEqual(expected);
  });

  test("Steps are in Ironic's wire form", () => {
    expect(planRaid(sw).steps).toStrictEqual([
      { interface: "raid", step: "delete_configuration" },
      { interface: "deploy", step: "erase_devices_metadata" },
      { interface: "raid", step: "create_configuration" },
    ]);
  });

  test("Stating what was implied does not rebuild", () => {
    const explicit = { root: true, numberOfPhysicalDisks: 2, sharePhysicalDisks: false, sizeGb: "MAX" };
    const [plain, stated] = [
      hardware({ level: 1, ...on("a", "b") }),
      hardware({ level: 1, ...on("b", "a"), ...explicit }),
    ];
    expect(sameLayout(plain, stated)).toBe(true);
    const members = (...physicalDisks) => software({ level: 1, physicalDisks });
    const bare = members({ name: "/dev/sda", size: 100 }, { rotational: false });
    expect(sameLayout(bare, members({ rotational: "false" }, { size: "== 100", name: "s== /dev/sda" }))).toBe(true);
    expect(sameLayout(bare, members({ name: "/dev/sdb", size: 100 }, { rotational: false }))).toBe(false);
  });
});

describe("refusals", () => {
  const root = { ...mirror, root: true };
  const fixed = { raidInterface: "no-raid", fixedInterface: true };
  const two = [{ size: 1 }, { size: 1 }];

  test.each([
    [/^raidInterface: .*"no-raid" cannot build hardware/, hardware(mirror), { raidInterface: "no-raid" }],
    [/^raidInterface: .*"agent" cannot build hardware/, hardware(mirror), { raidInterface: "agent" }],
    [/^raidInterface: .*"no-raid" cannot build software/, software(mirror), fixed],
    [/^raidInterface: .*cannot delete/, clear, { raidInterface: "no-raid" }],
    [/^kind: "both"/, { kind: "both" }, {}],
    [/^volumes: There are no volumes/, hardware(), {}],
    [/^volumes.1.root: Only one/, hardware(root, root), {}],
    [/^volumes.1.name: .*"os"/, hardware({ ...mirror, name: "os" }, { ...mirror, name: "os" }), {}],
    [/^volumes.0.name: .*64/, hardware({ ...mirror, name: "x".repeat(65) }), {}],
    [/^volumes.0.level: 7 .*1\+0/, hardware({ level: 7 }), {}],
    [/^volumes.0.level: A value is required/, hardware({ sizeGb: 1 }), {}],
    [/^volumes.0.sizeGb: 0 /, hardware({ level: 1, sizeGb: 0 }), {}],
    [/^volumes.0.sizeGb: 1.5 /, hardware({ level: 1, sizeGb: 1.5 }), {}],
    [/^volumes.0: Unknown key "size"/, hardware({ level: 1, size: 5 }), {}],
    [/^volumes.0.interfaceType: "nvme"/, hardware({ ...mirror, interfaceType: "nvme" }), {}],
    [/^volumes.0.controller: .*needs/, hardware({ ...mirror, physicalDisks: ["a", "b"] }), {}],
    [/^volumes.0.controller: .*software volume/, hardware({ ...mirror, controller: "software" }), {}],
    [/^volumes.0.physicalDisks: .*"a" is listed twice/, hardware({ ...mirror, ...on("a", "a") }), {}],
    [/^volumes.0.physicalDisks: .*at least 3/, hardware({ level: 5, ...on("a", "b") }), {}],
    [/^volumes.0.numberOfPhysicalDisks: 3 /, hardware({ ...mirror, ...on("a", "b"), numberOfPhysicalDisks: 3 }), {}],
    [/^volumes.1.sizeGb: .*"b"/, hardware({ level: 0, ...on("a", "b") }, { level: 0, ...on("b") }), {}],
    [/^volumes.0.sizeGb: .*Give a size/, hardware({ level: 1 }), redfish],
    [/^volumes.0.sizeGb: .*Give a size/, hardware({ level: 1 }), { raidInterface: "idrac-redfish" }],
    [/^volumes.0.level: .*JBOD/, hardware({ level: "jbod", sizeGb: 1 }), redfish],
    [/^volumes.0.interfaceType: .*scsi/, hardware({ ...mirror, interfaceType: "scsi" }), redfish],
    [/^volumes.0.physicalDisks: .*exactly 2/, hardware({ ...mirror, ...on("a", "b", "c") }), redfish],
    [/^volumes.0.numberOfPhysicalDisks: .*even/, hardware({ level: 50, sizeGb: 1, numberOfPhysicalDisks: 7 }), redfish],
    [/^volumes.0.root: .*hints/, software(root), { rootDevice: { name: "/dev/sda" } }],
    [/^volumes.1.root: .*level 1/, software(mirror, { level: 0, root: true }), {}],
    [/^volumes.1.sizeGb: Only one/, software({ level: 1 }, { level: 0 }), {}],
    [/^volumes.0.level: .*must be 1/, software({ level: 0 }), {}],
    [/^volumes.1.level: .*5\+0/, software(mirror, { level: 50 }), {}],
    [/^volumes.2: .*one or two/, software(mirror, mirror, mirror), {}],
    [/^volumes.1.physicalDisks: .*at least 3/, software(mirror, { level: 5, physicalDisks: two }), {}],
    [/^volumes.0.physicalDisks.1: .*no hints/, software({ level: 1, physicalDisks: [{ size: 1 }, {}] }), {}],
    [/^volumes.0.physicalDisks.1.sz: /, software({ level: 1, physicalDisks: [{ size: 1 }, { sz: 1 }] }), {}],
    [/^rootDevice.size: /, hardware(mirror), { rootDevice: { size: "100GB" } }],
  ])("A layout that cannot work is refused with %s", (pattern, layout, options) => {
    expect(problemsOf(() => planRaid(layout, options))).toEqual(only(pattern));
  });

  test.each([undefined, "", "irmc"])("The limits of Redfish do not bind the interface %p", (raidInterface) => {
    expect(planRaid(hardware({ level: 1 }), { raidInterface }).logicalDisks[0].size_gb).toBe("MAX");
  });

  test("All faults are reported at once, each after its path", () => {
    expect(() => planRaid(hardware({ level: 1 }, { level: 5 }), redfish)).toThrow(
      /^volumes\[0\]\.sizeGb: .*\nvolumes\[1\]\.sizeGb: /,
    );
  });
});
