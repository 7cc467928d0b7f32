import { api, lab, machine, mastersVariables, reviewOf, unique, workspace } from "./support";

test.concurrent.each(["tofu", "terraform"])("one %s apply configures and deploys three masters", async (cli) => {
  const stale = { id: "Old", level: "0", sizeGb: 50, drives: ["Disk.0"] };
  const hosts = {
    [unique("master")]: await machine(),
    [unique("master")]: await machine({ volumes: [stale] }),
    [unique("master")]: await machine({ raidApply: "on-reset" }),
  };
  const variables = { ...mastersVariables(lab, hosts), resource_class: unique("class") };
  const w = workspace("", { cli, example: "examples/masters", variables });

  const plan = await w.plan();
  const operations = (type) => plan.changes.find(({ address }) => address.startsWith(type)).after.operations;
  expect(operations("ironic_node")).toEqual([
    "enrol",
    "manage",
    "bios.apply_configuration (reboots)",
    "raid.delete_configuration (erases disks)",
    "raid.create_configuration (erases disks)",
    "inspect (may reboot)",
    "provide (may erase disks)",
  ]);
  expect(operations("ironic_deployment")).toEqual(["deploy (erases disks)"]);

  // A node, its allocation and its deployment are one machine, though no UUID is known yet.
  expect(JSON.parse((await reviewOf(plan.json, "--json")).text)).toMatchObject({ erases: 3, reboots: 3 });

  await w.apply("tfplan");
  for (const [name, host] of Object.entries(hosts)) {
    expect(host.volumes).toMatchObject([{ level: "1", sizeGb: 100 }]);
    expect(host.bios).toMatchObject({
      ProcVirtualization: "Enabled",
      SriovGlobalEnable: "Enabled",
      LogicalProc: "Disabled",
    });
    expect(host).toMatchObject({ power: "On", deployCount: 1, image: { url: lab.image.url, device: "/dev/sda" } });
    expect(JSON.stringify(host.configDrive)).toContain(name);
    expect(await api.node(name)).toMatchObject({ driver: "redfish", provision_state: "active" });
  }
  await w.expectEmptyPlan();

  await w.destroy();
  for (const [name, host] of Object.entries(hosts)) {
    expect(await api.exists(`/nodes/${name}`)).toBe(false);
    expect(await api.exists(`/allocations/${name}`)).toBe(false);
    expect((await api.get(`/ports?address=${host.mac}`)).ports).toEqual([]);
    expect(host.image).toBeUndefined();
  }
});
