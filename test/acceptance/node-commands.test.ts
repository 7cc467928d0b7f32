import { api, lab, proxy, unique, workspace } from "./support";
import { cli, follow } from "./support/cli";
import { connect } from "./support/library";
import { runningHosts } from "./support/running";
import { availableMachine, system } from "./support/systems";

const env = () => ({ IRONIC_ENDPOINT: lab.url });
const node = (...args: string[]) => cli(["node", ...args], env());

async function expectSuccess(...args: string[]) {
  const { code, stderr } = await node(...args);
  if (code !== 0) throw new Error(`"node ${args.join(" ")}" ended with ${code}:\n${stderr}`);
}

/** The command that a message advises, with its node filled in. */
function advised(text: string, name: string): string[] {
  const [, words] = /"terraform-provider-ironic node ([^"]+)"/.exec(text);
  return [...words.replace("NODE", name).split(" "), "--yes"];
}

test.concurrent("reboots take turns, are soft, ask first, and leave nothing to plan", async () => {
  const { hosts, systems, w, events, expectUntouched } = await runningHosts(2, {
    probes: "120s",
    body: `rollout { group = "${unique("web")}" }`,
  });
  const unasked = await node("reboot", hosts[0].id);
  expect([unasked.code, unasked.stderr]).toEqual([1, expect.stringMatching(/waits for its turn.*shut down.*--yes/s)]);
  expectUntouched();

  const asking = follow(["node", "reboot", hosts[0].id], env(), { terminal: true });
  await asking.shows(/Go on/);
  asking.type("y\r");
  expect([await node("reboot", hosts[1].id, "--yes"), await asking.code]).toMatchObject([{ code: 0 }, 0]);
  expect([systems.take(), hosts.map(systems.serves)]).toMatchObject([
    { mostDown: 1, stopped: { length: 2 } },
    [true, true],
  ]);
  expect(events().flat().join()).not.toMatch(/erase|write_image/);
  await w.expectEmptyPlan();

  systems.hung.add(hosts[0]);
  const refused = await node("reboot", hosts[1].id, "--yes");
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining(`"${hosts[0].id}" is down`)]);
  expectUntouched();
});

test.concurrent("a system that its deployment drains is rebooted only on the word that it has been", async () => {
  const {
    hosts: [host],
    w,
    expectUntouched,
  } = await runningHosts(1, { body: 'drain { command = ["true"] }' });
  expect(await node("reboot", host.id, "--yes")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--drained"),
  });
  expectUntouched();
  const boots = host.bootCount;
  expect([(await node("reboot", host.id, "--yes", "--drained")).code, host.bootCount]).toEqual([0, boots + 1]);
  await w.expectEmptyPlan();
});

test.concurrent("a rescue by hand ends as its warning advises", async () => {
  const { host, uuid } = await availableMachine({ rescue_interface: "agent" });
  const w = workspace(system(uuid, "a"));
  await w.apply();
  await api.provision(uuid, "rescue", { rescue_password: "secret" });
  await expectSuccess(...advised((await w.plan()).warnings, uuid));
  expect([(await api.node(uuid)).provision_state, host.bootedFrom, host.deployCount]).toEqual(["active", "Hdd", 1]);
});

test.concurrent("a broken host is kept and replaced, and its machine is erased only by force", async () => {
  const pool = unique("pool");
  const machines = [await availableMachine({ resource_class: pool }), await availableMachine({ resource_class: pool })];
  const hcl = (body = "") => `resource "ironic_allocation" "a" { resource_class = "${pool}" }
    ${system("${ironic_allocation.a.node_uuid}", "a", `rollout { group = "${pool}" }\n${body}`)}`;
  const w = workspace(hcl());
  await w.apply();
  const [broken, spare] = machines[0].host.image ? machines : machines.reverse();
  await w.write(hcl('on_destroy = "keep"')).apply();
  await w.destroy("-target=ironic_allocation.a");
  await w.write(hcl()).apply();
  expect([spare.host.deployCount, broken.host.image]).toMatchObject([1, {}]);

  const refused = await node("release", broken.uuid, "--yes");
  expect([refused.code, broken.host.eraseCount]).toEqual([1, 0]);
  const forced = await node(...advised(refused.stderr, broken.uuid));
  expect([forced.code, forced.stderr, broken.host.image]).toEqual([
    0,
    expect.stringContaining("Step: undeploy (wipes"),
    undefined,
  ]);
  await w.expectEmptyPlan();
});

test.concurrent(
  "a machine whose erase fails is given up as the error advises, and released once it is mended",
  async () => {
    const { host, uuid } = await availableMachine();
    const w = workspace(system(uuid, "a", `rollout { group = "${unique("web")}" }`));
    await w.apply();
    host.faults.failSteps = ["erase_devices_metadata"];
    await expectSuccess(...advised(await w.destroyFails(), uuid));
    await w.destroy();
    expect([w.addresses(), await api.node(uuid)]).toMatchObject([
      [],
      { maintenance: true, provision_state: "clean failed" },
    ]);

    host.faults.failSteps = [];
    await expectSuccess("release", uuid, "--yes");
    const { provision_state, maintenance, extra } = await api.node(uuid);
    expect([provision_state, maintenance, extra, host.image]).toEqual(["available", false, {}, undefined]);
  },
);

test.concurrent("a member that was undeployed by hand leaves its group, with no erase", async () => {
  const { host, uuid } = await availableMachine();
  await workspace(system(uuid, "a", `rollout { group = "${unique("web")}" }`)).apply();
  await api.provision(uuid, "deleted");
  const history = [...host.history];
  expect(await node("release", uuid, "--yes")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("leaves the group"),
  });
  expect([(await api.node(uuid)).extra, host.history]).toEqual([{}, history]);
  expect((await node("release", uuid)).stdout).toContain("nothing holds it");
});

test.concurrent("a system that is installed while the question is open stays", async () => {
  const { host, uuid } = await availableMachine();
  await api.put(`/nodes/${uuid}/maintenance`, { reason: "fan" });
  const asking = follow(["node", "release", "--force", uuid], env(), { terminal: true });
  await asking.shows(/maintenance ends \(fan\)[^]*Go on/);
  await api.delete(`/nodes/${uuid}/maintenance`);
  await workspace(system(uuid, "theirs")).apply();
  asking.type("y\r");
  expect([await asking.code, asking.output, host.eraseCount]).toEqual([
    1,
    expect.stringContaining("has changed meanwhile"),
    0,
  ]);
});

test.concurrent("a moment's lock on an idle node stops neither a reboot nor a release", async () => {
  const { host, uuid } = await availableMachine();
  await workspace(system(uuid, "a")).apply();
  let lockedReads = 0;
  const wire = await proxy(async ({ method, path }, forward) => {
    if (method !== "GET" || path !== `/v1/nodes/${uuid}` || lockedReads-- <= 0) return undefined;
    const reply = await forward();
    return { ...reply, body: { ...reply.body, reservation: "lab" } };
  });
  const ironic = connect({ url: wire.url });
  const locked = (work) => ((lockedReads = 2), work());

  const boots = host.bootCount;
  expect((await locked(() => ironic.preview.reboot(uuid))).refusal).toBeUndefined();
  await locked(() => ironic.reboot(uuid));
  await locked(() => expectSuccess("reboot", uuid, "--yes", "--url", wire.url));
  expect(host.bootCount).toBe(boots + 2);
  await locked(() => expectSuccess("release", uuid, "--force", "--yes", "--url", wire.url));
  expect([(await api.node(uuid)).provision_state, host.image]).toEqual(["available", undefined]);
});
