import { checkDisks, checkRootDevice, unstableName, conditionsOf } from "../../../lib/raid";
import { conditionsOf } from "../../../lib/raid/hints";
import { meets } from "../../../lib/raid/matching";
import { only, problemsOf } from "../problems";

const GiB = 2 ** 30;
const sda = { name: "/dev/sda", size: 100 * GiB, rotational: true, hctl: "3:2:0:0", model: "PERC H730", wwn: null };
const sdb = { name: "/dev/sdb", size: 446.5 * GiB, rotational: false, hctl: "3:2:1:0", model: "Micron", wwn: "0xA" };
const disks = [sda, sdb];
const fromBmc = [{ name: "Drive 1", size: 10 * GiB }];

test.each([
  [{ size: 100 }, sda],
  [{ size: 446 }, undefined],
  [{ size: "= 101" }, sdb],
  [{ size: ">100" }, sdb],
  [{ size: ">= 100" }, sda],
  [{ size: "!= 100" }, sdb],
  [{ size: "< 100" }, undefined],
  [{ size: "<= 100" }, sda],
  [{ size: "<range-in> ( 100 500 ]" }, sdb],
  [{ model: "perc h730" }, sda],
  [{ model: "<in> CRO" }, sdb],
  [{ model: "<or> Intel SSD <or> Micron" }, sdb],
  [{ model: "<all-in> h730 perc" }, sda],
  [{ name: "s!= /dev/sda" }, sdb],
  [{ name: "s> /dev/sda" }, sdb],
  [{ name: "s< /dev/sda" }, undefined],
  [{ wwn: "s== 0xa" }, sdb],
  [{ rotational: "false" }, sdb],
  [{ rotational: true, size: "> 100" }, undefined],
  [{ serial: "s!= x" }, undefined],
])("The hints %j choose the right disk", (hints, disk) => {
  const meetsAll = (each) => conditionsOf(hints).every((one) => each[one.hint] !== undefined && meets(each, one));
  expect(disks.find(meetsAll)).toBe(disk);
});

test.each([
  [{ deviceName: "/dev/sda" }, /^deviceName: .*by_path/],
  [{ size: "100GB" }, /^size: "100GB"/],
  [{ size: 0 }, /^size: 0/],
  [{ size: "s== 100" }, /^size: s== compares text/],
  [{ name: "== /dev/sda" }, /^name: == compares numbers/],
  [{ model: "<in>" }, /^model: .*incomplete/],
  [{ serial: 123 }, /^serial: .*quotes/],
  [{ rotational: "maybe" }, /^rotational: .*true or false/],
  ["/dev/sda", /Use an object/],
  [{ name: "/dev/disk/by-path/pci-0000:18:00.0" }, /^name: .*is a link.*as by_path/],
  [{ name: "s== /dev/disk/by-id/wwn-0xa" }, /^name: .*is a link.*Use serial, wwn/],
  [{ name: "<or> /dev/md/root <or> /dev/mapper/mpatha" }, /^name: .*is a link/],
  [{ name: "sda" }, /^name: .*whole name/],
  [{ by_path: "pci-0000:18:00.0" }, /^by_path: .*whole link/],
])("The hints %j are refused", (hints, pattern) => {
  expect(problemsOf(() => conditionsOf(hints))).toEqual(only(pattern));
});

test("Hints that match no disk are refused with the disks seen", () => {
  expect(() => checkRootDevice({ hctl: "0:2:0:0" }, disks)).toThrow(
    /0:2:0:0.*\n {2}\/dev\/sda, 100 GiB, hctl "3:2:0:0".*\n {2}\/dev\/sdb, 446.5 GiB/,
  );
});

test.each([
  [{ hctl: "3:2:1:0" }, disks],
  [{ serial: "unlisted" }, disks],
  [{ name: "/dev/sda", size: ">= 20" }, fromBmc],
  [{ name: "/dev/sda" }, []],
  [undefined, disks],
])("The hints %j pass an inventory that does not disprove them", (hints, seen) => {
  expect(problemsOf(() => checkRootDevice(hints, seen))).toEqual([]);
});

test.each([
  [{ serial: "Micron_5300_S4EV_12" }, true],
  [{ serial: "35000c500a1b2c3d4" }, true],
  [{ serial: "<in> micron_5300" }, true],
  [{ wwn: "0x5000c500a1b2" }, true],
  [{ serial: "Micron_5300_ZZZ" }, false],
  [{ wwn: "0x6000" }, false],
])("The hints %j may be udev's spelling of a disk in the inventory: %s", (hints, passes) => {
  const seen = [{ ...sdb, serial: "S4EV 12", wwn: "0x5000c500a1b2c3d4" }];
  expect(problemsOf(() => checkRootDevice(hints, seen))).toEqual(passes ? [] : only(/No disk matches/));
});

test.each([
  [{ name: "/dev/sda" }, expect.stringMatching(/each boot.*Use serial/)],
  [{ name: "<or> /dev/nvme0n1 <or> /dev/sdb" }, expect.stringMatching(/nvme0n1 and \/dev\/sdb/)],
  [{ name: "s== /dev/md0" }, expect.stringMatching(/Leave the hints out/)],
  [{ name: "<in> nvme" }, undefined],
  [{ serial: "a" }, undefined],
])("Of the hints %j, only an exact name gets a warning", (hints, warning) => {
  expect(unstableName(hints)).toEqual(warning);
});

describe("checkDisks", () => {
  const check = (volume, seen = disks, kind = "software") =>
    problemsOf(() => checkDisks({ kind, volumes: [{ level: 1, ...volume }] }, seen));

  test.each([
    [{}, [sda, { name: "/dev/md127" }], /^volumes.0.level: .*has 1/],
    [{ sizeGb: 101 }, disks, /^volumes.0.sizeGb: .*100 GiB at most/],
    [{ physicalDisks: [{ size: 100 }, { size: 7 }] }, disks, /^volumes.0.physicalDisks.1: No disk.*\/dev\/sdb/s],
    [{ physicalDisks: [{ size: 100 }, { size: 100 }] }, disks, /^volumes.0.physicalDisks.1: The other members/],
  ])("The software volume %j is refused on disks that cannot hold it", (volume, seen, pattern) => {
    expect(check(volume, seen)).toEqual(only(pattern));
  });

  test("Members pass when some assignment of disks serves them all", () => {
    expect(check({ sizeGb: 100, physicalDisks: [{ size: ">= 1" }, { name: "/dev/sda" }] })).toEqual([]);
  });

  const four = [100, 100, 300, 300].map((size, i) => ({ name: `/dev/sd${"abcd"[i]}`, size: size * GiB }));
  const two = (size) => [{ size }, { size }];
  const both = (first, second) =>
    problemsOf(() =>
      checkDisks(
        {
          kind: "software",
          volumes: [
            { level: 1, ...first },
            { level: 0, ...second },
          ],
        },
        four,
      ),
    );

  test.each([
    [{ sizeGb: 10 }, { sizeGb: 150 }, /^volumes.1.sizeGb: 150 GiB does not fit: each member holds 100 GiB/],
    [{ sizeGb: 60 }, { sizeGb: 60 }, /^volumes.1.sizeGb: The two volumes take 120 GiB/],
    [{ sizeGb: 60 }, { sizeGb: 60, physicalDisks: two(100) }, /^volumes.1.sizeGb: .*120 GiB/],
    [{ sizeGb: 200, physicalDisks: two(300) }, { sizeGb: 200, physicalDisks: two("> 200") }, /400 GiB/],
    [{ sizeGb: 100 }, {}, /^volumes.1.sizeGb: .*leaves nothing/],
    [{}, { sizeGb: 100 }, /^volumes.0.sizeGb: .*leaves nothing/],
  ])("Sizes are each member's, so %j and %j do not fit", (first, second, pattern) => {
    expect(both(first, second)).toEqual(only(pattern));
  });

  test.each([
    [{ sizeGb: 60 }, { sizeGb: 30 }],
    [{ sizeGb: 60 }, { sizeGb: 200, physicalDisks: two(300) }],
    [
      { sizeGb: 90, physicalDisks: two(100) },
      { sizeGb: 290, physicalDisks: two(300) },
    ],
  ])("The volumes %j and %j fit", (first, second) => {
    expect(both(first, second)).toEqual([]);
  });

  test("Hardware volumes, and inventories from a BMC, are never refused", () => {
    expect(check({ level: 6, sizeGb: 9000 }, [sda], "hardware")).toEqual([]);
    expect(check({ sizeGb: 9000 }, fromBmc)).toEqual([]);
  });
});
