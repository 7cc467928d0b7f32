import { api, imageBlock, machine, machineBlocks, proxy, unique, workspace } from "./support";
import { hideFromProvider } from "./support/bmc";
import { fakeNode, mac } from "./support/fleet";

const node = (label, name, blocks, body = "automated_clean = false") => `
resource "ironic_node" "${label}" {
  name = "${name}"
  ${blocks}
  ${body}
}
`;
const ADOPT = "adopt = true";
/** Its BMC lists no cards, so that another MAC address does not give it away. */
const CARDLESS = { listedCards: 0 };
/** The blocks of a node with this machine's BMC. */
const sameBmc = (host, bmc = {}) => machineBlocks({ ...host, mac: mac() }, bmc);

test.concurrent("a new node with the BMC of a running one is refused, however that is written", async () => {
  const [name, host, p] = [unique(), await machine({ running: true, faults: CARDLESS }), await proxy()];
  await workspace(node("a", name, machineBlocks(host), ADOPT)).apply();
  const { redfish_address, redfish_system_id } = host.driverInfo;
  const spellings = [
    sameBmc(host),
    sameBmc(host, { address: `redfish-virtualmedia+${redfish_address}` }),
    `driver = "redfish"\ndriver_info = { redfish_address = "${redfish_address}/", redfish_system_id = "${redfish_system_id}/" }`,
  ];
  const w = workspace(spellings.map((blocks, n) => node(`n${n}`, `${name}-${n}`, blocks, "")).join(""), { url: p.url });

  const errors = await w.applyFails("-parallelism=1");
  expect(errors.split(`would share its BMC with node "${name}", which is deployed`)).toHaveLength(4);
  expect([p.writes(), host.history]).toEqual([[], []]);
  // The plan lists the nodes to see why the machine is on, and the apply to find the rival.
  expect(p.requests.filter(({ path }) => path === "/v1/nodes")).toHaveLength(2);
});

test.concurrent("a running machine is recognised under its BMC's host name too, whatever overwrite says", async () => {
  const [name, host] = [unique(), await machine({ running: true })];
  await workspace(node("a", name, machineBlocks(host), ADOPT)).apply();
  const byName = `bmc {\naddress = "${host.address.replace("127.0.0.1", "localhost")}"
    username = "${host.username}"\npassword = "${host.password}"\n}`;
  const errors = await workspace(node("b", `${name}-b`, byName, "overwrite = true")).applyFails();
  expect([errors, host.history]).toEqual([expect.stringContaining(`would share its BMC with node "${name}"`), []]);
});

test.concurrent("of two new nodes with one BMC in one apply, one is refused", async () => {
  const [name, host] = [unique(), await machine({ faults: CARDLESS })];
  const w = workspace(["a", "b"].map((label) => node(label, name + label, sameBmc(host))).join(""));
  expect(await w.applyFails()).toContain(`would share its BMC with node "${name}`);
  expect(w.addresses()).toHaveLength(1);
});

test.concurrent("deployed nodes cannot swap BMCs that only Ironic can read, and idle ones can", async () => {
  for (const running of [true, false]) {
    const [name, one, two] = [
      unique(),
      hideFromProvider(await machine({ running })),
      hideFromProvider(await machine({ running })),
    ];
    const both = (a, b) =>
      [
        [one, a],
        [two, b],
      ]
        .map(([own, { address }], n) =>
          node(`n${n}`, name + n, machineBlocks(own, { address }), running ? ADOPT : undefined),
        )
        .join("");
    const w = workspace(both(one, two));
    await w.apply();
    const { errors } = await w.write(both(two, one)).run(["apply", "-auto-approve", "-json"]);

    expect(errors.match(/would share its BMC/g)?.length).toBe(running ? 2 : undefined);
    const { driver_info } = await api.node(`${name}0`);
    expect(driver_info.redfish_address).toBe((running ? one : two).driverInfo.redfish_address);
    expect([...one.history, ...two.history]).toEqual([]);
  }
});

test.concurrent(
  "a second node that somebody made by hand is not cleaned or deployed over the running system",
  async () => {
    const [name, host] = [unique(), await machine()];
    const w = workspace(node("a", name, machineBlocks(host)));
    await w.apply();
    const twin = await api.enroll(undefined, { driver: "redfish", driver_info: host.driverInfo });
    await api.provision(twin.uuid, "manage");
    await api.provision(twin.uuid, "adopt");

    w.write(`resource "ironic_deployment" "a" {\nnode_uuid = "${name}"\n${imageBlock()}\n}`, "system.tf");
    expect(await w.applyFails()).toContain(`would share its BMC with node "${twin.name}", which is deployed`);
    expect(host.history).toEqual([]);
  },
);

test.concurrent("a new chassis under a deployed node is warned of, with steps that install it", async () => {
  const [name, old, spare] = [unique(), await machine(), await machine()];
  const hcl = (host) => `${node("a", name, machineBlocks(host), `automated_clean = false\nserial = "${host.id}"`)}
    resource "ironic_deployment" "a" {
      node_uuid = ironic_node.a.id
      ${imageBlock()}
    }`;
  const w = workspace(hcl(old));
  await w.apply();
  old.faults.dead = true;

  const { warnings } = await w.write(hcl(spare)).apply();
  expect(warnings).toMatch(/becomes another machine.*apply this change first.*-replace on its ironic_deployment/s);
  await w.apply("-replace=ironic_deployment.a");
  expect(spare.deployCount).toBe(1);
});

test.concurrent("a deployed machine that is down, in maintenance or in a failed rescue is warned of once", async () => {
  const [name, p] = [unique(), await proxy()];
  const hcl = (body = "") =>
    `${fakeNode(name, body)}\nresource "ironic_deployment" "a" { node_uuid = ironic_node.a.id }`;
  const w = workspace(hcl(), { url: p.url });
  const summaries = async () =>
    (await w.plan()).diagnostics.map(({ summary }) => summary.replace(`Node "${name}" `, ""));
  await w.apply();
  await api.put(`/nodes/${name}/states/power`, { target: "power off" });
  await api.settled(name);
  expect(await summaries()).toEqual(["is deployed, and powered off"]);
  await w.write(hcl('target_power_state = "power off"')).apply();
  expect(await summaries()).toEqual([]);

  await api.put(`/nodes/${name}/maintenance`, { reason: "a new fan" });
  expect(await summaries()).toEqual(["is deployed, and in maintenance"]);

  // The lab has no rescue that can fail, and does not watch power.
  const showing = (fields) => async (request, forward) => {
    const reply = await forward();
    return reply.body.provision_state ? { ...reply, body: { ...reply.body, ...fields } } : reply;
  };
  p.rule = showing({ provision_state: "rescue failed" });
  expect(await summaries()).toEqual(["is in rescue failed"]);
  p.rule = showing({ fault: "power failure" });
  expect(await summaries()).toEqual(["has a BMC that Ironic cannot reach"]);
});

test.concurrent("two nodes swap their MAC addresses in one apply", async () => {
  const [name, one, two] = [unique(), mac(), mac()];
  const hcl = (...macs) =>
    macs.map((address, n) => fakeNode(name + n, `port { address = "${address}" }`, `n${n}`)).join("");
  const w = workspace(hcl(one, two));
  await w.apply();
  await w.write(hcl(two, one)).apply();
  expect(await api.ports(`${name}0`)).toMatchObject([{ address: two }]);
  await w.expectEmptyPlan();
});
