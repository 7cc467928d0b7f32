import { checkDisks, checkRootDevice, matchRootDevice, validateHints } from "../../../lib/raid";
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
  [{}, undefined],
])("The hints %j choose the right disk", (hints, disk) => {
  expect(matchRootDevice(hints, disks)).toBe(disk);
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
])("The hints %j are refused", (hints, pattern) => {
  expect(problemsOf(() => validateHints(hints))).toEqual(only(pattern));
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

  test("Hardware volumes, and inventories from a BMC, are never refused", () => {
    expect(check({ level: 6, sizeGb: 9000 }, [sda], "hardware")).toEqual([]);
    expect(check({ sizeGb: 9000 }, fromBmc)).toEqual([]);
  });
});
