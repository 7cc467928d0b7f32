import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { InvalidInputError } from "../../lib/problem";
import { chooseDrives, planRaid } from "../../lib/raid";
import { ensureIronic, isolatedEnvironment } from "../../server/host";
import { newestPython } from "./support/shared";

// The judge is Ironic's own Redfish driver, run on the hardware that was drawn.

const GiB = 2 ** 30;
const LEVELS = ["0", "1", "5", "6", "1+0", "5+0", "6+0"];
const IDS = [..."0123456789ab"];
const mostly = (usual, ...rare) => fc.oneof({ weight: 8, arbitrary: fc.constant(usual) }, fc.constantFrom(...rare));

const controller = fc
  .record({
    ids: fc.subarray(IDS),
    // Most controllers number their drives alike.
    prefix: fc.constantFrom("", "", "x", "y"),
    sizes: fc.array(fc.constantFrom(447.13, 894.25, 1490.4), { minLength: 1, maxLength: 2 }),
    states: fc.array(mostly("Enabled", "Absent", "StandbyOffline"), { minLength: IDS.length, maxLength: IDS.length }),
    levels: mostly(LEVELS, ["1"], [], null),
    declines: fc.boolean(),
  })
  .map(({ ids, prefix, sizes, states, levels, declines }) => ({
    ...{ name: null, levels, declines_raid: declines && levels?.length === 0, volumes: [] },
    drives: ids.map((id, index) => ({
      ...{
        id: prefix + id,
        media: "ssd",
        protocol: "sata",
        model: null,
        serial: null,
        state: states[index],
        health: "OK",
      },
      size: states[index] === "Absent" ? null : Math.round(sizes[index % sizes.length] * GiB),
    })),
  }));

const volume = fc.record({
  level: fc.constantFrom("0", "1", "1", ...LEVELS),
  sizeGb: fc.constantFrom(undefined, undefined, 1, 100, 447, 894, 1300, 3000),
  controller: mostly(undefined, "C0", "C1"),
  numberOfPhysicalDisks: mostly(undefined, 4, 6),
  sharePhysicalDisks: mostly(undefined, true),
  physicalDisks: fc.option(fc.subarray(IDS, { minLength: 2, maxLength: 4 }), { nil: undefined, freq: 2 }),
});

const cases = fc.sample(
  fc.record({
    controllers: fc
      .array(controller, { minLength: 1, maxLength: 3 })
      .map((all) => all.map((one, index) => ({ ...one, id: `C${index}` }))),
    volumes: fc.array(
      volume.map((one) => ({ ...one, physicalDisks: one.controller && one.physicalDisks })),
      { minLength: 1, maxLength: 3 },
    ),
  }),
  { seed: 2212, numRuns: 4000 },
);

function built({ controllers, volumes }, apiVersion) {
  try {
    const layout = chooseDrives({ kind: "hardware", volumes }, controllers, { apiVersion });
    return [{ controllers, logicalDisks: planRaid(layout, { raidInterface: "redfish" }).logicalDisks }];
  } catch (error) {
    if (error instanceof InvalidInputError) return [];
    throw error;
  }
}

function ironicsRequests(python, accepted) {
  const options = { input: JSON.stringify(accepted), env: isolatedEnvironment(), maxBuffer: Infinity };
  return JSON.parse(execFileSync(python, [join(__dirname, "../lab/raid_matching.py")], options).toString());
}

const DATA_DRIVES = {
  0: (n) => n,
  1: () => 1,
  5: (n) => n - 1,
  6: (n) => n - 2,
  "1+0": (n) => n / 2,
  "5+0": (n) => n - 2,
  "6+0": (n) => n - 4,
};

/** Whether Ironic asks for just the volumes that were sent, each on its own drives and of a size that they hold. */
function isAsSent({ controllers, logicalDisks }, requests): boolean {
  if (!Array.isArray(requests) || requests.length !== logicalDisks.length) return false;
  const left = [...requests];
  // A volume without a size would match the request of any other on its drives.
  const sizedFirst = logicalDisks.toSorted((a, b) => Number(a.size_gb === "MAX") - Number(b.size_gb === "MAX"));
  return sizedFirst.every(({ controller, physical_disks: ids, size_gb, raid_level }) => {
    const members = controllers.find(({ id }) => id === controller).drives.filter(({ id }) => ids.includes(id));
    const room = Math.min(...members.map(({ size }) => size)) * DATA_DRIVES[raid_level](ids.length);
    const fits = ({ bytes }) => (size_gb === "MAX" || bytes === size_gb * GiB) && (bytes ?? 0) <= room;
    const index = left.findIndex(
      (one) =>
        one.controller === controller && fits(one) && String(one.drives) === String(ids.map((id) => [controller, id])),
    );
    return index >= 0 && left.splice(index, 1).length === 1;
  });
}

test.each([
  ["the newest Ironic", () => newestPython, 115],
  ["Debian's own Ironic", () => ensureIronic("").python, 82],
])("each layout is refused, or %s picks exactly the drives that were chosen", (_title, python, apiVersion) => {
  const accepted = cases.flatMap((one) => built(one, apiVersion));
  const repeatsIds = ({ controllers, logicalDisks }) =>
    logicalDisks.some(
      ({ physical_disks }) =>
        controllers.flatMap(({ drives }) => drives).filter(({ id }) => physical_disks.includes(id)).length >
        physical_disks.length,
    );
  // The draw is worth something only if many pass, and many of those are the hard kind.
  expect(accepted.length).toBeGreaterThan(500);
  expect(accepted.filter(repeatsIds).length).toBeGreaterThan(50);

  // This one names drives that Ironic finds elsewhere, which shows that the judge can say no.
  const { drives, ...first } = accepted[0].controllers.find(({ id }) => id === accepted[0].logicalDisks[0].controller);
  const shadowed = { ...accepted[0], controllers: [{ ...first, drives, id: "earlier" }, ...accepted[0].controllers] };
  const all = [...accepted, shadowed];
  const requests = ironicsRequests(python(), all);
  expect(all.flatMap((one, index) => (isAsSent(one, requests[index]) ? [] : [one]))).toEqual([shadowed]);
});
