import { api, lab, machine, until } from "./support";

const raidSteps = ["delete_configuration", "create_configuration"].map((step) => ({ interface: "raid", step }));
const erase = { interface: "deploy", step: "erase_devices_metadata" };
const biosStep = (name, value) => ({
  interface: "bios",
  step: "apply_configuration",
  args: { settings: [{ name, value }] },
});
const imageInfo = { image_source: lab.image.url, image_checksum: lab.image.checksum };

async function managed(options = {}, fields = {}) {
  const host = await machine(options);
  const { uuid } = await api.enroll(host, fields);
  await reach(uuid, "manage", "manageable");
  return { host, uuid };
}

async function reach(uuid, verb, state, fields = {}) {
  const node = await api.provision(uuid, verb, fields);
  expect(node).toMatchObject({ provision_state: state, last_error: null });
  return node;
}

test.concurrent.each(["immediate", "on-reset"])(
  "a machine with %s RAID changes takes BIOS settings and volumes, and is inspected",
  async (raidApply) => {
    const old = { id: "old", level: "0", sizeGb: 480, drives: ["Disk.0"] };
    const { host, uuid } = await managed({ raidApply, volumes: [old] });
    await api.put(`/nodes/${uuid}/states/raid`, {
      logical_disks: [{ raid_level: "1", size_gb: 100, disk_type: "ssd" }],
    });
    await reach(uuid, "clean", "manageable", {
      clean_steps: [biosStep("ProcVirtualization", "Enabled"), ...raidSteps],
    });

    expect(host.volumes).toMatchObject([{ level: "1", sizeGb: 100, drives: ["Disk.0", "Disk.1"] }]);
    expect((await api.get(`/nodes/${uuid}/bios?detail=true`)).bios).toContainEqual(
      expect.objectContaining({
        name: "ProcVirtualization",
        value: "Enabled",
        allowable_values: ["Disabled", "Enabled"],
      }),
    );
    const { properties } = await reach(uuid, "inspect", "manageable");
    // Older releases store these as text.
    expect([properties.memory_mb, properties.local_gb].map(Number)).toEqual([65536, 99]);
  },
);

test.concurrent("a machine gets software RAID, an image and a config drive, and is erased on undeploy", async () => {
  const { host, uuid } = await managed({}, { raid_interface: "agent" });
  const physical_disks = [{ size: "< 500" }, { size: "< 500" }];
  await api.put(`/nodes/${uuid}/states/raid`, {
    logical_disks: [{ raid_level: "1", size_gb: "MAX", controller: "software", physical_disks }],
  });
  await reach(uuid, "clean", "manageable", { clean_steps: [raidSteps[0], erase, raidSteps[1]] });
  expect(host.arrays).toMatchObject([{ level: "1", drives: ["/dev/sda", "/dev/sdb"] }]);

  await reach(uuid, "provide", "available");
  await api.patch(`/nodes/${uuid}`, [{ op: "add", path: "/instance_info", value: imageInfo }]);
  await reach(uuid, "active", "active", { configdrive: { user_data: "#cloud-config\n" } });
  expect(host).toMatchObject({ power: "On", bootedFrom: "Hdd", image: { ...lab.image, device: "/dev/md0" } });
  expect(host.configDrive.userData).toBe("#cloud-config\n");

  await reach(uuid, "deleted", "available");
  expect(host).toMatchObject({ image: undefined, eraseCount: 3 });
});

test.concurrent("a custom agent on virtual media installs to the disk that the hints name", async () => {
  const { host, uuid } = await managed(
    {},
    {
      boot_interface: "redfish-virtual-media",
      deploy_interface: "custom-agent",
      automated_clean: false,
      properties: { root_device: { size: ">= 1000" } },
    },
  );
  await reach(uuid, "provide", "available");
  const deploy_steps = [{ interface: "deploy", step: "install_coreos", priority: 80, args: {} }];
  await reach(uuid, "active", "active", { deploy_steps, configdrive: { user_data: "ignition" } });
  expect(host.image).toMatchObject({ step: "install_coreos", device: "/dev/sdc" });
  expect(host.configDrive.userData).toBe("ignition");
});

test.concurrent("a held step waits, and a wrong checksum fails the deployment", async () => {
  const { host, uuid } = await managed({}, { automated_clean: false });
  await reach(uuid, "provide", "available");
  await api.patch(`/nodes/${uuid}`, [
    { op: "add", path: "/instance_info", value: { ...imageInfo, image_checksum: "0".repeat(64) } },
  ]);
  const release = host.hold("write_image");
  const deployed = api.provision(uuid, "active");
  await until(() => host.history.includes("deploy.write_image"));
  await api.waitForState(uuid, "wait call-back");
  release();
  expect(await deployed).toMatchObject({
    provision_state: "deploy failed",
    last_error: expect.stringContaining("checksum"),
  });
});
