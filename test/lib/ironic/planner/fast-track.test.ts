import { inspectedParts, nodeWith, portWith, withoutOldArrays } from "../../../../lib/ironic/model";
import { next, preview, previewEnrolment, unplannedAhead } from "../../../../lib/ironic/planner";

const arrays = { kind: "software", volumes: [{ level: "1" }] };
const byDefault = { raid: arrays, serverHasFastTrack: true };
const twoArrays = (root, other) => ({
  kind: "software",
  volumes: [
    { level: "1", sizeGb: root },
    { level: "0", sizeGb: other },
  ],
});
const onTwoDisks = {
  kind: "software",
  volumes: [{ level: "1", physicalDisks: [{ size: "< 500" }, { size: "< 500" }] }],
};
const mirror = { kind: "hardware", volumes: [{ level: "1", sizeGb: 10 }] };
const ports = [{ address: "52:54:00:00:00:01" }];
const bios = { settings: { A: "new" } };

/** The inspections and cleanings in a preview, in order. */
function order({ effects, refusal }) {
  expect(refusal).toBeUndefined();
  const kinds = effects.flatMap(({ step }) => /^(inspect|raid|bios)/.exec(step)?.[0] ?? []);
  return kinds.filter((kind, index) => kind !== kinds[index - 1]).join(" ");
}

test.each([
  ["inspect raid", { ports, fast_track: true }, { raid: arrays }],
  ["inspect raid", { ports, fast_track: true, root_device: { name: "/dev/md0" } }, { raid: arrays }],
  ["raid inspect", { ports }, { raid: arrays }],
  ["inspect raid", { ports }, byDefault],
  ["inspect raid", {}, byDefault],
  ["raid inspect", { ports, root_device: { name: "/dev/md0" } }, byDefault],
  ["raid inspect", { ports, inspect_interface: "redfish" }, byDefault],
  ["raid inspect", { ports, fast_track: false }, byDefault],
  ["inspect raid", { ports, fast_track: true }, { raid: twoArrays(7, 3) }],
  ["raid inspect", { ports, fast_track: true }, { raid: twoArrays(4, "MAX") }],
  ["raid inspect", { ports, fast_track: true }, { raid: twoArrays("MAX", 3) }],
  ["raid inspect", { ports, fast_track: true }, { raid: twoArrays(6, 3) }],
  ["raid inspect", { ports, fast_track: true, root_device: { serial: "spare" } }, { raid: onTwoDisks }],
  ["raid inspect", { ports, fast_track: true }, { raid: mirror }],
  ["bios raid inspect", { ports, fast_track: true }, { raid: arrays, bios }],
  ["inspect raid inspect", { fast_track: false }, { raid: arrays }],
  ["inspect raid inspect", {}, { raid: mirror }],
  ["inspect bios inspect", {}, { bios }],
])("a new node goes through %s, given %j and %j", (expected, settings, work) => {
  const goal = { kind: "node", inspect: "once", ...work, settings: { driver: "redfish", ...settings } };
  expect(order(previewEnrolment(goal))).toBe(expected);
});

test.each([
  ["raid", { fast_track: true }],
  ["raid inspect", {}],
])("new software RAID on an inspected node takes %s, given %j", (expected, settings) => {
  const node = nodeWith({ provision_state: "manageable", inspection_finished_at: "earlier" });
  expect(order(preview({ node }, { kind: "node", inspect: "once", raid: arrays, settings }))).toBe(expected);
});

test("a port that something else made spares the first inspection", () => {
  const node = nodeWith({ provision_state: "manageable", inspect_interface: "agent" });
  const port = portWith({ ...ports[0], uuid: "p", node_uuid: "n" });
  expect(order(preview({ node, ports: [port] }, { kind: "node", inspect: "once", raid: mirror }))).toBe("raid inspect");

  const { effects } = preview({ node, ports: [port] }, { kind: "node", inspect: "once", raid: mirror });
  expect(unplannedAhead({ node }, { kind: "node", inspect: "once", raid: mirror, effects })).toBeUndefined();
});

describe("removing a node", () => {
  const idle = { provision_state: "manageable", power_state: "power on", driver_internal_info: { agent_url: "url" } };
  const first = (fields, mode = "delete", attempts = []) =>
    next({ node: nodeWith({ ...idle, ...fields }) }, { kind: "remove", mode, effects: [] }, attempts);

  test("powers off its agent, and goes on if that fails", () => {
    expect(first({})).toEqual({ kind: "power", target: "power off" });
    expect(first({}, "delete", [first({})])).toEqual({ kind: "delete" });
  });

  test.each([
    [{ driver_internal_info: {} }, "delete"],
    [{ provision_state: "adopt failed" }, "delete"],
    [{ maintenance: true }, "delete"],
    [{ disable_power_off: true }, "delete"],
    [{}, "detach"],
  ])("leaves the power alone, given %j and %s", (fields, mode) => {
    expect(first(fields, mode)).toEqual({ kind: "delete" });
  });
});

describe("a machine that is on after an inspection through its BMC", () => {
  const inspected = {
    provision_state: "manageable",
    power_state: "power on",
    inspect_interface: "redfish",
    inspection_finished_at: "2026-01-01T10:00:00+00:00",
    updated_at: "2026-01-01T10:04:00+00:00",
    extra: { terraform: { version: 1, phase: "changing" } },
  };
  const first = (fields, effects = undefined) =>
    next({ node: nodeWith({ ...inspected, ...fields }) }, { kind: "node", state: "available", effects }, []);

  test("is powered off before a cleaning, unless the plan does not list that cleaning", () => {
    expect(first({})).toMatchObject({ kind: "power", target: "power off" });
    expect(first({}, [])).toMatchObject({ kind: "fail", field: "effects" });
  });

  test.each([
    { updated_at: "2026-01-01T10:06:00+00:00" },
    { driver_info: { fast_track: "False" } },
    { automated_clean: false },
    { inspect_interface: "agent" },
  ])("stays on, given %j", (fields) => {
    expect(first(fields)).toMatchObject({ transition: { target: "provide" } });
  });
});

test.each([
  ["2026-01-01T10:00:00+00:00", ["/dev/sda"]],
  ["2026-01-01T10:10:00+00:00", ["/dev/sda", "/dev/md127"]],
])("an inventory of %s shows %j after RAID was built at 10:05", (inspection_finished_at, names) => {
  const node = nodeWith({ inspection_finished_at, raid_config: { last_updated: "2026-01-01 10:05:00.123456" } });
  const hardware = inspectedParts({ disks: [{ name: "/dev/sda" }, { name: "/dev/md127" }] });
  expect(withoutOldArrays(hardware, node).disks.map(({ name }) => name)).toEqual(names);
});
