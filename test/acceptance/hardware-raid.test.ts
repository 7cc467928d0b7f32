import { api, imageBlock, machine, newestLab, privateLab, proxy, workspace } from "./support";
import { hideFromProvider, MANAGED, nodeFor, raidOf } from "./support/bmc";

const ssd = (controller, id, sizeGb, more = {}) => ({
  controller,
  id,
  sizeGb,
  media: "SSD",
  protocol: "SATA",
  ...more,
});
const LEVELS = ["0", "1", "5"];
const hardware = (...volumes) => raidOf("hardware", ...volumes);
const MIRROR = 'level = "1"; size_gb = 100';
const deployed = (body = "", image?) =>
  `resource "ironic_deployment" "a" {\nnode_uuid = ironic_node.a.id\n${imageBlock(image)}\n${body}\n}`;
const UNCLEANED = "automated_clean = false\n";
const rootOf = (host) =>
  host.volumes.find(({ id }) => id === host.attached.find(({ id }) => id === host.image.device).device.serial);

/** Plain drives come before the controller, which holds a boot mirror. */
const plainDrivesFirst = {
  controllers: [{ id: "N0" }, { id: "N1" }, { id: "R", levels: LEVELS, asCollection: true }],
  drives: [ssd("N0", "N0", 300), ssd("N1", "N1", 300), ssd("R", "0", 480), ssd("R", "1", 480)],
  volumes: [{ id: "Boot", controller: "R", level: "1", sizeGb: 480, drives: ["0", "1"] }],
};

/** Two controllers repeat each other's IDs, and one has an empty bay. */
const repeatedIds = {
  controllers: ["A", "B"].map((id) => ({ id, levels: LEVELS, asCollection: true })),
  drives: [
    ...["2", "3", "4", "5"].map((id) => ssd("A", id, 900)),
    ...[ssd("B", "2", 900), ssd("B", "3", 300), ssd("B", "4", 300), ssd("B", "9", 0, { state: "Absent" })],
  ],
  volumes: [{ id: "Boot", controller: "B", level: "1", sizeGb: 300, drives: ["3", "4"] }],
};

describe("the newest Ironic", () => {
  let lab;
  beforeAll(async () => void (lab = await newestLab()));

  test.concurrent("builds the mirror on the controller, and not on the plain drives before it", async () => {
    const host = await machine(plainDrivesFirst, lab);
    const w = workspace(nodeFor(host, UNCLEANED + hardware(MIRROR)) + deployed("", lab.image), { url: lab.url });
    expect((await w.plan()).warnings).toMatch(
      /will lose 1 RAID volume\n.*volume "Boot": RAID 1, 480 GiB.*It builds:\n {2}RAID 1, 100 GiB, on drives "0", "1" of controller "R"/s,
    );
    await w.apply("tfplan");
    expect(host.volumes).toMatchObject([{ controller: "R", drives: ["0", "1"], sizeGb: 100 }]);
    expect(rootOf(host)).toBe(host.volumes[0]);
    await w.expectEmptyPlan();
  });

  test.concurrent(
    "chooses from its own inventory where only it can read the BMC, and checks the serial there",
    async () => {
      const host = hideFromProvider(await machine(plainDrivesFirst, lab));
      const hcl = (serial) =>
        nodeFor(host, `${MANAGED}inspect = true\nserial = "${serial}"\n${hardware('level = "1"')}`);
      const w = workspace(hcl("another"), { url: lab.url });
      expect([await w.applyFails(), host.history]).toEqual([
        expect.stringContaining("has the BMC of another machine"),
        [],
      ]);
      await w.write(hcl(host.id)).apply();
      expect(host.volumes).toMatchObject([{ controller: "R", drives: ["0", "1"], sizeGb: 480 }]);
      await w.expectEmptyPlan();
    },
  );
});

test.concurrent("an Ironic whose delete step fails on plain drives is refused, and software RAID works", async () => {
  const lab = await privateLab({ python: "" });
  const host = await machine(plainDrivesFirst, lab);
  const w = workspace(nodeFor(host, MANAGED + hardware(MIRROR)), { url: lab.url });
  expect(await w.planFails()).toMatch(/step that deletes volumes fails on "N0".*software_volume/);
  expect(await w.write(nodeFor(host, `${MANAGED}raid { clear = true }`)).planFails()).toContain('fails on "N0"');
  await w.write(nodeFor(host, MANAGED + raidOf("software", MIRROR))).apply();
  expect([host.volumes, host.arrays.length]).toEqual([plainDrivesFirst.volumes, 1]);
});

test.concurrent("drives that Ironic would find on another controller are refused, and others are chosen", async () => {
  const host = await machine(repeatedIds);
  const w = workspace(nodeFor(host, MANAGED + hardware('level = "1"; controller = "B"; physical_disks = ["3", "4"]')));
  expect(await w.planFails()).toMatch(
    /would look for the drives "3", "4" on the controller "A".*drive "9": an empty bay/s,
  );
  expect(host.history).toEqual([]);

  await w.write(nodeFor(host, MANAGED + hardware('level = "1"'))).apply();
  expect(host.volumes).toMatchObject([{ controller: "A", drives: ["2", "5"], sizeGb: expect.closeTo(899.5, -0.1) }]);
  await w.expectEmptyPlan();
});

test.concurrent("what the hardware cannot build is a plan error that lists it", async () => {
  const onlyMirrors = {
    controllers: [{ id: "M", levels: ["1"] }],
    drives: ["0", "1", "2"].map((id) => ssd("M", id, 480)),
  };
  const cases = [
    [onlyMirrors, 'level = "1"; controller = "M"; physical_disks = ["7", "8"]', 'has no drive "7"'],
    [onlyMirrors, 'level = "5"; size_gb = 10', "No controller offers RAID 5"],
    [onlyMirrors, 'level = "1"; size_gb = 5000', "RAID 1 of 5000 GiB needs"],
    [onlyMirrors, 'level = "1"; disk_type = "hdd"', "healthy hdd drives"],
    [{ ...onlyMirrors, controllers: [{ id: "M", levels: [] }] }, MIRROR, "use software_volume"],
  ] as const;
  const hosts = await Promise.all(cases.map(([options]) => machine(options)));
  const p = await proxy();
  const hcl = hosts.map((host, index) => nodeFor(host, hardware(cases[index][1]), { label: `n${index}` }));
  const { diagnostics } = await workspace(hcl.join(""), { url: p.url }).run(["plan", "-json"]);
  for (const [index, [, , cause]] of cases.entries()) {
    const [{ severity, detail }] = diagnostics.filter(({ address }) => address === `ironic_node.n${index}`);
    expect([severity, detail]).toEqual(["error", expect.stringContaining(cause)]);
    expect(detail).toMatch(/controller "M".*\n +drive "0": 480 GiB sata ssd/);
  }
  expect(p.writes()).toEqual([]);
});

test.concurrent("the apply looks again, and a drive that has failed since the plan costs no volume", async () => {
  const host = await machine({
    ...plainDrivesFirst,
    controllers: plainDrivesFirst.controllers.slice(2),
    drives: [ssd("R", "0", 480), ssd("R", "1", 480)],
  });
  const w = workspace(nodeFor(host, MANAGED));
  await w.apply();
  await w.write(nodeFor(host, MANAGED + hardware(MIRROR))).plan();
  host.drives[1].health = "Critical";
  expect([await w.applyFails("tfplan"), host.history]).toEqual([expect.stringMatching(/drive "1".*Critical/), []]);
});

test.concurrent.each([
  ["a smaller second volume", {}, ['level = "1"; size_gb = 50', 'level = "5"; size_gb = 900; root = true'], "5"],
  ["a volume of the same size", {}, ['level = "0"; size_gb = 100', `${MIRROR}; root = true`], "1"],
  [
    "smaller and larger drives, and no WWN",
    { faults: { noWwns: true }, drives: [100, 447.1, 447.1, 900].map((gb, id) => ssd(undefined, `D${id}`, gb)) },
    ['level = "1"'],
    "1",
  ],
])("the system lands on the root volume beside %s, and again at a rebuild", async (_what, options, volumes, level) => {
  const host = await machine(options);
  const hcl = (data) =>
    nodeFor(host, UNCLEANED + hardware(...volumes)) + deployed(`on_change = "rebuild"\nuser_data = "${data}"`);
  const w = workspace(hcl("first"));
  await w.apply();
  expect(rootOf(host)).toMatchObject({ level });
  await w.write(hcl("second")).apply();
  expect([rootOf(host).level, host.deployCount]).toEqual([level, 2]);
  expect((await api.node(host.id)).properties).not.toHaveProperty("skip_block_devices");
});

test.concurrent("a root volume that nothing tells from another disk is refused, and hints settle it", async () => {
  const host = await machine({
    faults: { noWwns: true },
    drives: ["0", "1", "2"].map((id) => ssd(undefined, id, 447.1)),
  });
  const hcl = (more = "") => nodeFor(host, UNCLEANED + more + hardware('level = "1"')) + deployed();
  const w = workspace(hcl());
  expect([await w.applyFails(), host.deployCount]).toEqual([expect.stringContaining("Give root_device hints"), 0]);
  await w.write(hcl('root_device = { model = "Virtual Volume" }\n')).apply();
  expect(rootOf(host)).toMatchObject({ sizeGb: expect.closeTo(447.1, 1), drives: ["0", "1"] });
});

test.concurrent("a new name or order builds nothing, and the system stays on its volume", async () => {
  const [host, p] = [await machine(), await proxy()];
  const [os, data] = [`name = "os"; ${MIRROR}`, 'name = "data"; level = "5"'];
  const hcl = (userData, ...volumes) =>
    nodeFor(host, UNCLEANED + hardware(...volumes)) + deployed(`on_change = "rebuild"\nuser_data = "${userData}"`);
  const w = workspace(hcl("first", os, data), { url: p.url });
  await w.apply();
  const built = [...host.volumes];
  expect(built).toMatchObject([{ sizeGb: 100 }, { sizeGb: 4000, drives: ["Disk.2", "Disk.3", "Disk.4"] }]);

  p.clear();
  await w.write(hcl("second", data.replace("data", "bulk"), os)).apply();
  expect([p.verbs(), host.volumes, rootOf(host)]).toEqual([["rebuild"], built, built[0]]);
  expect(w.state("ironic_node.a")).toMatchObject({ raid_revision: 1, operations: ["update"] });
  await w.expectEmptyPlan();
});

test.concurrent("a software mirror that names no disks is told by name, and only before it is built", async () => {
  const host = await machine();
  const hcl = (more = "") => nodeFor(host, MANAGED + more + raidOf("software", 'level = "1"'));
  const w = workspace(hcl());
  const { warnings } = await w.plan();
  expect(warnings).toContain("gets software RAID across all 6 of its disks");
  expect(warnings.match(/drive "Disk.\d"/g)).toHaveLength(6);
  await w.apply("tfplan");
  const arrays = [...host.arrays];
  expect([(await w.write(hcl('description = "new"\n')).apply()).warnings, host.arrays]).toEqual(["", arrays]);
});

test.concurrent(
  "volumes on other drives than were chosen fail the apply, and the next one builds them again",
  async () => {
    const host = await machine();
    const w = workspace(nodeFor(host, MANAGED));
    await w.apply();
    host.faults.substituteDrives = ["Disk.4", "Disk.5"];
    expect(await w.write(nodeFor(host, MANAGED + hardware(MIRROR))).applyFails()).toMatch(
      /has other RAID volumes.*Missing: RAID 1, 100 GiB, on drives "Disk.0", "Disk.1".*Not asked for:.*"Disk.4", "Disk.5"/s,
    );
    host.faults = {};
    await w.apply();
    expect(host.volumes).toMatchObject([{ drives: ["Disk.0", "Disk.1"] }]);
    await w.expectEmptyPlan();
  },
);

test.concurrent.each([
  ["only Ironic can reach the BMC", hideFromProvider],
  [
    "the BMC lists no drives while the machine is off",
    (host) => Object.assign(host, { faults: { blindWhenOff: true } }),
  ],
])("where %s, a volume needs a size, and the apply says once what it could not check", async (_what, hide) => {
  const host = hide(await machine());
  const w = workspace(nodeFor(host, MANAGED + hardware('level = "1"')));
  expect([await w.applyFails(), host.history]).toEqual([expect.stringContaining("Give a size"), []]);
  const { code, warnings } = await w.write(nodeFor(host, MANAGED + hardware(MIRROR))).spawn().result;
  // One is from the plan, and one from the apply.
  expect([code, warnings.match(/Not checked: .*drives for its RAID/g).length]).toEqual([0, 2]);
  expect(host.volumes).toMatchObject([{ sizeGb: 100 }]);
});
