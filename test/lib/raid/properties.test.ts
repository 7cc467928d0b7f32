import fc from "fast-check";
import { canonicalLayout, planRaid } from "../../../lib/raid";
import { problemsOf } from "../problems";

const run = { seed: 20240611, numRuns: 150 };
const ids = [..."abcdefghi"];
const volumeOf = (fields) =>
  fc.record(
    { name: fc.constantFrom("os", "data"), sizeGb: fc.integer({ min: 1, max: 999 }), root: fc.boolean(), ...fields },
    { requiredKeys: ["level"] },
  );
const hardwareVolume = volumeOf({
  level: fc.constantFrom("0", "1", "2", "5", "6", "1+0", "5+0", "6+0", "JBOD"),
  controller: fc.constant("c"),
  physicalDisks: fc.subarray(ids, { minLength: 1 }),
  diskType: fc.constantFrom("hdd", "ssd"),
  interfaceType: fc.constantFrom("sas", "sata", "scsi"),
});
const softwareVolume = volumeOf({
  level: fc.constantFrom("1", "1", "1", "0", "5", "6", "1+0", "5+0"),
  physicalDisks: fc.array(
    fc.constantFrom(...ids).map((id) => ({ name: `/dev/sd${id}` })),
    { minLength: 1, maxLength: 5 },
  ),
});
const redfish = { raidInterface: "redfish" };
const accepted = (kind, volume) =>
  fc
    .array(volume, { minLength: 1, maxLength: 3 })
    .map((volumes) => ({ kind, volumes }))
    .filter((layout) => !problemsOf(() => planRaid(layout, redfish)).length);
const [hardware, software] = [accepted("hardware", hardwareVolume), accepted("software", softwareVolume)];
const layout = fc.oneof(hardware, software);

function checkedDisks(layout) {
  const disks = planRaid(layout, redfish).logicalDisks;
  expect(disks).toHaveLength(layout.volumes.length);
  expect(disks.filter((disk) => "is_root_volume" in disk).length).toBeLessThanOrEqual(1);
  const names = disks.flatMap((disk) => disk.volume_name ?? []);
  expect(new Set(names).size).toBe(names.length);
  return disks;
}

test("Accepted hardware volumes meet the rules of Ironic's Redfish driver", () => {
  const counts = { 0: /./, 1: /2/, 5: /[3-9]/, 6: /[4-9]/, "1+0": /[468]/, "5+0": /[68]/, "6+0": /8/ };
  const property = fc.property(hardware, (layout) => {
    for (const disk of checkedDisks(layout)) {
      expect(Object.keys(counts)).toContain(disk.raid_level);
      expect(disk.interface_type).not.toBe("scsi");
      if (disk.physical_disks) {
        expect(disk.controller).toBe("c");
        expect(String(disk.physical_disks.length)).toMatch(counts[disk.raid_level]);
      } else expect(disk.size_gb).toBeGreaterThan(0);
    }
  });
  fc.assert(property, run);
});

test("Accepted software volumes meet the rules of the agent", () => {
  const members = { 0: 2, 1: 2, "1+0": 2, 5: 3, 6: 4 };
  const property = fc.property(software, (layout) => {
    const disks = checkedDisks(layout);
    expect(disks.length).toBeLessThanOrEqual(2);
    expect(disks[0].raid_level).toBe("1");
    expect(disks.filter((disk) => disk.size_gb === "MAX").length).toBeLessThanOrEqual(1);
    for (const disk of disks) {
      expect(disk.controller).toBe("software");
      expect(disk.physical_disks?.length ?? 9).toBeGreaterThanOrEqual(members[disk.raid_level]);
    }
  });
  fc.assert(property, run);
});

test("A layout planned against its stored form has no steps, and against a resized one has some", () => {
  const property = fc.property(layout, (layout) => {
    const applied = JSON.parse(JSON.stringify(canonicalLayout(layout)));
    expect(canonicalLayout(applied)).toStrictEqual(canonicalLayout(layout));
    const { before, steps } = planRaid(layout, { ...redfish, applied });
    expect([before, steps]).toEqual([undefined, []]);
    applied.volumes.at(-1).sizeGb = 1000;
    expect(planRaid(layout, { ...redfish, applied }).steps.at(-1).step).toBe("create_configuration");
  });
  fc.assert(property, run);
});

test("Spelling changes neither the request nor the difference", () => {
  const short = (level) => level.replace("+", "");
  const spelling = fc.constantFrom(
    (level) => Number(short(level)),
    (level) => `RAID${short(level)}`,
    (level) => `raid-${short(level)}`,
    (level) => ` Raid ${level.replace("+", " + ")} `,
  );
  const property = fc.property(layout, spelling, (layout, spell) => {
    const volumes = layout.volumes.map((volume) => ({
      ...{ name: "", root: null, physicalDisks: [] },
      ...volume,
      level: spell(volume.level),
      sizeGb: volume.sizeGb?.toString() ?? null,
      diskType: volume.diskType?.toUpperCase(),
    }));
    const respelt = { ...layout, volumes };
    expect(planRaid(respelt, redfish)).toStrictEqual(planRaid(layout, redfish));
    expect(planRaid(respelt, { ...redfish, applied: layout }).steps).toEqual([]);
  });
  fc.assert(property, run);
});
