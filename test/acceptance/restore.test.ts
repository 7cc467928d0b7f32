import { clis, api, imageBlock, lab, machine, newestLab, unique, workspace } from "./support";
import { nodeFor } from "./support/bmc";
import { mirror } from "./support/fleet";
import { system } from "./support/systems";
import { emptyFolder, spawnUp } from "./support/up";

// Ironic's database is a cache: a lost record is never a reason to erase.

const NO_RECORD = /Ironic has no record of node.*restore = true.*removed/s;

async function lose(name: string, { api }) {
  await api.put(`/nodes/${name}/maintenance`, { reason: "lost" });
  await api.settled(name);
  expect((await api.request("DELETE", `/nodes/${name}`)).status).toBe(204);
}

const hostOf = (host, image, node = "", body = "") => `
  ${nodeFor(host, `overwrite = true\nresource_class = "${host.id}"\n${node}`)}
  resource "ironic_allocation" "a" {
    name           = ironic_node.a.name
    resource_class = ironic_node.a.resource_class
  }
  resource "ironic_deployment" "a" {
    node_uuid = ironic_allocation.a.node_uuid
    ${imageBlock(image)}
    rollout { group = "${host.id}" }
    lifecycle { prevent_destroy = true }
    ${body}
  }`;

test.concurrent.each([
  ["the shared Ironic", async () => ({ ...lab, api }), ""],
  ["the newest Ironic", () => newestLab(), ""],
  ["fast track", async () => ({ ...lab, api }), "fast_track = true\n"],
])("with %s, a lost host is refused, and with restore it is put back without a boot", async (_what, find, more) => {
  const home = await find();
  const host = await machine({ id: unique("lost") }, home);
  const hcl = (body) => hostOf(host, home.image, more + mirror(), body);
  const w = workspace(hcl('user_data = "old"\nprotected = true'), { url: home.url });
  await w.apply();
  const before = await home.api.node(host.id);
  const history = [...host.history];

  // The state has seen the node available the first time, and active the second.
  for (let round = 0; round < 2; round++) {
    await home.api.patch(`/nodes/${host.id}`, [{ op: "add", path: "/protected", value: false }]);
    await lose(host.id, home);
    expect(await w.provider(`url = "${home.url}"`).planFails()).toMatch(NO_RECORD);
    const plan = await w.provider(`url = "${home.url}"\nrestore = true`).plan();
    expect(Object.values(plan.actions)).toEqual(["update", "update", "update"]);
    await w.apply("tfplan");
    const after = await home.api.node(host.id);
    expect(after).toMatchObject({
      ...{ uuid: before.uuid, provision_state: "active", allocation_uuid: before.allocation_uuid, protected: true },
      instance_info: {
        root_device: before.instance_info.root_device,
        terraform: { id: before.instance_info.terraform.id },
      },
      extra: { terraform_member: before.extra.terraform_member },
    });
    expect([host.history, (await home.api.ports(host.id)).length]).toEqual([history, 1]);
    expect(await w.plan()).toMatchObject({ changes: [], warnings: expect.not.stringMatching(/RAID|differs/) });
    await w.apply("-refresh-only");
  }

  const { device } = host.image;
  await w.write(hcl('user_data = "old"')).apply();
  await w.write(hcl('user_data = "new"\non_change = "rebuild"')).apply();
  expect([host.configDrive.userData, host.image.device]).toEqual(["new", device]);
});

test.concurrent(
  "an idle node returns uncleaned with its RAID, only on its own machine, and with no other work",
  async () => {
    const [host, other] = [await machine(), await machine()];
    const w = workspace(nodeFor(host, `automated_clean = true\n${mirror()}`), { env: { IRONIC_RESTORE: "true" } });
    await w.apply();
    const [hcl, history] = [w.read("main.tf"), [...host.history]];
    await lose(host.id, { api });
    expect(await w.write(nodeFor(host, mirror(50))).planFails()).toContain("cannot be restored and changed at once");
    expect(await w.write(hcl.replace(host.address, other.address)).applyFails()).toContain(
      "has the BMC of another machine",
    );
    await w.write(hcl).apply();
    expect([await api.node(host.id), host.history]).toMatchObject([
      { provision_state: "available", automated_clean: true },
      history,
    ]);
    await w.expectEmptyPlan();
  },
);

test.concurrent("an overwrite that was left in the configuration gives nobody a restored machine", async () => {
  const host = await machine({ id: unique("lost") });
  const hcl = hostOf(host, lab.image, "fast_track = true");
  const w = workspace(hcl, { env: { IRONIC_RESTORE: "true" } });
  await w.apply();
  const history = [...host.history];
  await lose(host.id, { api });
  await w.apply("-target=ironic_node.a");
  await w.write(hcl.replace("fast_track", 'description = "edited"\nfast_track')).apply("-target=ironic_node.a");
  expect(await workspace(system(host.id, "theirs")).applyFails()).toContain("may run a system");
  await w.apply();
  expect([host.history, (await api.node(host.id)).provision_state]).toEqual([history, "active"]);
});

test.concurrent("a restore that stops half-way is finished, and a destroy only says that the system runs", async () => {
  const host = await machine({ id: unique("lost") });
  const w = workspace(hostOf(host, lab.image).replace(/lifecycle.*/, ""), { env: { IRONIC_RESTORE: "true" } });
  await w.apply();
  const [history, saved] = [[...host.history], w.read("terraform.tfstate")];
  await lose(host.id, { api });
  await w.apply("-target=ironic_node.a");
  await w.write(saved, "terraform.tfstate").apply();
  expect((await api.node(host.id)).provision_state).toBe("active");
  await w.expectEmptyPlan();

  await lose(host.id, { api });
  expect((await w.destroy()).warnings).toContain("still runs");
  expect([host.history, w.addresses()]).toEqual([history, []]);
});

test.concurrent("each run may have an up of its own, on a new folder", async () => {
  const hosts = [await machine({ id: unique("lost") }), await machine()];
  const w = workspace(hostOf(hosts[0], lab.image) + nodeFor(hosts[1], "", { label: "idle" }));
  await w.apply();
  const histories = hosts.map(({ history }) => [...history]);
  const ids = w.addresses().map((address) => w.state(address).id);
  w.provider("");
  for (let run = 0; run < 2; run++) {
    const script = 'set -e; cd "$1"; "$0" apply -auto-approve; "$0" plan -detailed-exitcode';
    const { HOME, ...env } = w.env;
    const result = await spawnUp(emptyFolder(), ["--", "sh", "-c", script, clis.tofu, w.dir], env).result;
    expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining("0 added, 4 changed, 0 destroyed") });
  }
  expect([hosts.map(({ history }) => history), w.addresses().map((address) => w.state(address).id)]).toEqual([
    histories,
    ids,
  ]);
});
