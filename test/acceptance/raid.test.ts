import {
  api,
  imageBlock,
  inventoryOf,
  lab,
  machine,
  machineBlocks,
  proxy,
  storeInventory,
  unique,
  workspace,
} from "./support";
import { deployedOn, fakeNode, mirror } from "./support/fleet";

const node = (name, host, body, cleaning = "automated_clean = false") => `
resource "ironic_node" "a" {
  name           = "${name}"
  resource_class = "${name}"
  ${cleaning}
  ${machineBlocks(host)}
  ${body}
}`;
const wishes = (p) => p.writes().filter(({ path }) => path.endsWith("/states/raid"));

test.concurrent.each(["tofu", "terraform"])("one %s apply builds software RAID and deploys on it", async (cli) => {
  const [name, host, p] = [unique(), await machine(), await proxy()];
  const raid = `raid {
    software_volume {
      level   = 1
      size_gb = 100
    }
    software_volume { level = "RAID0" }
  }
  bios { virtualization = true }`;
  const w = workspace(node(name, host, raid) + deployedOn(name, imageBlock()), { cli, url: p.url });
  await w.apply();

  expect(host.arrays).toMatchObject([{ level: "1", sizeGb: expect.closeTo(99.4, 1) }, { level: "0" }]);
  expect(host).toMatchObject({ bios: { ProcVirtualization: "Enabled" }, image: { device: "/dev/md0" } });
  expect(wishes(p).map(({ body }) => body.logical_disks)).toEqual([
    [
      { raid_level: "1", size_gb: 100, controller: "software", is_root_volume: true },
      { raid_level: "0", size_gb: "MAX", controller: "software" },
    ],
  ]);
  const record = await api.node(name);
  expect(record.raid_interface).toBe("agent");
  expect(record.properties).not.toHaveProperty("root_device");
  await w.expectEmptyPlan();

  await w.destroy();
  expect([await api.exists(`/nodes/${name}`), await api.exists(`/allocations/${name}`)]).toEqual([false, false]);
  expect((await api.get(`/ports?address=${host.mac}`)).ports).toEqual([]);
});

test.concurrent("an idle node's RAID is left alone, built, respelt, moved to software and cleared", async () => {
  const old = { id: "Old", level: "0", sizeGb: 50, drives: ["Disk.0"] };
  const [name, host, p] = [unique(), await machine({ volumes: [old] }), await proxy()];
  const w = workspace("", { url: p.url });
  const apply = async (raid) => {
    p.clear();
    await w.write(node(name, host, `target_state = "manageable"\n${raid}`)).apply();
    return w.state("ironic_node.a");
  };
  const stripe = (level) => `raid {
    hardware_volume {
      level          = ${level}
      controller     = "RAID.1"
      physical_disks = ["Disk.2", "Disk.3", "Disk.4", "Disk.5"]
    }
  }`;

  expect(await apply("")).toMatchObject({ raid_revision: 0, operations: ["enrol", "manage"] });
  expect([p.verbs(), wishes(p), host.volumes]).toEqual([["manage"], [], [old]]);

  expect((await apply(stripe(10))).raid_revision).toBe(1);
  expect(wishes(p)[0].body.logical_disks).toMatchObject([{ raid_level: "1+0", size_gb: "MAX" }]);
  expect(host.volumes).toMatchObject([{ level: "1+0", sizeGb: 4000 }]);

  expect(await apply(stripe('"RAID1+0"'))).toMatchObject({ raid_revision: 1, operations: ["update"] });
  expect(p.writes()).toEqual([]);

  const moved = await apply('raid {\n software_volume { level = "1" }\n}');
  expect(moved.operations.map((operation) => operation.split(" ")[0])).toEqual(p.cleanSteps());
  expect([p.verbs(), host.volumes, host.arrays.length]).toEqual([["clean", "clean"], [], 1]);

  const cleared = await apply("raid { clear = true }");
  expect(cleared.operations.map((operation) => operation.split(" ")[0])).toEqual(p.cleanSteps());
  expect(p.cleanSteps()).not.toContain("raid.create_configuration");
  expect([host.volumes, host.arrays]).toEqual([[], []]);
  await w.expectEmptyPlan();
});

test.concurrent("a layout that cannot work is a plan error at its argument", async () => {
  const bmc = 'bmc { address = "idrac://127.0.0.1:1" }';
  const volume = (kind, body) => `${kind}_volume {\n${body.replaceAll(";", "\n")}\n}\n`;
  const raid = (...volumes) => `raid {\n${volumes.join("")}}`;
  const sized = 'level = "1"; size_gb = 9';
  const cases = {
    hardware_without_raid: [
      `raid_interface = "no-raid"\n${raid(volume("hardware", sized))}`,
      /raid_interface/,
      /no-raid/,
    ],
    software_without_raid: [
      `raid_interface = "no-raid"\n${raid(volume("software", sized))}`,
      /raid_interface/,
      /agent/,
    ],
    two_roots: [raid(volume("hardware", `${sized}; root = true`).repeat(2)), /root = true/, /root/],
    root_and_hints: [
      `root_device = { size = 9 }\n${raid(volume("software", `${sized}; root = true`))}`,
      /root = true/,
      /hint/,
    ],
    two_unsized: [raid(volume("software", 'level = "1"').repeat(2)), /software_volume/, /size/],
    wsman_unsized: [`${bmc}\n${raid(volume("hardware", 'level = "1"'))}`, /hardware_volume/, /size|disks/],
    bad_level: [raid(volume("hardware", 'level = "7"')), /level = "7"/, /1\+0/],
    two_kinds: [raid(volume("hardware", sized), volume("software", sized)), /level = "1"/, /one of/],
    adopted: [`adopt = true\n${raid(volume("hardware", sized))}`, /adopt = true/, /erase/],
  };
  const p = await proxy();
  const hcl = Object.entries(cases).map(([label, [body]]) => fakeNode(label, body, label));
  const { diagnostics } = await workspace(hcl.join(""), { url: p.url }).run(["plan", "-json"]);

  for (const [label, [, place, reason]] of Object.entries(cases)) {
    expect(diagnostics.filter(({ snippet }) => snippet?.context.endsWith(`"${label}"`))).toMatchObject([
      { severity: "error", detail: expect.stringMatching(reason), snippet: { code: expect.stringMatching(place) } },
    ]);
  }
  expect(p.requests).toEqual([]);
});

test.concurrent(
  "a deployed node refuses new RAID before any write, and takes it with its deployment replaced",
  async () => {
    const [name, host, p] = [unique(), await machine(), await proxy()];
    const trigger = "lifecycle { replace_triggered_by = [ironic_node.a.raid_revision] }";
    const hcl = (size, more = "", description = "one") =>
      node(name, host, `description = "${description}"\n${mirror(size)}`) + deployedOn(name, imageBlock() + more);
    const w = workspace(hcl(100), { url: p.url });
    await w.apply();
    const allocation = w.state("ironic_allocation.a").id;

    p.clear();
    const refused = await w.write(hcl(200, "", "two")).run(["apply", "-auto-approve", "-json"]);
    expect(refused.warnings).toMatch(
      /changing its RAID would erase it\nThe apply will refuse this.*replace_triggered_by/s,
    );
    expect(refused.errors).toMatch(/is deployed, and changing its RAID would erase it/);
    expect(p.writes()).toEqual([]);

    expect((await w.write(hcl(100, trigger, "two")).plan()).actions).toEqual({ "ironic_node.a": "update" });

    await w.write(hcl(200, trigger)).apply();
    expect(p.verbs()).toEqual(["deleted", "manage", "clean", "provide", "active"]);
    expect(host).toMatchObject({ volumes: [{ sizeGb: 200 }], deployCount: 2 });
    expect((await api.node(name)).allocation_uuid).toBe(allocation);
    await w.expectEmptyPlan();
  },
);

test.concurrent("the inventory stops software RAID and root hints that its disks cannot meet", async () => {
  const [name, host, p] = [unique(), await machine(), await proxy()];
  const hinted = fakeNode(name, 'inspect = true\nroot_device = { hctl = "0:2:0:0" }');
  const w = workspace(hinted, { url: p.url });
  await w.apply();
  const disks = [{ ...host.disks[0], hctl: "3:2:0:0" }];
  await storeInventory(lab, w.state("ironic_node.a").id, { ...inventoryOf(host), disks });
  p.clear();

  w.write(`${hinted}resource "ironic_deployment" "a" { node_uuid = ironic_node.a.id }`);
  expect(await w.applyFails()).toMatch(/No disk matches.*0:2:0:0.*\/dev\/sda.*3:2:0:0/s);
  expect(w.addresses()).toEqual(["ironic_node.a"]);

  w.write(fakeNode(name, 'inspect = true\nraid {\n software_volume { level = "1" }\n}'));
  expect(await w.applyFails()).toMatch(/cannot take these raid values.*\/dev\/sda/s);
  expect(p.writes()).toEqual([]);
});

test.concurrent("a failed RAID step names itself with the node's history, and the next apply resumes", async () => {
  const [name, host, p] = [unique(), await machine({ faults: { failVolumes: true } }), await proxy()];
  const w = workspace(node(name, host, mirror()), { url: p.url });
  const errors = await w.applyFails();
  expect(errors).toMatch(
    new RegExp(`Node "${name}" failed cleaning.*State: clean failed.*Step: raid.create_configuration`, "s"),
  );
  expect(errors).toMatch(/Last error: .*Recent history:/s);
  expect(w.state("ironic_node.a")).toMatchObject({ raid: [], provision_state: "clean failed" });

  host.faults.failVolumes = false;
  const { id } = w.state("ironic_node.a");
  await w.apply();
  expect(await api.node(name)).toMatchObject({ uuid: id, provision_state: "available", maintenance: false });
  expect(host.volumes).toMatchObject([{ level: "1", sizeGb: 100 }]);
  await w.expectEmptyPlan();
});
