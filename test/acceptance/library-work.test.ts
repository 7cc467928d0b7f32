import { serve } from "../../lab/http";
import { NodeError } from "../../lib/public/ironic";
import { api, cleanUp, lab, machine, proxy, unique } from "./support";
import { poolOn, watchfulLab } from "./support/failover";
import { connect } from "./support/library";
import { deployByHand, availableMachine, imageServer } from "./support/systems";

// The library's calls for a whole list of hosts, and for hosts that run.

const hostOf = ({ address, username, password, mac }, more = {}) => ({
  request: { settings: { name: unique(), bmc: { address, username, password }, ports: [{ address: mac }], ...more } },
});

test.concurrent("a deployment is previewed before its node exists, and with a look at its image", async () => {
  const [ironic, image] = [connect(), await imageServer()];
  const { name } = await availableMachine();
  for (const node of [unique(), name]) {
    const installs = {
      effects: [expect.objectContaining({ step: "deploy", erases: "root_disk" })],
      refusal: undefined,
    };
    expect(await ironic.preview.ensureDeployed(node, { image: image("/os.raw") })).toEqual(installs);
    const { refusal } = await ironic.preview.ensureDeployed(node, { image: image("/missing.qcow2") });
    expect(refusal).toMatchObject({ field: "image", advice: expect.stringContaining("does not exist") });
  }
});

test.concurrent("what only Ironic finds out about one host keeps every host from being erased", async () => {
  const [ironic, machines] = [connect(), [await machine(), await machine()]];
  const hosts = machines.map((one) => hostOf(one));
  const failureOf = async (second, system = { image: lab.image }) => {
    const error = await ironic.install([hosts[0], second], system).catch((error) => error);
    expect(machines.map(({ history }) => history)).toEqual([[], []]);
    return error.message;
  };
  expect(await failureOf(hosts[0])).toMatch(/^hosts\[1\]: Host ".*" has the name/);
  expect(await failureOf(hosts[1], { image: lab.image, hostname: "a" })).toContain('has the host name "a" too');
  expect(await failureOf({ ...hosts[1], secrets: { user_data: { name: "a" } } })).toContain("names a Secret");
  expect(await failureOf({ ...hosts[1], running: true })).toContain('must be "adopted"');
  expect(await failureOf(hostOf(machines[1], { driver: "irmc" }))).toMatch(/^1 of 2 hosts failed a check.*irmc/s);
  expect(await failureOf(hostOf(machines[0]))).toMatch(/^1 of 2 hosts failed a check.*BMC/s);

  const spare = { ...hosts[1], spare: true };
  await expect(ironic.install([hosts[0]], { image: lab.image }, { previews: [] })).rejects.toThrow(/plan/);
  const nodes = await ironic.install([hosts[0], spare], { image: lab.image });
  expect(nodes.map((node) => node.provision_state)).toEqual(["active", "available"]);
});

test.concurrent("a host is rebooted, rescued and erased, each as its preview says", async () => {
  const [wire, host] = [await proxy(), await machine()];
  const ironic = connect({ url: wire.url });
  const [{ uuid }] = await ironic.install([hostOf(host, { rescue_interface: "agent" })], {
    image: lab.image,
    user_data: "a",
  });
  const asPreviewed = async (call, ...args) => {
    const options = call === "remove" ? { erase: "full" } : {};
    const { effects, refusal } = await ironic.preview[call](uuid, ...args, options);
    expect(refusal).toBeUndefined();
    return ironic[call](uuid, ...args, { ...options, effects });
  };

  const [boots, hooks] = [host.bootCount, []];
  await asPreviewed("reboot");
  await ironic.reboot(uuid, {
    drain: () => hooks.push(`drain ${host.power}`),
    resume: () => hooks.push(`resume ${host.power}`),
  });
  expect([host.bootCount - boots, hooks]).toEqual([2, ["drain On", "resume On"]]);

  expect(await asPreviewed("rescue", { password: "let me in" })).toMatchObject({ provision_state: "rescue" });
  expect(host.rescuePassword).toEqual(expect.any(String));
  expect(await asPreviewed("unrescue")).toMatchObject({ provision_state: "active" });
  await ironic.ensureDeployed(uuid, { image: lab.image, user_data: "a" });
  expect(host.deployCount).toBe(1);

  await expect(ironic.remove(uuid, { erase: "full" })).rejects.toThrow("is deployed");
  await ironic.undeploy(uuid);
  await asPreviewed("remove");
  expect([wire.cleanSteps().at(-1), await api.exists(`/nodes/${uuid}`)]).toEqual(["deploy.erase_devices", false]);
});

test.concurrent("a system that another tool installed is not rescued without force", async () => {
  const { uuid } = await availableMachine({ rescue_interface: "agent" });
  await deployByHand(uuid);
  await expect(connect().rescue(uuid, { password: "a" })).rejects.toMatchObject({
    constructor: NodeError,
    field: "force",
  });
});

test.concurrent("a host fails over once its machine is dead, and not before", async () => {
  const site = await watchfulLab();
  const [ironic, pool] = [connect({ url: site.lab.url }), await poolOn(site)];
  const [first, spare] = [await pool.add(), await pool.add()];
  const request = { name: "db", resource_class: pool.name };
  // A connection that stays open and says nothing is the silence of a dead machine.
  let isDead = false;
  const system = await serve(() => (isDead && !pool.runs(spare.host, "db") ? new Promise(() => {}) : { status: 200 }));
  cleanUp(system.close);
  const deployment = { image: site.lab.image, hostname: "db", ready: { url: system.url } };
  const { uuid } = await ironic.allocate({ ...request, candidate_nodes: [first.uuid] });
  await ironic.deploy(first.uuid, deployment);

  await pool.silenceBmc(first);
  await expect(ironic.failOver(first.uuid, request, deployment)).rejects.toThrow("is not known to be dead");
  await expect(ironic.failOver(first.uuid, { ...request, name: "web" }, deployment)).rejects.toThrow(
    "does not have the allocation",
  );

  isDead = true;
  const events = [];
  const moved = await ironic.failOver(first.uuid, request, deployment, {
    onProgress: (event) => events.push(String(event)),
  });
  expect(moved).toMatchObject({ uuid: spare.uuid, provision_state: "active", allocation_uuid: uuid });
  expect(events).toContainEqual(expect.stringContaining("could not be powered off"));

  first.host.faults.dead = false;
  await ironic.failOver(first.uuid, request, deployment);
  expect([first.host.power, first.host.eraseCount, spare.host.deployCount]).toEqual(["Off", 0, 1]);
});
