import { chooseDrives, sameLayout, volumeChoice, volumeFaults, withRootOf, rootIndex } from "../../../lib/raid";

const GiB = 2 ** 30;
const ALL = ["0", "1", "5", "6", "1+0", "5+0", "6+0"];
const drive = (id, gb, more = {}) => ({
  id,
  size: gb * GiB,
  media: "ssd",
  protocol: "sata",
  model: null,
  serial: `S${id}`,
  state: "Enabled",
  health: "OK",
  ...more,
});
const drives = (gb, ...ids) => ids.map((id) => drive(String(id), gb));
const controller = (id, members, more = {}) => ({
  id,
  name: null,
  levels: ALL,
  declines_raid: false,
  drives: members,
  volumes: [],
  ...more,
});
const layout = (...volumes) => ({ kind: "hardware", volumes });
const chosen = (volumes, controllers, options?) =>
  chooseDrives(layout(...volumes), controllers, options).volumes.map((v) => [
    v.controller,
    v.physicalDisks.join(),
    v.sizeGb,
  ]);

describe("chooseDrives", () => {
  const mixed = [controller("A", [...drives(2000, 0, 1, 2, 3), ...drives(480, 4, 5)])];

  test.each([
    ["the smallest that fit", [{ level: 1 }], [["A", "4,5", undefined]]],
    ["larger ones for a size that needs them", [{ level: 1, sizeGb: 500 }], [["A", "0,1", 500]]],
    ["as many as a size needs", [{ level: 5, sizeGb: 5000 }], [["A", "0,1,2,3", 5000]]],
    ["as many as are asked for", [{ level: 5, numberOfPhysicalDisks: 4 }], [["A", "0,1,2,3", undefined]]],
    [
      "others than a later volume names",
      [{ level: 1 }, { level: 0, controller: "A", physicalDisks: ["4"] }],
      [
        ["A", "0,1", undefined],
        ["A", "4", undefined],
      ],
    ],
    [
      "those of another volume, to share",
      [
        { level: 1, sizeGb: 100 },
        { level: 1, sharePhysicalDisks: true },
      ],
      [
        ["A", "4,5", 100],
        ["A", "4,5", undefined],
      ],
    ],
  ])("takes %s", (_what, volumes, expected) => expect(chosen(volumes, mixed)).toEqual(expected));

  test("goes back on a choice that leaves a later volume without drives", () => {
    const hardware = [controller("A", [...drives(480, 0, 1, 2), ...drives(960, 3, 4)])];
    expect(chosen([{ level: 1 }, { level: 5 }], hardware).map(([, ids]) => ids)).toEqual(["3,4", "0,1,2"]);
  });

  test.each([
    { health: "Warning" },
    { health: "Critical" },
    { state: "Absent", size: null },
    { state: "StandbySpare" },
    { media: "hdd" },
    { protocol: "sas" },
  ])("passes over a drive with %j", (more) =>
    expect(chosen([{ level: 1 }], [controller("A", [drive("0", 480, more), ...drives(480, 1, 2)])])).toEqual([
      ["A", "1,2", undefined],
    ]),
  );

  test("takes a controller that lists no levels only if it is named, or no other lists any", () => {
    const [silent, listing] = [
      controller("A", drives(480, 0, 1), { levels: null }),
      controller("B", drives(960, 2, 3)),
    ];
    expect(chosen([{ level: 1 }], [silent, listing])[0][0]).toBe("B");
    expect(chosen([{ level: 1, controller: "A" }], [silent, listing])[0][0]).toBe("A");
    expect(chosen([{ level: 1 }], [silent])[0][0]).toBe("A");
  });

  describe("where controllers repeat each other's IDs", () => {
    const twins = [
      controller("A", drives(6000, 2, 3, 4, 5)),
      controller("B", [...drives(6000, 2), ...drives(1500, 3, 4)]),
    ];

    test("keeps to those that Ironic will find", () =>
      expect(chosen([{ level: 1, sizeGb: 100 }], twins)).toEqual([["A", "2,5", 100]]));

    test("gives an older Ironic the size, which it would work out over three drives", () => {
      expect(chosen([{ level: 1 }], twins, { apiVersion: 82 })).toEqual([["A", "2,5", 5999]]);
      expect(chosen([{ level: 1 }], twins, { apiVersion: 115 })).toEqual([["A", "2,5", undefined]]);
    });

    test("does not count a controller that Ironic passes over", () => {
      const hidden = [{ ...twins[0], levels: [], declines_raid: true }, twins[1]];
      expect(chosen([{ level: 1 }], hidden)).toEqual([["B", "3,4", undefined]]);
    });
  });

  const held = [
    controller("A", drives(480, 0, 1), {
      volumes: [{ id: "V", name: null, level: null, size: GiB, drives: ["0"], wwn: null }],
    }),
  ];
  test.each([
    [{ level: 1, controller: "B" }, mixed, 'There is no controller "B"'],
    [{ level: 1, controller: "A", physicalDisks: ["0", "9"] }, mixed, 'has no drive "9"'],
    [{ level: 1, controller: "A", physicalDisks: ["0", "4"], sizeGb: 500 }, mixed, "does not fit on its drives"],
    [{ level: 1, controller: "A", physicalDisks: ["0", "1"], diskType: "hdd" }, mixed, "not of the type asked for"],
    [{ level: 1, controller: "A", physicalDisks: ["0", "1"] }, held, "which Ironic does not delete"],
    [{ level: 1 }, held, "None are free"],
    [{ level: "6+0" }, mixed, "needs 8 or more"],
  ])("refuses %j, and lists the hardware", (volume, hardware, cause) => {
    expect(() => chosen([volume], hardware)).toThrow(cause);
    expect(() => chosen([volume], hardware)).toThrow(
      /controller "A": RAID 0, 1.*\n +drive "0": \d+ GiB sata ssd, serial S0/,
    );
  });

  test("gives up on many volumes that cannot all be built", () => {
    const many = [controller("A", drives(480, ...Array(60).keys()))];
    expect(() => chosen(Array(21).fill({ level: 5, sizeGb: 10 }), many)).toThrow("None are free");
  });
});

describe("volumes that have been built", () => {
  const sent = [{ raid_level: "1", size_gb: 100, controller: "A", physical_disks: ["0", "1"] }];
  const volume = (more = {}) => ({
    id: "V",
    name: null,
    level: "1",
    size: 100 * GiB,
    drives: ["1", "0"],
    wwn: null,
    ...more,
  });
  const having = (volumes, bare = []) => [controller("A", [...drives(480, 0, 1), ...bare], { volumes })];

  test.each([{}, { size: 99.9 * GiB }, { level: null }, { drives: [] }])("are as sent with %j", (more) => {
    expect(volumeFaults(sent, having([volume(more)]))).toEqual([]);
  });

  test.each([{ level: "0" }, { size: 90 * GiB }, { drives: ["0", "2"] }])("differ with %j", (more) => {
    expect(volumeFaults(sent, having([volume(more)]))).toEqual([
      expect.stringMatching(/^Missing/),
      expect.stringMatching(/^Not asked for/),
    ]);
  });

  test("differ on another controller, and where all the space is not all of it", () => {
    expect(volumeFaults([{ ...sent[0], controller: "B" }], having([volume()]))).toHaveLength(2);
    expect(volumeFaults([{ ...sent[0], size_gb: "MAX" }], having([volume()]))).toHaveLength(2);
  });

  const whole = [{ ...sent[0], size_gb: "MAX" }];
  const [large, twin] = [{ size: 479.5 * GiB }, [drive("2", 479.6)]];
  test("are found by their size, their WWN, a range of sizes or the agent's serial number, in that order", () => {
    expect(volumeChoice(sent, 0, having([volume({ wwn: "0x6" })]))).toEqual({ hints: { size: "100" } });
    expect(volumeChoice(whole, 0, having([volume({ ...large, wwn: "0x6" })], twin))).toEqual({
      hints: { wwn_with_extension: "0x6" },
    });
    expect(volumeChoice(whole, 0, having([volume(large)], drives(100, 2)))).toEqual({
      hints: { size: "< 490" },
      skipBelowGb: 469,
    });
    const disks = [
      { name: "/dev/sda", serial: "S2", ...large },
      { name: "/dev/sdb", serial: "VOL", ...large },
    ];
    expect(volumeChoice(whole, 0, having([volume(large)], twin), disks)).toEqual({ hints: { serial: "VOL" } });
    expect(() => volumeChoice(whole, 0, having([volume(large)], twin))).toThrow("cannot be told from the other disks");
  });
});

describe("a name or an order", () => {
  const [os, data] = [
    { name: "os", level: 1, sizeGb: 100 },
    { name: "data", level: 5 },
  ];

  test("makes no other layout, and moves no root", () => {
    const changed = layout({ ...data, name: "bulk" }, os);
    expect([sameLayout(layout(os, data), changed), rootIndex(withRootOf(layout(os, data), changed))]).toEqual([
      true,
      0,
    ]);
    expect(sameLayout(layout(os, os, data), layout(os, data, data))).toBe(false);
  });

  test("does not hide a root mark, even between volumes that are alike", () => {
    const other = { ...os, name: "other" };
    expect(rootIndex(withRootOf(layout(os, data), layout({ ...data, root: true }, os)))).toBe(1);
    expect(rootIndex(withRootOf(layout(os, other), layout(other, { ...os, root: true })))).toBe(0);
  });
});
