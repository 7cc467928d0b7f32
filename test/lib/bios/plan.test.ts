import { observedBios, planBios, verifyBios } from "../../../lib/bios";
import { only, problemsOf } from "../problems";

const choice = (name, value, ...allowed) => ({ name, value, attribute_type: "Enumeration", allowable_values: allowed });
const current = [
  choice("BootMode", "Bios", "Bios", "Uefi"),
  choice("LogicalProc", "Enabled", "Enabled", "Disabled"),
  choice("ProcCores", "2", "2", "4", "All"),
  { name: "Delay", value: "4", attribute_type: "Integer", lower_bound: 0, upper_bound: 60 },
  { name: "QuietBoot", value: "False", attribute_type: "Boolean" },
  { name: "AssetTag", value: "x", attribute_type: "String", max_length: 5 },
  { name: "Serial", value: "ABC", attribute_type: "String", read_only: true },
  { name: "Setup", value: null, attribute_type: "Password", min_length: 8 },
  { name: "Retries", value: "3", attribute_type: null, allowable_values: null },
  { name: "FastBoot", value: "True" },
];

test("Only the settings that differ are sent", () => {
  const changes = [{ name: "BootMode", value: "Uefi" }];
  expect(planBios({ settings: { BootMode: "Uefi", Delay: "4", Serial: "ABC" }, smt: true }, { current })).toEqual({
    settings: [
      ...changes,
      { name: "Delay", value: 4 },
      { name: "Serial", value: "ABC" },
      { name: "LogicalProc", value: "Enabled" },
    ],
    changes,
    steps: [{ interface: "bios", step: "apply_configuration", args: { settings: changes } }],
    warnings: [],
    advice: [],
  });
});

test.each([undefined, {}, { settings: {} }, { settings: { QuietBoot: false, Delay: null }, smt: true }])(
  "The request %j needs no step",
  (request) => expect(planBios(request, { current })).toMatchObject({ steps: [], warnings: [] }),
);

test.each([
  ["bootmode", "UEFI", "BootMode", "Uefi"],
  ["LogicalProc", "false", "LogicalProc", "Disabled"],
  ["ProcCores", 4, "ProcCores", "4"],
  ["Delay", "0", "Delay", 0],
  ["QuietBoot", "Enabled", "QuietBoot", true],
  ["AssetTag", 12, "AssetTag", "12"],
  ["AssetTag", "", "AssetTag", ""],
  ["Retries", "5", "Retries", 5],
  ["FastBoot", "false", "FastBoot", false],
])("%s = %p is sent as %s = %p", (key, given, name, value) => {
  expect(planBios({ settings: { [key]: given } }, { current }).changes).toEqual([{ name, value }]);
});

test.each([
  [{ settings: { BotMode: "Uefi" } }, /^settings.BotMode: .*nearest name is "BootMode"/],
  [{ settings: { Serial: "X" } }, /^settings.Serial: .*read-only/],
  [{ settings: { BootMode: "Legacy" } }, /"Legacy".*"Bios", "Uefi"/],
  [{ settings: { Delay: 61 } }, /61 .*from 0 up to 60/],
  [{ settings: { Delay: "" } }, /whole number/],
  [{ settings: { QuietBoot: "maybe" } }, /true or false/],
  [{ settings: { AssetTag: "too long" } }, /length up to 5/],
  [{ settings: { LogicalProc: "Disabled" }, smt: true }, /^smt: .*"Disabled" and "Enabled"/],
  [{ sriov: true }, /^sriov: .*SriovGlobalEnable.*settings instead/],
])("The request %j is refused", (request, pattern) => {
  expect(problemsOf(() => planBios(request, { current }))).toEqual(only(pattern));
});

test.each([
  ["virtualization", choice("ProcVirtualization", "Disabled", "Enabled", "Disabled"), "Enabled"],
  ["virtualization", { name: "ProcAmdVirtualization", value: "Disabled" }, "Enabled"],
  ["virtualization", { name: "cpu_vt_enabled", value: "False" }, "True"],
  ["smt", choice("Processors_HyperThreading", "Disable", "Enable", "Disable"), "Enable"],
  ["smt", choice("SMTControl#0037", "Disabled", "Disabled", "Auto"), "Auto"],
  ["smt", choice("Hyper_Threading_ALL__F01B", "Disable", "Disable", "Enable"), "Enable"],
  ["sriov", { name: "SR-IOVSupport", value: "False", attribute_type: "Boolean" }, true],
])("The %s switch finds %j", (key, attribute, value) => {
  const node = { current: [attribute] };
  expect(planBios({ [key]: true }, node).changes).toEqual([{ name: attribute.name, value }]);
  expect(planBios({ [key]: false }, node).changes).toEqual([]);
  expect(verifyBios({ [key]: true }, [{ ...attribute, value: value === true ? "True" : value }])).toEqual([]);
});

test.each([[[]], [undefined]])("With the list %p, settings run with a warning and switches are refused", (current) => {
  const plan = planBios({ settings: { Anything: "", Other: 4 } }, { current });
  expect(plan.steps[0].args.settings).toEqual([
    { name: "Anything", value: "" },
    { name: "Other", value: 4 },
  ]);
  expect(plan.warnings).toEqual(only(/could be checked/));
  expect(verifyBios({ settings: { Other: 4 } }, current)).toEqual([]);
  expect(problemsOf(() => planBios({ smt: true }, { current }))).toEqual(only(/^smt: The node lists no/));
});

test("A password is sent until it has been applied, is never compared, and is never quoted", () => {
  const request = { settings: { Setup: "hunter2hunter2" } };
  const plan = planBios(request, { current, applied: { settings: { Setup: "something else" } } });
  expect(plan.changes).toHaveLength(1);
  expect(planBios(request, { current, applied: request }).steps).toEqual([]);
  expect(verifyBios(request, current)).toEqual([]);
  expect(observedBios(request, current)).toEqual(request);

  const refused = problemsOf(() => planBios({ settings: { Setup: "hunter2", setup: "hunter3" } }, { current }));
  expect([...refused, ...plan.warnings]).toEqual(Array(3).fill(expect.not.stringContaining("hunter")));
});

describe("reading back", () => {
  const request = { settings: { BootMode: "uefi", delay: 4, QuietBoot: "off", Gone: "x" }, smt: false, sriov: true };

  test("Settings that did not take are reported with wanted and actual", () => {
    expect(verifyBios(request, current)).toEqual([
      { name: "BootMode", wanted: "Uefi", actual: "Bios" },
      { name: "Gone", wanted: "x", actual: null },
      { name: "LogicalProc", wanted: "Disabled", actual: "Enabled" },
      { name: "sriov", wanted: true, actual: null },
    ]);
  });

  test("Drift shows the node's values, and the request's spelling where they agree", () => {
    expect(observedBios(request, current)).toStrictEqual({
      settings: { BootMode: "Bios", delay: 4, QuietBoot: "off" },
      smt: true,
    });
    expect(observedBios(request, [])).toStrictEqual(request);
  });
});
