import { rmSync } from "node:fs";
import { join } from "node:path";
import { api, machine, proxy, unique, workspace } from "../acceptance/support";

test("terraform query finds nodes, and what it generates imports them without a transition", async () => {
  const [pool, server, link] = [unique("pool"), await machine(), await proxy()];
  const idle = await api.enroll(server, { name: `${pool}-a`, resource_class: pool });
  const deployed = await api.enroll(undefined, { name: `${pool}-b`, resource_class: pool });
  await api.enroll();
  await api.provision(deployed.uuid, "manage");
  await api.provision(deployed.uuid, "adopt");

  const work = workspace("", { cli: "recent terraform", url: link.url });
  const query = `list "ironic_node" "pool" {
    provider         = ironic
    include_resource = true
    config { resource_class = "${pool}" }
  }`;
  const { stdout, errors } = await work
    .write(query, "main.tfquery.hcl")
    .run(["query", "-json", "-generate-config-out=found.tf"]);
  expect(errors).toBe("");
  const found = stdout.match(/.+/g).flatMap((line) => JSON.parse(line).list_resource_found ?? []);
  expect(found).toMatchObject([
    { display_name: idle.name, identity: { id: idle.uuid }, resource_object: { port: [{ address: server.mac }] } },
    { display_name: deployed.name, identity: { id: deployed.uuid }, resource_object: { on_destroy: "detach" } },
  ]);

  rmSync(join(work.dir, "main.tfquery.hcl"));
  await work.apply();
  expect(work.addresses().map((address) => work.state(address).id)).toEqual([idle.uuid, deployed.uuid]);
  expect(link.sentVerbs()).toEqual([]);
  await work.expectEmptyPlan();
});

test("state passes between CLIs with and without identities", async () => {
  const [pool, trait] = [unique("pool"), unique("custom").replace("-", "_").toUpperCase()];
  const work = workspace(`
    resource "ironic_node" "n" {
      name            = "${pool}"
      driver          = "fake-hardware"
      resource_class  = "${pool}"
      automated_clean = false
    }
    resource "ironic_allocation" "a" {
      resource_class  = "${pool}"
      candidate_nodes = [ironic_node.n.id]
    }
    resource "ironic_deployment" "d" { node_uuid = ironic_allocation.a.node_uuid }
    resource "ironic_deploy_template" "t" {
      name = "${trait}"
      step {
        interface = "bios"
        step      = "factory_reset"
        priority  = 0
      }
    }`);
  work.cli = "terraform";
  await work.apply();
  work.cli = "recent terraform";
  await work.apply("-refresh-only");
  const { resources } = JSON.parse(work.read("terraform.tfstate"));
  const instances = resources.flatMap(({ instances }) => instances);
  expect(instances).toHaveLength(4);
  for (const { identity, attributes } of instances) expect(identity).toEqual({ id: attributes.id });
  work.cli = "tofu";
  await work.expectEmptyPlan();
  work.cli = "recent terraform";
  await work.destroy();
  expect(await api.exists(`/nodes/${pool}`)).toBe(false);
});
