import { firmwareSteps } from "../../../lib/bios";
import { only, problemsOf } from "../problems";

const bios = { component: "bios", url: "https://images.example/bios-1.bin" };
const nic = { component: "nic:NIC.1", url: "https://images.example/nic-2.bin" };

test("Only images that were not applied are written", () => {
  expect(firmwareSteps([bios, nic], [bios, { ...nic, url: "https://images.example/nic-1.bin" }])).toEqual([
    { interface: "firmware", step: "update", args: { settings: [nic] } },
  ]);
  expect(firmwareSteps([{ ...bios, component: "BIOS" }], [nic, bios])).toEqual([]);
  expect(firmwareSteps([])).toEqual([]);
});

test("A repeated component and a bare file name are refused", () => {
  expect(problemsOf(() => firmwareSteps([bios, bios]))).toEqual(only(/^1.component: "bios" has two/));
  expect(problemsOf(() => firmwareSteps([{ ...bios, url: "bios.bin" }]))).toEqual(only(/^0.url: /));
});
