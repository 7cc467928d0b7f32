import { api, lab, machine, mastersVariables, reviewOf, unique, workspace } from "../acceptance/support";
import { systemsOn } from "../acceptance/support/health";
import { imageServer } from "../acceptance/support/systems";
import type { VirtualMachine } from "../lab";

/** One apply takes three machines, each in another condition, to running masters. */
async function deployedMasters(cli) {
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
    "raid.delete_configuration (erases all disks)",
    "raid.create_configuration (erases all disks)",
    "inspect (may reboot)",
    "provide (may wipe at least the partition tables of all disks)",
  ]);
  expect(operations("ironic_deployment")).toEqual(["deploy (overwrites the root disk)"]);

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
  return { w, hosts, variables };
}

async function expectDestroyed(w, hosts: Record<string, VirtualMachine>) {
  await w.destroy();
  for (const [name, host] of Object.entries(hosts)) {
    expect(await api.exists(`/nodes/${name}`)).toBe(false);
    expect(await api.exists(`/allocations/${name}`)).toBe(false);
    expect((await api.get(`/ports?address=${host.mac}`)).ports).toEqual([]);
    expect(host.image).toBeUndefined();
  }
}

test.concurrent("one terraform apply configures and deploys three masters", async () => {
  const { w, hosts } = await deployedMasters("terraform");
  await expectDestroyed(w, hosts);
});

test.concurrent("so does one tofu apply, and with probes a new image then goes to one master at a time", async () => {
  const { w, hosts, variables } = await deployedMasters("tofu");
  const machines = Object.values(hosts);
  const systems = await systemsOn(machines);
  const probed = Object.entries(variables.hosts).map(([name, host], index) => [
    name,
    { ...host, ready: { url: `${systems.url}/${index}` } },
  ]);
  const image = (await imageServer())("/v2.raw");

  await w.variables({ ...variables, hosts: Object.fromEntries(probed), image }).apply();
  expect(systems.take()).toMatchObject({ mostDown: 1, stopped: { length: 3 } });
  expect(machines.map((host) => [host.image.url, systems.serves(host)])).toEqual(Array(3).fill([image.url, true]));
  await expectDestroyed(w, hosts);
});
