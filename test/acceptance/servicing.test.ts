import { imageBlock, ironicError, machine, machineBlocks, newestLab, proxy, unique, until, workspace } from "./support";
import { invoking, setBios } from "./support/actions";
import { connect } from "./support/library";
import { newTrait } from "./support/templates";

// The tests do not run at once, because a node that is being serviced holds up every other on its Ironic.
let lab, api;
beforeAll(async () => {
  lab = await newestLab();
  api = lab.api;
});

const virtualization = (wanted) => `bios { virtualization = ${wanted} }`;
const firmware = (component, file) => `firmware {
  component = "${component}"
  url       = "${lab.filesUrl}/${file}"
}`;
const verbsTo = (wire, target) => wire.writes().filter(({ body, status }) => body?.target === target && status === 202);
const stateOf = async (host) => (await api.request("GET", `/nodes/${host.id}`)).body.provision_state;
const states = async (hosts) => (await Promise.all(hosts.map(stateOf))).sort();

/** Running machines, whose IDs are their nodes' names. */
const running = (count) =>
  Promise.all(Array.from({ length: count }, () => machine({ id: unique("live"), running: true }, lab)));

// A machine that a failed test leaves in its self-test would hold up the tests after it.
const holds = [];
const holdInSelfTest = (hosts) => holds.push(...hosts.map((host) => host.hold("post")));
const finishSelfTests = () => holds.splice(0).forEach((release) => release());
afterEach(finishSelfTests);

const adopted = (hosts, body) =>
  hosts
    .map(
      (host) => `resource "ironic_node" "${host.id}" {
        name  = "${host.id}"
        adopt = true
        ${machineBlocks(host)}
        ${body}
      }`,
    )
    .join("\n");
const rebootable = (hosts, body) => adopted(hosts, `allow_reboot = true\n${body}`);

/** A proxy that notes, as each servicing is asked for, every node that was not active at that moment. */
async function watchedWire(hosts) {
  const overlaps = [];
  const wire = await proxy(async ({ body }) => {
    if (body?.target !== "service") return;
    overlaps.push(...(await states(hosts)).filter((state) => state !== "active" && state !== "service failed"));
  }, lab);
  return Object.assign(wire, { overlaps });
}

function expectStillInstalled(hosts) {
  for (const host of hosts) {
    expect(host).toMatchObject({ power: "On", bootedFrom: "Hdd", eraseCount: 0, deployCount: 0 });
    expect(host.image.step).toBe("installed elsewhere");
  }
}

test("three running nodes are serviced one at a time, and none after a failure until it is reverted or fixed", async () => {
  const hosts = await running(3);
  const wire = await watchedWire(hosts);
  const tf = workspace(adopted(hosts, ""), { url: wire.url });
  await tf.apply();

  // Values that the machines already have need no servicing.
  await tf.write(rebootable(hosts, virtualization(false))).apply();
  expect(hosts.map((host) => host.bootCount)).toEqual([0, 0, 0]);

  tf.write(rebootable(hosts, virtualization(true)));

  for (const host of hosts) host.faults.failBios = true;
  const errors = await tf.applyFails();
  expect(errors.match(/failed servicing/g)).toHaveLength(1);
  expect(errors.match(/was not serviced/g)).toHaveLength(2);
  expect(await states(hosts)).toEqual(["active", "active", "service failed"]);
  expect(verbsTo(wire, "service")).toHaveLength(1);

  // A second apply tries the failed node again, and still no other.
  await tf.applyFails();
  expect(new Set(verbsTo(wire, "service").map(({ path }) => path)).size).toBe(1);
  expect(await states(hosts)).toEqual(["active", "active", "service failed"]);

  // Older Ironic has no way back from there but a servicing that works.
  const watching = wire.rule;
  const noAbort =
    'The requested action "abort" can not be performed on node "n" while it is in state "service failed".';
  wire.rule = ({ body }) => (body?.target === "abort" ? ironicError(400, noAbort) : undefined);
  expect(await tf.write(rebootable(hosts, virtualization(false))).applyFails()).toContain("Service it again, with a");
  wire.rule = watching;

  await tf.apply();
  expect(await states(hosts)).toEqual(["active", "active", "active"]);
  for (const { id } of hosts) expect((await api.node(id)).maintenance).toBe(false);
  expectStillInstalled(hosts);
  await tf.expectEmptyPlan();

  for (const host of hosts) host.faults.failBios = false;
  wire.clear();
  const plan = await tf.write(rebootable(hosts, virtualization(true))).plan();
  for (const { after } of plan.changes) expect(after.operations).toEqual(["bios.apply_configuration (reboots)"]);
  await tf.apply("tfplan");
  expect(wire.verbs()).toEqual(["service", "service", "service"]);
  expect(wire.overlaps).toEqual([]);
  expect(hosts.map((host) => host.bios.ProcVirtualization)).toEqual(["Enabled", "Enabled", "Enabled"]);
  expectStillInstalled(hosts);
  await tf.expectEmptyPlan();
});

test("nodes under provider aliases are serviced one at a time too", async () => {
  const hosts = await running(3);
  const wire = await watchedWire(hosts);
  const aliases = hosts.map((_, index) => `provider "ironic" {\nalias = "a${index}"\nurl = "${wire.url}"\n}\n`);
  const nodes = (body) => hosts.map((host, index) => rebootable([host], `provider = ironic.a${index}\n${body}`));
  const tf = workspace([...aliases, ...nodes("")].join("\n"), { url: wire.url });
  await tf.apply();
  await tf.write([...aliases, ...nodes(virtualization(true))].join("\n")).apply();
  expect([verbsTo(wire, "service").length, wire.overlaps]).toEqual([3, []]);
  for (const { id } of hosts)
    expect(Object.keys((await api.node(id)).extra).sort()).toEqual(["terraform", "terraform_hardware"]);
});

test("after a killed apply, the node that is still being serviced is waited for", async () => {
  const hosts = await running(2);
  const wire = await watchedWire(hosts);
  const tf = workspace(adopted(hosts, ""), { url: wire.url });
  await tf.apply();
  tf.write(rebootable(hosts, virtualization(true)));

  holdInSelfTest(hosts);
  const killed = tf.spawn();
  await until(async () => (await states(hosts)).includes("service wait"));
  await killed.kill();

  wire.clear();
  const resumed = tf.apply();
  await until(() => wire.requests.some(({ query }) => query.get("fields")?.startsWith("uuid,name,provision_state")));
  expect(wire.sentVerbs()).toEqual([]);
  finishSelfTests();
  await resumed;
  expect(wire.verbs()).toEqual(["service"]);
  expect(wire.overlaps).toEqual([]);
  expect(hosts.map((host) => host.history.filter((event) => event === "bios").length)).toEqual([1, 1]);
  await tf.expectEmptyPlan();
});

test("adoption with a bios block services each node once it is active", async () => {
  const hosts = await running(2);
  const wire = await proxy(undefined, lab);
  const tf = workspace(rebootable(hosts, `inspect = true\n${virtualization(true)}`), { url: wire.url });

  holdInSelfTest(hosts);
  const applied = tf.apply();
  await until(async () => (await states(hosts)).join() === "active,service wait");
  await until(() => verbsTo(wire, "adopt").length === 2);
  expect(verbsTo(wire, "service")).toHaveLength(1);
  finishSelfTests();
  await applied;
  expect(wire.verbs().sort()).toEqual(["adopt", "inspect", "manage", "service"].flatMap((verb) => [verb, verb]));
  expect(hosts.map((host) => host.bios.ProcVirtualization)).toEqual(["Enabled", "Enabled"]);
  expect((await api.get(`/nodes/${hosts[0].id}/inventory`)).inventory.memory.physical_mb).toBe(65536);
  expectStillInstalled(hosts);
  await tf.expectEmptyPlan();
});

test("firmware is written once for each URL, to an idle node and to a deployed one", async () => {
  const host = await machine({ id: unique("flash") }, lab);
  const wire = await proxy(undefined, lab);
  const node = (...lines) => `resource "ironic_node" "a" {
    name            = "${host.id}"
    automated_clean = false
    ${machineBlocks(host)}
    ${lines.join("\n")}
  }\n`;
  const deployment = `resource "ironic_deployment" "a" {
    node_uuid = ironic_node.a.id
    ${imageBlock(lab.image)}
  }`;
  const flashed = () => host.firmware.map((url) => url.replace(/.*\//, ""));
  const bmc = firmware("bmc", "bmc-1");
  const tf = workspace(node(bmc, firmware("bios", "bios-1")) + deployment, { url: wire.url });

  await tf.apply();
  expect(flashed()).toEqual(["bmc-1", "bios-1"]);
  await tf.expectEmptyPlan();

  const newer = [bmc, firmware("bios", "bios-2")];
  expect(await tf.write(node(...newer) + deployment).applyFails()).toContain("this change would reboot it");

  host.faults.failFirmware = true;
  tf.write(node(...newer, "allow_reboot = true", virtualization(true)) + deployment);
  expect(await tf.applyFails()).toContain("signature is not valid");

  // The image that was written is not written again because the BIOS step after it failed.
  host.faults = { failBios: true };
  expect(await tf.applyFails()).toContain("failed servicing");
  host.faults = {};
  await tf.apply();
  expect(flashed()).toEqual(["bmc-1", "bios-1", "bios-2"]);
  expect(host).toMatchObject({ power: "On", bootedFrom: "Hdd", deployCount: 1, eraseCount: 0, image: lab.image });
  expect(host.bios.ProcVirtualization).toBe("Enabled");
  expect(await stateOf(host)).toBe("active");
  await tf.expectEmptyPlan();
});

test("a library user's later calls outlive a refusal, a cancelled wait and a repaired failure", async () => {
  const [a, b] = await running(2);
  const ironic = connect({ url: lab.url });
  const adopt = ({ id, address, username, password, mac }) =>
    ironic.adopt({ settings: { name: id, bmc: { address, username, password }, ports: [{ address: mac }] } });
  await Promise.all([a, b].map(adopt));
  const change = (host, bios, options) => ironic.configure(host.id, { bios, allowReboot: true }, options);

  await expect(change(a, { settings: { BootMode: "Floppy" } })).rejects.toThrow("cannot take these bios values");
  const erase = { steps: [{ interface: "deploy", step: "erase_devices" }], allowReboot: true };
  await expect(ironic.configure(a.id, erase)).rejects.toThrow("may erase it");

  holdInSelfTest([a]);
  const first = change(a, { smt: false });
  await api.waitForState(a.id, "service wait");
  await change(b, { smt: true });
  await expect(change(b, { smt: false }, { signal: AbortSignal.timeout(2000) })).rejects.toThrow("aborted");
  finishSelfTests();
  await first;

  a.faults.failBios = true;
  await expect(change(a, { sriov: true })).rejects.toThrow("failed servicing");
  await expect(change(b, { smt: false })).rejects.toThrow(`the servicing of node "${a.id}" did not succeed`);
  expect(b.bootCount).toBe(0);
  await change(a, { sriov: false });
  await change(b, { smt: false });
  expect(b.bios.LogicalProc).toBe("Disabled");
});

test("the service action reboots a deployed node, and refuses an idle one", async () => {
  const [host] = await running(1);
  const wire = await proxy(undefined, lab);
  const options = { cli: "recent terraform", url: wire.url };
  await workspace(adopted([host], ""), options).apply();
  wire.clear();

  const service = (node) => invoking(["service", node, `allow_reboot = true${setBios("LogicalProc", "Disabled")}`]);
  expect((await workspace(service(host.id), options).apply()).warnings).toContain("will be serviced, which reboots it");
  expect([wire.verbs(), host.bios.LogicalProc, await stateOf(host)]).toEqual([["service"], "Disabled", "active"]);
  expectStillInstalled([host]);

  const idle = await api.enroll();
  expect(await workspace(service(idle.name), options).applyFails()).toContain(
    "is not deployed, so it cannot be serviced",
  );
});

test("a runbook services a deployed node only with consent, and never with a step that may erase it", async () => {
  const [[host], name] = [await running(1), newTrait()];
  const wire = await proxy(undefined, lab);
  const options = { cli: "recent terraform", url: wire.url };
  await workspace(adopted([host], `traits = ["${name}"]`), options).apply();
  const args = { settings: [{ name: "LogicalProc", value: "Disabled" }] };
  const bios = { interface: "bios", step: "apply_configuration", args, order: 0 };
  const { uuid } = await api.post("/runbooks", { name, steps: [bios] });
  await api.put(`/runbooks/${uuid}/traits`, { traits: [name] });
  const setSteps = (...value) => api.patch(`/runbooks/${uuid}`, [{ op: "add", path: "/steps", value }]);
  const erase = { interface: "deploy", step: "erase_devices", args: {}, order: 1 };
  const run = (body) => workspace(invoking(["run_runbook", host.id, `runbook = "${name}"\n${body}`]), options);
  wire.clear();

  expect(await run("").applyFails()).toContain("Set allow_reboot = true");

  // The runbook changes at the last moment, once the node has its turn.
  wire.rule = async ({ method }) => {
    if (method !== "PATCH") return;
    wire.rule = undefined;
    await setSteps(bios, erase);
  };
  expect(await run("allow_reboot = true").applyFails()).toContain("The runbook changed during the run");
  expect(await run("allow_reboot = true\nallow_erase = true").applyFails()).toContain(
    `is deployed, and deploy.erase_devices of runbook "${name}" may erase it`,
  );
  expect(wire.verbs()).toEqual([]);

  await setSteps(bios);
  wire.clear();
  expect((await run("allow_reboot = true").apply()).warnings).toContain("bios.apply_configuration (reboots)");
  expect(verbsTo(wire, "service").map(({ body }) => body)).toEqual([{ target: "service", runbook: uuid }]);
  expect(JSON.stringify(wire.writes()[0].body)).toContain("/extra/terraform_turn");
  expect([host.bios.LogicalProc, await stateOf(host)]).toEqual(["Disabled", "active"]);
  expectStillInstalled([host]);
});
