import { api, apiVersion, lab, machine, proxy, unique, workspace } from "./support";

const cli = "recent terraform";
const step = (owner, name, args = {}) => `
  step {
    interface = "${owner}"
    step      = "${name}"
    args      = jsonencode(${JSON.stringify(args)})
  }`;
const setBios = (name, value) => step("bios", "apply_configuration", { settings: [{ name, value }] });

/** The actions, each as type, node and body, run in order by one apply. */
function invoking(...actions: [string, string, string?][]) {
  const blocks = actions.map(
    ([type, node, body = ""], i) => `action "ironic_${type}" "a${i}" {\nconfig {\nnode_uuid = "${node}"\n${body}\n}\n}`,
  );
  return `${blocks.join("\n")}
    resource "terraform_data" "${unique()}" {
      lifecycle {
        action_trigger {
          events  = [after_create]
          actions = [${actions.map(([type], i) => `action.ironic_${type}.a${i}`).join(", ")}]
        }
      }
    }`;
}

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
    ["clean", step("deploy", "erase_devices"), "deploy.erase_devices (may erase disks)", "it cannot be cleaned"],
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

  test("it is serviced from API 1.87, and before that the plan names the version", async () => {
    const work = run(["service", node.name, `allow_reboot = true${setBios("LogicalProc", "Disabled")}`]);
    if ((await apiVersion()) < 87) {
      expect(await work.planFails()).toContain("API 1.87 or later is needed for servicing");
      return;
    }
    expect((await work.apply()).warnings).toContain("will be serviced, which reboots it");
    expect(link.verbs()).toEqual(["service"]);
    expect([server.bios.LogicalProc, server.eraseCount]).toEqual(["Disabled", 0]);
    expect((await api.node(node.uuid)).provision_state).toBe("active");

    const idle = await api.enroll();
    const errors = await run(["service", idle.name, `allow_reboot = true${setBios("a", "b")}`]).applyFails();
    expect(errors).toContain("is not deployed, so it cannot be serviced");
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
