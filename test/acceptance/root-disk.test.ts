import { api, imageBlock, lab, machine, machineBlocks, proxy, unique, workspace } from "./support";
import { edit, fakeNode } from "./support/fleet";

const drives = (...sizes) =>
  sizes.map((sizeGb, bay) => ({ id: `Disk.${bay}`, sizeGb, media: "SSD", protocol: "SATA" }));

const node = (name, host, body) => `
resource "ironic_node" "a" {
  name = "${name}"
  ${machineBlocks(host)}
  ${body}
}`;

const deployment = (name, body = "") => `
resource "ironic_deployment" "a" {
  node_uuid = ${name}
  ${imageBlock()}
  ${body}
}`;

const volume = (...lines) => `software_volume {\n${lines.join("\n")}\n}\n`;
const raid = (...volumes) => `raid {\n${volumes.join("")}}`;

test.concurrent("another workspace installs, rebuilds and reinstalls on the root volume", async () => {
  const [name, host] = [unique(), await machine({ drives: drives(12, 12, 5) })];
  const members = 'physical_disks = [{ size = ">= 10" }, { size = ">= 10" }]';
  const layout = raid(volume("level = 1", "size_gb = 7", members), volume("level = 0", members));
  const owner = workspace(node(name, host, layout));
  await owner.apply();

  const w = workspace("");
  for (const [index, on_change] of ["rebuild", "rebuild", "reinstall"].entries()) {
    await w.write(deployment(`"${name}"`, `on_change = "${on_change}"\nuser_data = "${index}"`)).apply();
    expect(host).toMatchObject({ image: { device: "/dev/md0" }, deployCount: index + 1 });
    expect((await api.node(name)).properties).not.toHaveProperty("skip_block_devices");
  }
  await w.expectEmptyPlan();
  await owner.expectEmptyPlan();
  await w.destroy();
  expect(host.image).toBeUndefined();
});

test.concurrent(
  "hints for a member are refused at plan, and arrays that such hints broke are built again",
  async () => {
    const [name, host, p] = [unique(), await machine({ drives: drives(12, 12) }), await proxy()];
    const layout = raid(volume("level = 1", "size_gb = 7"), volume("level = 0", "size_gb = 3"));
    const plain = node(name, host, `automated_clean = false\n${layout}`);
    const hinted = node(name, host, `automated_clean = false\nroot_device = { size = ">= 5" }\n${layout}`);
    const w = workspace(hinted, { url: p.url });
    const planErrors = async () => (await w.run(["plan", "-json"])).errors;
    const refusal = new RegExp(`"${name}".* could be installed on a member.*Remove the hints`, "s");
    expect(await planErrors()).toMatch(refusal);
    expect(p.writes()).toEqual([]);

    await w.write(plain).apply();
    w.write(plain + deployment("ironic_node.a.id", 'instance_info = { root_device = { serial = "Disk.1" } }'));
    expect(await planErrors()).toMatch(refusal);

    // Another tool does what was refused.
    const instance_info = { image_source: lab.image.url, image_checksum: lab.image.checksum };
    await edit(name, { instance_info, "properties/root_device": { size: ">= 5" } });
    expect((await api.provision(name, "active")).provision_state).toBe("deploy failed");
    expect(host.arrays).toMatchObject([{ broken: true }, { broken: true }]);
    await w.write(hinted.replace(">= 5", "<= 7")).apply();
    await w.write(plain).apply();
    await api.provision(name, "deleted");

    w.write(plain + deployment("ironic_node.a.id"));
    expect(await w.applyFails()).toMatch(/may have a broken software RAID.*replace the node/s);
    expect(host.deployCount).toBe(0);

    expect((await w.run(["apply", "-auto-approve", "-json", "-replace=ironic_node.a"])).errors).toBe("");
    expect(host).toMatchObject({ image: { device: "/dev/md0" }, arrays: [{ level: "1" }, { level: "0" }] });
    await w.expectEmptyPlan();
  },
);

test.concurrent(
  "a link as a name is a plan error, and an exact name a warning, wherever the hint is written",
  async () => {
    const hcl = (hints) =>
      fakeNode("n-a", `root_device = ${hints}`) +
      fakeNode("n-b", `properties = { root_device = ${hints} }`, "b") +
      fakeNode("n-c", raid(volume("level = 1", `physical_disks = [${hints}, { size = 9 }]`)), "c") +
      `resource "ironic_node_v1" "d" {\nname = "n-d"\ndriver = "fake-hardware"\nroot_device = ${hints}\n}` +
      deployment('"n-a"', `instance_info = { root_device = ${hints} }`);
    const w = workspace("");
    const about = async (hints) => {
      const { diagnostics } = await w.write(hcl(hints)).run(["validate", "-json"]);
      return diagnostics.map(({ severity, detail }) => `${severity}: ${detail}`);
    };
    const link = '"/dev/disk/by-path/pci-0000:18:00.0-scsi-0:0:1:0"';
    const everywhere = (pattern) => Array(5).fill(expect.stringMatching(pattern));

    expect(await about(`{ name = ${link} }`)).toEqual(everywhere(/^error: .*Give it as by_path/));
    expect(await about(`{ by_path = ${link} }`)).toEqual([]);
    expect(await about('{ name = "/dev/sda" }')).toEqual(everywhere(/^warning: .*anew at each boot/));
  },
);
