import { observedBios, planBios, verifyBios } from "../../../lib/bios";
import { only, problemsOf } from "../problems";

const choice = (name, value, ...allowed) => ({ name, value, attribute_type: "Enumeration", allowable_values: allowed });
const sentBy = ({ steps }) => steps.map(({ args }) => args.settings.map(({ name, value }) => [name, value]));

describe("a list of values that lacks the current one", () => {
  const current = [choice("Hyper_Threading_ALL__0001", "Enable", "0", "1"), choice("Speed_0002", "Nominal", "0", "1")];

  test.each(["Nominal", "nominal"])("is not held against the current value, written %s", (Speed_0002) => {
    expect(planBios({ settings: { Speed_0002 }, smt: true }, { current }).steps).toEqual([]);
  });

  test("lets other values pass, in the words that the node shows", () => {
    const plan = planBios({ settings: { Speed_0002: 2 }, smt: false }, { current });
    expect(sentBy(plan)).toEqual([
      [
        ["Speed_0002", "2"],
        ["Hyper_Threading_ALL__0001", "Disable"],
      ],
    ]);
    expect(plan.advice[0]).toContain("sent unchecked");
  });
});

describe("a read-only setting", () => {
  const locked = { ...choice("Idle", "Off", "On", "Off"), read_only: true };
  const model = { name: "Model", value: "X", attribute_type: "String", read_only: true };
  const current = [choice("Profile", "Fast", "Fast", "Own"), locked, model];

  test("follows the settings that may unlock it, in a step of its own", () => {
    const plan = planBios({ settings: { Idle: "On", Profile: "Own" } }, { current });
    expect(sentBy(plan)).toEqual([[["Profile", "Own"]], [["Idle", "On"]]]);
    expect(sentBy(planBios({ settings: { Idle: "On", Profile: "Fast" } }, { current }))).toEqual([[["Idle", "On"]]]);
  });

  test.each([
    [{ Idle: "On" }, /read-only.*name the setting that unlocks it/],
    [{ Idle: "Half", Profile: "Own" }, /"Half" is not allowed/],
    [{ Model: "Y", Profile: "Own" }, /read-only on this node, at "X". Leave it out\./],
  ])("is refused in %j", (settings, pattern) => {
    expect(problemsOf(() => planBios({ settings }, { current }))).toEqual(only(pattern));
  });
});

describe("a setting without a type", () => {
  const current = [{ name: "Zones", value: "1" }];

  test("is guessed to be a number, and the advice says how to overrule that", () => {
    const plan = planBios({ settings: { zones: "4" } }, { current });
    expect([sentBy(plan), plan.advice]).toEqual([[[["Zones", 4]]], only(/types = \{ "zones" = "string" \}/)]);
  });

  test.each([
    ["string", "4", current, "4"],
    ["integer", "4", [], 4],
    ["boolean", "off", [], false],
  ])("takes the stated type %s", (type, given, current, value) => {
    const plan = planBios({ settings: { Zones: given }, types: { Zones: type } }, { current });
    expect([sentBy(plan), plan.advice]).toEqual([[[["Zones", value]]], []]);
  });

  test.each([
    [{ Zones: "text" }, /^types.Zones: .*string, integer, boolean/],
    [{ Zone: "string" }, /^types.Zone: .*not in settings/],
  ])("refuses the types %j", (types, pattern) => {
    expect(problemsOf(() => planBios({ settings: { Zones: "4" }, types }, { current }))).toEqual(only(pattern));
  });
});

test("An HPE server without a switch for virtualization warns of true, and refuses false", () => {
  const current = [choice("ProcAmdIoVt", "Enabled", "Enabled", "Disabled")];
  const on = { virtualization: true };
  expect(planBios(on, { current })).toMatchObject({ steps: [], warnings: only(/no switch for virtualization/) });
  expect([verifyBios(on, current), observedBios(on, current)]).toEqual([[], on]);
  expect(problemsOf(() => planBios({ virtualization: false }, { current }))).toEqual(only(/cannot be turned off/));
  expect(problemsOf(() => planBios(on, { current: [choice("Other", "A", "A")] }))).toEqual(only(/lists none/));
});

test("A DGX's switch for virtualization is found", () => {
  const current = [choice("ProcessorVmxEnable", "Disable", "Disable", "Enable")];
  expect(sentBy(planBios({ virtualization: true }, { current }))).toEqual([[["ProcessorVmxEnable", "Enable"]]]);
});
