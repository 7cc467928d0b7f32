import { workspace } from "../acceptance/support";

const outputs = (calls) =>
  Object.entries(calls)
    .map(([name, call]) => `output "${name}" {\nvalue = provider::ironic::${call}\n}`)
    .join("\n");
const raidStep = (step) => ({ interface: "raid", step, args: {} });

test.each(["tofu", "recent terraform"] as const)("%s gets the same answers for every spelling", async (cli) => {
  const metal3 = '{ hardwareRAIDVolumes = [{ name = "os", level = "1", sizeGibibytes = 100, rotational = false }] }';
  const calls = {
    hcl: `clean_steps({
      raid = { hardware_volume = [{ name = "os", level = "RAID1", size_gb = 100, disk_type = "ssd", root = null }] }
      bios = { settings = { BootMode = "Uefi" } }
      raid_interface = "redfish"
    })`,
    metal3: `clean_steps({ raid = ${metal3}, bios = [{ name = "BootMode", value = "Uefi" }], raid_interface = "redfish" })`,
    text: `clean_steps({
      raid = jsonencode(${metal3})
      bios = jsonencode([{ name = "BootMode", value = "Uefi" }])
      raid_interface = "redfish"
    })`,
    nothing: 'clean_steps({ raid = null, bios = "null", root_device = "" })',
    software:
      'clean_steps({ raid = [{ software_volume = { level = 1 } }], root_device = { deviceName = "/dev/md0" } })',
    hints: 'root_device({ minSizeGigabytes = 100, rotational = false, deviceName = "/dev/sda", model = null })',
    no_hints: "root_device(null)",
    bmc: 'bmc("redfish-virtualmedia+http://127.0.0.1:8000/redfish/v1/Systems/1")',
  };
  const work = workspace(outputs(calls), { cli });
  await work.apply();

  const disk = { volume_name: "os", raid_level: "1", size_gb: 100, disk_type: "ssd", is_root_volume: true };
  const settings = [{ name: "BootMode", value: "Uefi" }];
  for (const spelling of ["hcl", "metal3", "text"]) {
    expect(work.output(spelling)).toEqual({
      steps: [
        { interface: "bios", step: "apply_configuration", args: { settings } },
        raidStep("delete_configuration"),
        raidStep("create_configuration"),
      ],
      target_raid_config: { logical_disks: [disk] },
      raid_interface: "redfish",
    });
  }
  expect(work.output("nothing")).toEqual({ steps: [], target_raid_config: {}, raid_interface: null });
  expect(work.output("software").raid_interface).toBe("agent");
  expect(work.output("software").target_raid_config.logical_disks).toEqual([
    { controller: "software", raid_level: "1", size_gb: "MAX" },
  ]);
  expect(work.output("hints")).toEqual({ size: ">= 100", rotational: "false", name: "s== /dev/sda" });
  expect(work.output("no_hints")).toEqual({});
  expect(work.output("bmc")).toMatchObject({
    driver: "redfish",
    driver_info: { redfish_address: "http://127.0.0.1:8000", redfish_system_id: "/redfish/v1/Systems/1" },
    boot_interface: "redfish-virtual-media",
    network_interface: null,
  });
});

test("a bad argument is refused with its place and what is allowed", async () => {
  const calls = {
    key: "clean_steps({ riad = {} })",
    volume: "clean_steps({ raid = { hardware_volume = [{ level = 1, size = 5 }] } })",
    count: "clean_steps({ raid = { hardware_volume = [{ level = 1, number_of_physical_disks = 1 }] } })",
    both: "clean_steps({ raid = { clear = true, software_volume = [{ level = 1 }] } })",
    vendor: "clean_steps({ bios = { sriovEnabled = true } })",
    flat: 'clean_steps({ bios = { BootMode = "Uefi" } })',
    hint: "root_device({ size = 100 })",
    bmc: 'bmc("telnet://127.0.0.1")',
  };
  const errors = await workspace(outputs(calls)).planFails();
  expect(errors).toContain('Unknown key "riad". The keys are raid, bios');
  expect(errors).toContain('raid.hardware_volume[0]: Unknown key "size"');
  expect(errors).toContain("raid.hardware_volume[0].number_of_physical_disks: ");
  expect(errors).toContain("raid: Use only one of clear");
  expect(errors).toContain("bios_attributes");
  expect(errors).toContain('bios: Unknown key "BootMode". The keys are settings');
  expect(errors).toContain('Unknown key "size". The keys are deviceName');
  expect(errors).toMatch(/Invalid value for "address" parameter: .*telnet/);
});
