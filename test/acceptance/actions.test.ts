import { api, lab, machine, proxy, reviewOf, workspace } from "./support";
import { invoking, setBios, step } from "./support/actions";

const cli = "recent terraform";

test("an available node is inspected, cleaned and powered, and is available afterwards", async () => {
  const [node, link] = [await api.enroll(undefined, { automated_clean: false }), await proxy()];
  await api.provision(node.uuid, "manage");
  await api.provision(node.uuid, "provide");
  const hcl = invoking(
    ["inspect", node.name],
    ["clean", node.uuid, setBios("Fan", "Loud")],
    ["power", node.name, 'target = "power on"'],
  );
  const { stdout, warnings } = await workspace(hcl, { cli, url: link.url }).apply();
  expect(warnings).toContain(`Node "${node.name}" will be inspected`);
  expect(warnings).toContain("will be cleaned: In this order:\n  bios.apply_configuration (reboots)");
  for (const line of ['sent \\"inspect\\"', 'sent \\"clean\\"', "power on"]) expect(stdout).toContain(`: ${line}`);
  expect(link.verbs()).toEqual(["manage", "inspect", "provide", "manage", "clean", "provide"]);
  expect(await api.node(node.uuid)).toMatchObject({ provision_state: "available", power_state: "power on" });
  expect((await api.get(`/nodes/${node.uuid}/bios`)).bios).toMatchObject([{ name: "Fan", value: "Loud" }]);
});

describe("on a deployed node", () => {
  let server, node, link;
  const run = (...actions) => workspace(invoking(...actions), { cli, url: link.url });
  beforeAll(async () => {
    server = await machine({ running: true });
    [node, link] = [
      await api.enroll(server, {
        boot_interface: "redfish-virtual-media",
        instance_info: { image_source: lab.image.url, image_checksum: lab.image.checksum },
      }),
      await proxy(),
    ];
    await api.provision(node.uuid, "manage");
    const { provision_state, last_error } = await api.provision(node.uuid, "adopt");
    if (provision_state !== "active") throw new Error(last_error);
  });
  beforeEach(() => link.clear());

  test.each([
    ["power", 'target = "power off"', "will be powered off", "Set allow_reboot = true"],
    ["power", 'target = "reboot"', "will reboot", "Set allow_reboot = true"],
    ["inspect", "", "will be inspected", "Ironic inspects only idle nodes"],
    [
      "clean",
      step("deploy", "erase_devices"),
      "deploy.erase_devices (may destroy the data on all disks)",
      "it cannot be cleaned",
    ],
  ])("%s is announced by the plan and refused without a write (%#)", async (type, body, effect, reason) => {
    const { errors, warnings } = await run([type, node.name, body]).spawn().result;
    expect(warnings).toContain(effect);
    expect(warnings).toContain("As it is now, the action is refused.");
    expect(errors).toContain(reason);
    expect(link.writes()).toEqual([]);
    expect(server.power).toBe("On");
  });

  test("servicing needs allow_reboot, and never takes a step that may erase", async () => {
    const errors = await run(["service", node.name, step("raid", "delete_configuration")]).planFails();
    expect(errors).toContain("Set allow_reboot = true");
    expect(errors).toContain("raid.delete_configuration may erase the running system");
  });

  test("allow_reboot lets it reboot", async () => {
    const boots = server.bootCount;
    await run(["power", node.name, 'target = "reboot"\nallow_reboot = true']).apply();
    expect([server.power, server.bootCount, server.eraseCount]).toEqual(["On", boots + 1, 0]);
    expect(link.sentVerbs()).toEqual([]);
  });
});

test("a node that is deployed while the action waits for it keeps its power", async () => {
  const node = await api.enroll();
  await api.provision(node.uuid, "manage");
  await api.provision(node.uuid, "adopt");
  await api.put(`/nodes/${node.uuid}/states/power`, { target: "power on" });
  await api.settled(node.uuid);
  // Reads by name are the plan's and the action's first; it then watches the node by UUID.
  const link = await proxy(async ({ path }, forward) => {
    if (path !== `/v1/nodes/${node.name}`) return undefined;
    const reply = await forward();
    return { ...reply, body: { ...reply.body, provision_state: "cleaning" } };
  });
  const work = workspace(invoking(["power", node.name, 'target = "power off"']), { cli, url: link.url });
  expect(await work.applyFails()).toContain("is deployed, and this would stop its system");
  expect(link.writes()).toEqual([]);
});

test("old volumes are not deleted for a RAID configuration that does not exist", async () => {
  const [node, link] = [await api.enroll(), await proxy()];
  const steps = step("raid", "delete_configuration") + step("raid", "create_configuration");
  const errors = await workspace(invoking(["clean", node.name, steps]), { cli, url: link.url }).applyFails();
  expect(errors).toContain("has no target RAID configuration");
  expect(link.writes()).toEqual([]);
});

test("an action does not finish a half-done RAID change, which would erase disks unannounced", async () => {
  const terraform = { version: 1, phase: "changing", work: { wasAvailable: true, raidTouched: true } };
  const [node, link] = [await api.enroll(undefined, { extra: { terraform } }), await proxy()];
  const work = workspace(invoking(["power", node.name, 'target = "power on"']), { cli, url: link.url });
  expect(await work.applyFails()).toContain("has a change that did not finish");
  expect(link.writes()).toEqual([]);
});

test("review counts what actions do", async () => {
  const hcl = invoking(
    ["clean", "idle", step("deploy", "erase_devices")],
    ["power", "live", 'target = "reboot"\nallow_reboot = true'],
    ["power", "other", 'target = "power on"'],
  );
  const { code, text } = await reviewOf((await workspace(hcl, { cli }).plan()).json, "--max-reboots=1");
  expect(text).toContain(
    'Node "idle", at worst all disks erased:\n  action.ironic_clean.a0: deploy.erase_devices (may destroy the data on all disks)',
  );
  expect(text).toContain(
    'Node "live", at worst rebooted or stopped:\n  action.ironic_power.a1: power off (stops the system)',
  );
  expect([code, text.trim().split("\n").at(-1)]).toEqual([1, "The plan reboots 2 machines, and --max-reboots is 1."]);
});
