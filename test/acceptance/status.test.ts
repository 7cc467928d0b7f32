import { freePort } from "../lab";
import { cloneFleet } from "../lab/clone";
import { clis, imageBlock, lab, machine, machineBlocks, privateLab, proxy, unique, workspace } from "./support";
import { cli, follow } from "./support/cli";
import { edit } from "./support/fleet";
import { runningHosts } from "./support/running";

/** The shared lab, with only these nodes in its lists. The others are other tests', and have probes of their own. */
async function viewOf(...hosts) {
  const wire = await proxy(async ({ path }, forward) => {
    if (path !== "/v1/nodes") return undefined;
    const reply = await forward();
    const isOurs = ({ name }) => name === undefined || hosts.some(({ id }) => id === name);
    return { ...reply, body: { nodes: reply.body.nodes.filter(isOurs) } };
  });
  return { wire, env: { IRONIC_ENDPOINT: wire.url } };
}

test.concurrent("the table shows a group as it runs, and fails once a system hangs", async () => {
  const group = unique("web");
  const { hosts, systems } = await runningHosts(2, { probes: "60s", body: `rollout { group = "${group}" }` });
  const { wire, env } = await viewOf(...hosts);
  const { code, stdout } = await cli(["status"], env);
  for (const { id } of hosts)
    expect(stdout).toMatch(new RegExp(`^${id} +active +\\d+[sm] +on +OK +v1.raw +up +${group}$`, "m"));
  expect([code, stdout]).toEqual([0, expect.stringContaining(`${group}: 2 of 2 on v1.raw`)]);

  const watching = follow(["status", "--watch"], env, { terminal: true });
  await watching.shows(/0 in need of attention/);
  systems.hung.add(hosts[0]);
  // eslint-disable-next-line no-control-regex
  await watching.shows(/\x1b\[HNAME[^]*does not pass its probe/);
  expect(await watching.interrupt()).toBe(1);

  const later = await cli(["status", "--json"], env);
  expect([
    later.code,
    JSON.parse(later.stdout)
      .machines.map(({ probe }) => probe)
      .sort(),
  ]).toEqual([1, ["down", "up"]]);
  expect(wire.writes()).toEqual([]);
});

test.concurrent("an apply shows its steps, and its machine then shows why it failed", async () => {
  const host = await machine({ id: unique("steps"), faults: { health: "Warning", failSteps: ["write_image"] } });
  const { env } = await viewOf(host);
  const w = workspace(`
    resource "ironic_node" "a" {
      name = "${host.id}"
      ${machineBlocks(host)}
    }
    resource "ironic_deployment" "a" {
      node_uuid = ironic_node.a.id
      ${imageBlock()}
    }`);
  const release = host.hold("erase_devices_metadata");
  const applying = follow(["status", "--", clis[w.cli], `-chdir=${w.dir}`, "apply", "-auto-approve", "-no-color"], {
    ...w.env,
    ...env,
  });
  await applying.shows(new RegExp(`\\[ironic\\] ${host.id}: deploy.erase_devices_metadata`));
  const [busy] = JSON.parse((await cli(["status", "--json"], env)).stdout).machines;
  expect(busy).toMatchObject({ busy: true, step: "deploy.erase_devices_metadata", attention: null });
  expect(Math.abs(Date.parse(busy.since) - Date.now())).toBeLessThan(900_000);
  release();
  expect([await applying.code, applying.output]).toEqual([
    1,
    expect.stringContaining("ironic_node.a: Creation complete"),
  ]);

  await edit(host.id, { "extra/rack": "\x1b[2JA1" });
  const { code, stdout } = await cli(["status", host.id], { ...env, IRONIC_BMC_PASSWORD: host.password });
  for (const text of [
    `serial number ${host.id}`,
    host.mac,
    'drive "',
    "Last error:",
    "write_image",
    "History:",
    "Fan 2 has stopped",
    "[2JA1",
  ]) {
    expect(stdout).toContain(text);
  }
  expect([code, stdout.includes("\x1b")]).toEqual([1, false]);
  expect((await cli(["status", host.id], env)).stdout).toContain("Set IRONIC_BMC_PASSWORD");
});

test.concurrent("5,000 nodes take five lists", async () => {
  const large = await privateLab();
  await large.api.post("/nodes", { name: "host-0000", driver: "fake-hardware" });
  await cloneFleet(large, "{}", 5000);
  const wire = await proxy(undefined, large);
  const { code, stdout } = await cli(["status", "--url", wire.url]);
  expect([code, stdout.match(/^host-/gm).length]).toEqual([0, 5000]);
  // A full page does not tell that it is the last, so an empty one follows.
  expect(wire.requests.filter(({ path }) => path.startsWith("/v1/nodes")).length).toBeLessThanOrEqual(6);
});

test.concurrent("a node or an Ironic that is not there is an error in words", async () => {
  expect(await cli(["status", "nobody", "--url", lab.url])).toMatchObject({
    code: 1,
    stderr: 'Ironic has no node "nobody".\n',
  });
  const { code, stderr } = await cli([
    "status",
    "--web",
    "--timeout",
    "1",
    "--url",
    `http://127.0.0.1:${await freePort()}`,
  ]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("doctor")]);
});
