import { CLAIM, HARDWARE, hardwareRecord, MEMBER, memberOf, nodeWith, TICKET } from "../../../../lib/ironic/model";
import { UNKNOWN_HARDWARE } from "../../../../lib/redfish";
import { fleetOf } from "../../../../provider/cli/status/fleet";
import { machineOf } from "../../../../provider/cli/status/machine";
import { fitted } from "../../../../provider/cli/status/watch";
import { fleetLines, timeIn } from "../../../../provider/cli/status/words";

const machine = (fields, sighting = {}) =>
  machineOf(nodeWith({ name: "a", provision_state: "active", power_state: "power on", ...fields }), {
    since: null,
    age: 0,
    ...sighting,
  });
const ticket = (phase) => TICKET.entry({ phase, id: "1", work: "installation", lease_seconds: 10 });

test.each([
  [{}, { problem: null }, undefined],
  [{}, { problem: "HTTP status 503." }, "does not pass its probe"],
  [{ extra: ticket("taken"), power_state: "power off" }, { problem: "No answer." }, undefined],
  [{ extra: ticket("taken") }, { problem: "No answer.", age: 3600 }, "has not come back from its installation"],
  [{ extra: ticket("failed") }, { problem: "No answer." }, "has not come back from its installation"],
  [{ extra: ticket("failed") }, { problem: null }, undefined],
  [{ power_state: "power off" }, {}, "is deployed, and powered off"],
  [{ provision_state: "clean wait" }, {}, undefined],
  [{ provision_state: "clean failed", maintenance: true }, {}, "is in clean failed"],
  [{ provision_state: "deploy failed" }, {}, "is in deploy failed"],
  [{ provision_state: "clean hold" }, {}, "is in clean hold"],
  [{ provision_state: "enroll", last_error: "401" }, {}, "failed verification of its BMC"],
  [{ provision_state: "available", fault: "power failure" }, {}, "has a BMC that Ironic cannot reach"],
  [{ provision_state: "available", health: "Critical" }, {}, "has the health Critical"],
  [{ extra: { terraform_member: { version: 99, phase: "member" } } }, {}, "has a record that cannot be read"],
])("what needs attention (%#)", (fields, sighting, summary) =>
  expect(machine(fields, sighting).attention?.summary).toBe(summary),
);

test("an image's URL shows without its credentials", () => {
  expect(machine({ instance_info: { image_source: "https://me:hunter2@images.example/os.qcow2?sig=1" } }).image).toBe(
    "https://images.example/os.qcow2",
  );
});

test("a rollout counts the members that run the image which is being installed", () => {
  const member = (name, image, phase?) =>
    machine({
      name,
      extra: { ...MEMBER.entry(memberOf({ rollout: { group: "web" } })), ...(phase && ticket("taken")) },
      instance_info: {
        image_source: `http://127.0.0.1/${image}`,
        ...CLAIM.entry({ id: "1", keys: [], phase: phase ?? "ready", change: "rebuild", since: "before" }),
      },
    });
  const fleet = fleetOf([member("a", "v1"), member("b", "v2"), member("c", "v2", "deploying"), member("d", "v1")]);
  expect(fleetLines(fleet, 0)).toContain("  web: 1 of 4 on v2, in turn: c");
});

test("firmware differs only within a model, and only nodes that an allocation could take are free", () => {
  const idle = (name, model, bios, fields = {}) => {
    const extra = HARDWARE.entry(
      hardwareRecord({ ...UNKNOWN_HARDWARE, model, firmware: { bios, bmc: "7" } }, { raid_config: {} }),
    );
    return machine({ name, extra, provision_state: "available", resource_class: "small", ...fields });
  };
  const fleet = fleetOf([
    idle("a", "R1", "1"),
    idle("b", "R1", "2"),
    idle("c", "R1", "2", { maintenance: true }),
    idle("d", "R2", "3", { instance_uuid: "1" }),
  ]);
  expect(fleetLines(fleet, 0).slice(-4)).toEqual([
    "Free: 2 small",
    "",
    "Firmware that differs:",
    "  R1, bios: 2 on 2 machines; 1 on a",
  ]);
});

test("text from Ironic cannot steer the terminal", () => {
  const hostile = "\x1b]0;title\x07\x9b2J\u202e\r";
  const fields = {
    resource_class: hostile,
    maintenance: true,
    maintenance_reason: hostile,
    instance_info: { image_source: hostile },
  };
  const extra = MEMBER.entry(memberOf({ rollout: { group: hostile } }));
  const text = fleetLines(
    fleetOf([machine({ ...fields, extra }), machine({ provision_state: "available", resource_class: hostile })]),
    0,
  ).join("");
  expect([text.includes("title"), /[\p{Cc}\p{Cf}]/u.test(text)]).toEqual([true, false]);
});

test("on a small screen, the machines that need a look stay in view", () => {
  const machines = Array.from({ length: 50 }, (_, n) =>
    machine({ name: `n${n}`, provision_state: n === 49 ? "error" : "active" }),
  );
  const lines = fitted(fleetOf(machines), 0, 20);
  expect([lines.length, lines[1].split(" ")[0]]).toEqual([20, "n49"]);
});

test.each([
  [-5, "0s"],
  [59, "59s"],
  [3599, "59m"],
  [11_100, "3h05m"],
  [200_000, "2d"],
])("%i seconds are %s", (seconds, text) => {
  expect(timeIn({ since: "1970-01-01T00:00:00+00:00" }, seconds * 1000)).toBe(text);
});
