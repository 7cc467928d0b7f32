import { imageBlock, machine, machineBlocks, proxy, unique, workspace } from "./support";
import { poolOn, WATCHFUL } from "./support/failover";
import { labWithNeutron } from "./support/neutron";

let site: Awaited<ReturnType<typeof labWithNeutron>>;
beforeAll(async () => void (site = await labWithNeutron({ settings: WATCHFUL })));

const hostBlocks = (host, body, node = "") => `
  resource "ironic_node" "a" {
    name            = "${host.id}"
    automated_clean = false
    boot_interface  = "ipxe"
    ${node}
    ${machineBlocks(host)}
  }
  resource "ironic_deployment" "a" {
    node_uuid = ironic_node.a.id
    on_change = "reinstall"
    ${imageBlock(site.lab.image)}
    ${body}
  }`;
const vifsOf = async (node) => (await site.lab.api.get(`/nodes/${node}/vifs`)).vifs.map(({ id }) => id);
const UNKNOWN_PORT = "11111111-1111-4111-8111-111111111111";

test.concurrent("VIFs are attached before a deployment, follow changes and drift, and go with the system", async () => {
  const { lab, createPort, port } = site;
  const [host, first, second] = [await machine({ id: unique("flat") }, lab), await createPort(), await createPort()];
  const using = (id, more = "") => hostBlocks(host, `vifs = ["${id}"]\n${more}`);
  const tf = workspace(using(first.id), { url: lab.url });
  await tf.apply();
  const { id: uuid } = tf.state("ironic_node.a");
  expect(await port(first.id)).toMatchObject({ mac_address: host.mac, "binding:host_id": uuid });
  await tf.expectEmptyPlan();

  const boots = host.bootCount;
  await lab.api.delete(`/nodes/${uuid}/vifs/${first.id}`);
  await tf.apply();
  expect(await vifsOf(uuid)).toEqual([first.id]);

  // A wrong ID costs the system neither its network nor its disks.
  expect(await tf.write(using(UNKNOWN_PORT, 'hostname = "new"')).applyFails()).toContain(UNKNOWN_PORT);
  expect(await vifsOf(uuid)).toEqual([first.id]);

  await tf.write(using(second.id)).apply();
  expect([await vifsOf(uuid), host.bootCount, host.deployCount]).toEqual([[second.id], boots, 1]);

  await tf.write(using(second.id, 'hostname = "new"')).apply();
  expect([await vifsOf(uuid), host.deployCount]).toEqual([[second.id], 2]);

  const other = workspace(`resource "ironic_deployment" "a" { node_uuid = "${uuid}" }`, { url: lab.url });
  await other.import("ironic_deployment.a", uuid);
  expect(other.state("ironic_deployment.a").vifs).toEqual([second.id]);

  await tf.destroy("-target=ironic_deployment.a");
  expect([await vifsOf(uuid), (await port(second.id))["binding:host_id"]]).toEqual([[], ""]);
});

test.concurrent("a run that is killed once it has attached a VIF is finished by the next", async () => {
  const { lab, createPort } = site;
  const [host, { id }] = [await machine({ id: unique("flat") }, lab), await createPort()];
  const p = await proxy(undefined, lab);
  const tf = workspace(hostBlocks(host, `vifs = ["${id}"]`, 'network_interface = "noop"'), { url: p.url });
  expect(await tf.applyFails()).toContain('Set its "network_interface" to "flat" or "neutron"');

  const isAttaching = ({ method, path }) => method === "POST" && path.endsWith("/vifs");
  p.rule = async (request, forward) => {
    if (isAttaching(request)) await forward().then(() => killed.kill());
  };
  const killed = tf.write(hostBlocks(host, `vifs = ["${id}"]`, 'network_interface = "flat"')).spawn();
  await killed.result;
  expect([await vifsOf(host.id), host.deployCount]).toEqual([[id], 0]);

  p.rule = undefined;
  p.clear();
  await tf.apply();
  expect([await vifsOf(host.id), host.deployCount, p.requests.filter(isAttaching)]).toEqual([[id], 1, []]);
});

test.concurrent("a deployment that Ironic refuses gives its VIF back", async () => {
  const { lab, createPort } = site;
  const [host, { id }] = [await machine({ id: unique("flat") }, lab), await createPort()];
  const refused = `vifs = ["${id}"]\ninstance_info = { traits = ["CUSTOM_MISSING"] }`;
  const tf = workspace(hostBlocks(host, refused), { url: lab.url });
  expect(await tf.applyFails()).toContain("CUSTOM_MISSING");
  expect([await vifsOf(host.id), host.deployCount]).toEqual([[], 0]);
});

test.concurrent("a failover takes the VIF along to the spare", async () => {
  const { lab, createPort, port } = site;
  const [pool, { id }] = [await poolOn({ lab, api: lab.api }), await createPort()];
  const hcl = `
    resource "ironic_allocation" "a" {
      name           = "${pool.name}"
      resource_class = "${pool.name}"
      failover       = true
    }
    resource "ironic_deployment" "a" {
      node_uuid = ironic_allocation.a.node_uuid
      vifs      = ["${id}"]
      hostname  = "web"
      ${imageBlock(lab.image)}
      ready { url = "${pool.url}/web" }
    }`;
  const [dead, tf] = [await pool.add(), workspace(hcl, { url: lab.url, env: pool.env })];
  await tf.apply();
  const spare = await pool.add();
  await pool.kill(dead);

  await tf.apply();
  expect([await vifsOf(dead.uuid), await vifsOf(spare.uuid)]).toEqual([[], [id]]);
  expect(await port(id)).toMatchObject({ mac_address: spare.host.mac, "binding:host_id": spare.uuid });
});
