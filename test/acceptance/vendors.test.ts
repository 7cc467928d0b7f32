import { defaultBios, enumeration } from "../../lab/machine/bios";
import { machine, machineBlocks, newestLab, privateLab, proxy, unique, workspace } from "./support";
import { mirror } from "./support/fleet";

const node = (host, body) => `
resource "ironic_node" "a" {
  name = "${host.id}"
  ${machineBlocks(host)}
  ${body}
}`;
const managed = (host, body) => node(host, `target_state = "manageable"\n${body}`);

const dependent = [...defaultBios, { ...enumeration("Idle", "Off", "On"), unlockedBy: ["SysProfile", "Custom"] }];
const unlocking = 'bios { settings = { Idle = "On", SysProfile = "Custom" } }';

describe("an Ironic that leaves BIOS values to the BMC", () => {
  let lab;
  beforeAll(async () => void (lab = await privateLab({ python: "" })));

  test.concurrent("sets a value that the registry lists by number", async () => {
    const host = await machine({ faults: { numberedRegistry: true } }, lab);
    const w = workspace(managed(host, 'bios {\nsmt = false\nsettings = { BootMode = "Uefi" }\n}'), { url: lab.url });
    await w.apply();
    expect(host.bios.LogicalProc).toBe("Disabled");
    await w.expectEmptyPlan();
  });

  test.concurrent("sets a setting after the one that unlocks it", async () => {
    const host = await machine({ biosRegistry: dependent }, lab);
    const w = workspace(managed(host, unlocking), { url: lab.url });
    await w.apply();
    expect(host.bios).toMatchObject({ Idle: "On", SysProfile: "Custom" });
    await w.expectEmptyPlan();
  });
});

describe("the newest Ironic", () => {
  let lab;
  beforeAll(async () => void (lab = await newestLab()));

  test.concurrent("refuses a setting that it has cached as locked, and the error's way out works", async () => {
    const host = await machine({ biosRegistry: dependent }, lab);
    const w = workspace(managed(host, ""), { url: lab.url });
    await w.apply();
    w.write(managed(host, unlocking));
    expect(await w.applyFails()).toMatch(/Idle is listed as read-only.*leave it out here/);
    await w.write(managed(host, 'bios { settings = { SysProfile = "Custom" } }')).apply();
    expect(host.bios.SysProfile).toBe("Custom");
    await w.expectEmptyPlan();
  });

  test.concurrent("refuses firmware on the no-firmware interface before it boots anything", async () => {
    const host = await machine({}, lab);
    const body = `firmware_interface = "no-firmware"\nfirmware {\ncomponent = "bios"\nurl = "${lab.image.url}"\n}`;
    const errors = await workspace(managed(host, body), { url: lab.url }).applyFails();
    expect([errors, host.bootCount]).toEqual([expect.stringContaining('Set "firmware_interface" to one'), 0]);
  });

  test.concurrent.each([
    ["nests too deep", `${"{ a = ".repeat(28)}1${" }".repeat(28)}`, "25 levels by default"],
    ["is too large", '{ a = format("%0999999s", ""), b = format("%0999999s", "") }', "1 MiB by default"],
  ])("names its limit for a value that %s", async (_, extra, advice) => {
    const hcl = `resource "ironic_node" "a" {\nname = "${unique()}"\ndriver = "fake-hardware"\nextra = ${extra}\n}`;
    expect(await workspace(hcl, { url: lab.url }).applyFails()).toContain(advice);
  });

  test.concurrent.each([
    ["ilo5://127.0.0.1", "use the address redfish://127.0.0.1."],
    ["irmc://[::1]", "use the address redfish://[::1]."],
    ["ibmc://127.0.0.1:1", "use the address redfish://127.0.0.1:1."],
    ["idrac://127.0.0.2", "use the address redfish://127.0.0.2."],
    ["ipmi://127.0.0.3", "add ipmi to enabled_hardware_types"],
  ])("names its drivers, and the way out for %s", async (address, advice) => {
    const hcl = `resource "ironic_node" "a" {\nname = "${unique()}"\nbmc { address = "${address}" }\n}`;
    const errors = await workspace(hcl, { url: lab.url }).applyFails();
    expect(errors).toContain("This Ironic has these drivers: fake-hardware, redfish.");
    expect(errors).toContain(advice);
  });
});

test.concurrent("a value whose type was guessed wrong fails with the way to state it", async () => {
  const host = await machine({ biosRegistry: [enumeration("Zones", "1", "4")], faults: { noRegistry: true } });
  const w = workspace(managed(host, ""));
  await w.apply();
  const stated = /add (types = \{.*\})\./.exec(
    await w.write(managed(host, 'bios { settings = { Zones = "4" } }')).applyFails(),
  );
  await w.write(managed(host, `bios {\nsettings = { Zones = "4" }\n${stated[1]}\n}`)).apply();
  expect(host.bios.Zones).toBe("4");
  await w.expectEmptyPlan();
});

test.concurrent("a server without a switch for virtualization gets a warning, and no boot", async () => {
  const host = await machine({ biosRegistry: [enumeration("ProcAmdIoVt", "Enabled", "Disabled")] });
  const w = workspace(managed(host, "bios { virtualization = true }"));
  expect([(await w.apply()).warnings, host.bootCount]).toEqual([expect.stringContaining("no switch for virt"), 0]);
  await w.expectEmptyPlan();
});

test.concurrent("volumes that the BMC reports without a level are built once, with a warning", async () => {
  const host = await machine({ faults: { untypedVolumes: true } });
  const w = workspace(managed(host, mirror()));
  expect((await w.apply()).warnings).toContain("Ironic reports no volume with a level");
  expect(host.volumes).toMatchObject([{ level: "1" }]);
  await w.expectEmptyPlan();
});

test.concurrent("iRMC's nested report confirms a layout", async () => {
  const nested = ({ raid_level }) => ({ irmc_raid_info: { logical_drive_number: 0, raid_level } });
  const front = await proxy(async (_request, forward) => {
    const reply = await forward();
    for (const { raid_config } of reply.body.nodes ?? [reply.body]) {
      if (raid_config?.logical_disks)
        raid_config.logical_disks = [{ controller: "0" }, ...raid_config.logical_disks.map(nested)];
    }
    return reply;
  });
  const w = workspace(managed(await machine(), mirror()), { url: front.url });
  expect((await w.apply()).warnings).not.toContain("could not be checked");
  await w.expectEmptyPlan();
});

test.concurrent("BIOS settings that automated cleaning resets fail the apply", async () => {
  const lab = await privateLab({ settings: { conductor: { clean_step_priority_override: "bios.factory_reset:5" } } });
  const host = await machine({}, lab);
  const errors = await workspace(node(host, "bios { smt = false }"), { url: lab.url }).applyFails();
  expect(errors).toMatch(/LogicalProc: wanted "Disabled", actual "Enabled"\nThey held until automated cleaning/);
});
