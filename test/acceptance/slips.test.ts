import fc from "fast-check";
import { api, imageBlock, machine, unique, workspace } from "./support";
import { runningHosts } from "./support/running";

// One slip at a time in the configuration of three running hosts, each applied without a look at the plan.

/** Changes one character of a quoted value. */
const mistype = (which: number, where: number) => (hcl: string) => {
  const values = [...hcl.matchAll(/= "([^"\n]+)"/g)];
  const { 1: value, index } = values[which % values.length];
  // An address must stay on loopback.
  const from = /^.*?127\.0\.0\.1:\d+\//.exec(value)?.[0].length ?? 0;
  const at = index + 3 + from + (where % (value.length - from));
  return hcl.slice(0, at) + (hcl[at] === "1" ? "2" : "1") + hcl.slice(at + 1);
};

const renamed = (type: string) => (hcl: string) => hcl.replace(new RegExp(`(?<=ironic_${type}(" "|\\.))h1`, "g"), "x");
const swapped = (pattern: RegExp) => (hcl: string) => hcl.replace(pattern, (n) => String((Number(n) + 1) % 3));

const STRUCTURAL = [
  renamed("node"),
  renamed("deployment"),
  // What moving an entry of a list does: to the nodes, to the deployments, and to both.
  swapped(/(?<="ironic_node" "h)\d/g),
  swapped(/(?<="ironic_deployment" "h)\d/g),
  swapped(/(?<=" "h|\.h)\d/g),
];

const typos = (seed: number, numRuns: number) =>
  fc
    .sample(fc.tuple(fc.noBias(fc.nat(999)), fc.nat(999)), { seed, numRuns })
    .map(([which, where]) => mistype(which, where));

const count = (events: string[], pattern: RegExp) => events.filter((event) => pattern.test(event)).length;

test.concurrent.each([
  ["with no on_change, no slip erases anything", "", 0, 23],
  ["with rebuild and probes, none costs more than one system, or any data disk", 'on_change = "rebuild"', 1, 24],
])("%s", async (_title, onChange, mostSystems, seed) => {
  const body = `hostname = "web"\nuser_data = "#cloud-config"\n${onChange}`;
  const { hosts, systems, w, hcl, events } = await runningHosts(3, {
    body,
    probes: "12s",
    nodeBody: "overwrite = true",
  });
  // A system that was installed from a mistyped configuration never answers.
  const isAsWritten = ({ configDrive }) =>
    configDrive.userData === "#cloud-config" && configDrive.metaData.hostname === "web";
  for (const host of hosts) host.on("on", () => host.image && systems.hung[isAsWritten(host) ? "delete" : "add"](host));

  const apply = async (text: string) => {
    await w.write(text).spawn().result;
    const undergone = events();
    expect([text, undergone.filter((each) => count(each, /write_image/) > 0).length <= mostSystems]).toEqual([
      text,
      true,
    ]);
    expect([text, count(undergone.flat(), /erase_devices|volume/)]).toEqual([text, 0]);
  };
  for (const slip of [...STRUCTURAL, ...typos(seed, 12)]) {
    expect(slip(hcl())).not.toBe(hcl());
    await apply(slip(hcl()));
    await apply(hcl());
  }
  await w.expectEmptyPlan();
  // The draw is worth something only if some slip does install, where that is allowed.
  expect(hosts.some(({ deployCount }) => deployCount > 1)).toBe(mostSystems > 0);

  await api.put(`/nodes/${hosts[0].id}/maintenance`, {});
  await api.delete(`/nodes/${hosts[0].id}`);
  expect([await w.applyFails(), events().flat()]).toEqual([expect.stringContaining("has no record"), []]);
});

test.concurrent.each(["", 'on_change = "rebuild"'])(
  "with %j, no entry that moves in a list behind count erases anything",
  async (onChange) => {
    const hosts = await Promise.all([0, 1, 2, 3].map(() => machine({ id: unique("host") })));
    const hcl = (order: number[]) => `
      locals { hosts = ${JSON.stringify(order.map((n) => ({ id: hosts[n].id, bmc: hosts[n].address, mac: hosts[n].mac })))} }
      resource "ironic_node" "h" {
        count     = length(local.hosts)
        name      = local.hosts[count.index].id
        overwrite = true
        bmc {
          address  = local.hosts[count.index].bmc
          username = "${hosts[0].username}"
          password = "${hosts[0].password}"
        }
        port { address = local.hosts[count.index].mac }
      }
      resource "ironic_deployment" "h" {
        count     = length(local.hosts)
        node_uuid = ironic_node.h[count.index].id
        hostname  = local.hosts[count.index].id
        ${imageBlock()}
        ${onChange}
      }`;
    const w = workspace(hcl([0, 1, 2]));
    await w.apply();
    const histories = hosts.map(({ history }) => [...history]);
    for (const order of [
      [1, 0, 2],
      [2, 0, 1],
      [3, 0, 1, 2],
      [0, 2],
    ]) {
      expect((await w.write(hcl(order)).spawn().result).errors).toContain("for_each");
      expect(hosts.map(({ history }) => history)).toEqual(histories);
    }
    await w.write(hcl([0, 1, 2])).expectEmptyPlan();
  },
);
