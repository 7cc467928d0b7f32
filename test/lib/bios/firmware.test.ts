import { firmwareImages, firmwareSteps, isVersion } from "../../../lib/bios";
import { only, problemsOf } from "../problems";

const bios = { component: "bios", url: "https://images.example/bios-1.bin" };
const nic = { component: "nic:NIC.1", url: "https://images.example/nic-2.bin" };

test("One step writes all images, with the components in Ironic's spelling and without our versions", () => {
  const images = firmwareImages([
    { ...bios, component: " BIOS", version: "2.1" },
    { ...nic, component: "NIC:NIC.1" },
  ]);
  expect(firmwareSteps(images)).toEqual([{ interface: "firmware", step: "update", args: { settings: [bios, nic] } }]);
  expect(firmwareSteps([])).toEqual([]);
});

test.each([
  [/^1.component: "bios" has two/, [bios, bios]],
  [/^0.url: /, [{ ...bios, url: "bios.bin" }]],
  [/^0.component: "bois" is not allowed.*"bios", "bmc"/, [{ ...bios, component: "bois" }]],
  [/^0.component: /, [{ ...bios, component: "nic:" }]],
])("refuses with %s", (pattern, images) => {
  expect(problemsOf(() => firmwareImages(images))).toEqual(only(pattern));
});

test.each([
  ["A42 v2.80 (07/31/2023)", "2.80", true],
  ["iLO 5 v2.98", "iLO 5 v2.98", true],
  ["iLO 5 v2.98", "5", false],
  ["1.10.2", "1.1", false],
  ["2.80", "2.8", false],
])("%j is the version %j: %j", (shown, version, expected) => {
  expect(isVersion(shown, version)).toBe(expected);
});
