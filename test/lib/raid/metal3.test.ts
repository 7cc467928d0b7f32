import { fromMetal3, planRaid, rootDeviceFromMetal3 } from "../../../lib/raid";
import { only, problemsOf } from "../problems";

const lists = (hardwareRAIDVolumes, softwareRAIDVolumes = null) =>
  JSON.stringify({ hardwareRAIDVolumes, softwareRAIDVolumes });

test.each(["", " \r\n", "null", "{}", lists(null), null, undefined, {}])("%p leaves RAID alone", (raid) => {
  expect(fromMetal3(raid)).toBeUndefined();
});

test.each([lists([]), lists([], []), `\ufeff${lists([])}\r\n`])(
  "The empty hardware list in %p only deletes",
  (raid) => {
    expect(planRaid(fromMetal3(raid), { raidInterface: "redfish" })).toEqual({
      logicalDisks: [],
      raidInterface: "redfish",
      steps: [{ interface: "raid", step: "delete_configuration" }],
    });
  },
);

test("An empty software list alone never touches hardware volumes", () => {
  expect(planRaid(fromMetal3(lists(null, [])), { raidInterface: "redfish" }).steps).toEqual([]);
});

test("Hardware volumes keep every key, even beside an empty software list", () => {
  const same = { name: "os", controller: "c", physicalDisks: ["a", "b"], numberOfPhysicalDisks: 2 };
  const volumes = [
    { level: "1", sizeGibibytes: 0, rotational: false, ...same },
    { level: "0", sizeGibibytes: "5", rotational: true, name: "" },
  ];
  expect(fromMetal3(lists(volumes, []))).toStrictEqual({
    kind: "hardware",
    volumes: [
      { level: "1", diskType: "ssd", ...same },
      { level: "0", sizeGb: 5, diskType: "hdd" },
    ],
  });
});

test("Software members become Ironic's hints", () => {
  const physicalDisks = [{ deviceName: "/dev/sda" }, { minSizeGigabytes: 50, rotational: false }];
  expect(fromMetal3({ softwareRAIDVolumes: [{ level: "1", rootVolume: true, physicalDisks }] })).toStrictEqual({
    kind: "software",
    volumes: [
      { level: "1", root: true, physicalDisks: [{ name: "s== /dev/sda" }, { size: ">= 50", rotational: false }] },
    ],
  });
});

test.each([
  ["{level", /not valid JSON/],
  ["[]", /Expected an object/],
  ['{"hardwareRaidVolumes":[]}', /Unknown key "hardwareRaidVolumes".*hardwareRAIDVolumes/],
  [lists([{ level: "3" }]), /^hardwareRAIDVolumes.0.level: "3"/],
  [lists([{ level: "1" }], [{ level: "1" }]), /not both/],
])("%s is refused", (raid, pattern) => {
  expect(problemsOf(() => fromMetal3(raid))).toEqual(only(pattern));
});

test("Root device hints get Ironic's names and operators", () => {
  const ids = { hctl: "0:0", serialNumber: "s", wwn: "w", wwnWithExtension: "we", wwnVendorExtension: "e" };
  expect(rootDeviceFromMetal3({ deviceName: "/dev/disk/by-path/p", model: "m", vendor: "v", ...ids })).toStrictEqual({
    by_path: "s== /dev/disk/by-path/p",
    model: "<in> m",
    vendor: "<in> v",
    hctl: "s== 0:0",
    serial: "s== s",
    wwn: "s== w",
    wwn_with_extension: "s== we",
    wwn_vendor_extension: "s== e",
  });
  expect(rootDeviceFromMetal3({ minSizeGigabytes: 0, model: "" })).toBeUndefined();
});
