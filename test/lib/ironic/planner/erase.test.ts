import { nodeWith } from "../../../../lib/ironic/model";
import { next } from "../../../../lib/ironic/planner";
import { eraseBeforeRemoval } from "../../../../lib/ironic/planner/node/erase";

const erasing = (disks, fields = {}, attempts = []) =>
  eraseBeforeRemoval({
    node: nodeWith({
      provision_state: "manageable",
      inspection_finished_at: "2026-01-01T00:00:00+00:00",
      inspect_interface: "agent",
      raid_interface: "agent",
      ...fields,
    }),
    goal: { kind: "remove", mode: "delete", erase: "full" },
    inventory: { inventory: { disks } },
    attempts,
  });
const disk = { name: "/dev/sda", size: 2 ** 40, serial: "S1" };
const array = { name: "/dev/md127", size: 2 ** 39 };

test("an erase is refused where the agent has found no disk", () => {
  expect(erasing([])).toMatchObject({ kind: "fail", reason: expect.stringContaining("sees no disk") });
});

test("arrays that somebody else has built go first, or the erase is refused", () => {
  const steps = erasing([disk, array]).transition.clean_steps.map(({ step }) => step);
  expect(steps).toEqual(["delete_configuration", "erase_devices"]);

  const without = { raid_interface: "no-raid" };
  const patch = erasing([disk, array], without);
  expect(patch.ops).toMatchObject([{ path: "/raid_interface", value: "agent" }]);
  expect(erasing([disk, array], without, [patch]).reason).toContain("it has software arrays");
});

test("hardware volumes that the agent may have built stay, so that it sees their drives", () => {
  const volume = { raid_level: "1", size_gb: 500, controller: "RAID.1" };
  const reporting = (disk) => ({ raid_config: { logical_disks: [disk] } });
  expect(erasing([disk], reporting(volume)).transition.clean_steps).toHaveLength(1);
  expect(erasing([disk, array], reporting(volume)).reason).toContain("it has software arrays");
  expect(erasing([disk, array], reporting({ ...volume, id: "Volume.1" })).transition.clean_steps).toHaveLength(2);
});

test.each([
  ["waits for the agent", { provision_state: "clean wait" }],
  ["is locked for a heartbeat", { provision_state: "clean wait", reservation: "conductor" }],
  ["is with its conductor", { provision_state: "cleaning", reservation: "conductor" }],
])("an erase that another run has left is seen while the node %s, and no other step is", (_, fields) => {
  const goal = { kind: "remove", mode: "delete", erase: "full" };
  const during = (step, attempts) =>
    next({ node: nodeWith({ ...fields, clean_step: { interface: "deploy", step } }) }, goal, attempts).kind;
  expect(during("erase_devices", [])).toBe("see-erase");
  expect(during("erase_devices", [{ kind: "see-erase" }])).toBe("wait");
  expect(during("erase_devices_metadata", [])).toBe("wait");
});
