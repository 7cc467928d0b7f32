import { VersionError } from "../../lib/public/ironic";
import { machine, machineBlocks, olderIronic, unique, workspace } from "./support";
import { invoking, setBios } from "./support/actions";
import { fakeNode, mac } from "./support/fleet";
import { connect } from "./support/library";
import { step } from "./support/templates";

// What Debian's Ironic is too old for is refused before any write, with the version that it needs.

const needs = (version, feature) =>
  `Ironic API ${version} or later is needed for ${feature}, and this server stops at 1.82`;

test.concurrent.each([
  ["1.86", "firmware", 'firmware {\ncomponent = "bmc"\nurl = "http://127.0.0.1/bmc"\n}'],
  ["1.87", "servicing", "adopt = true\nallow_reboot = true\nbios { smt = false }"],
  ["1.95", "disable_power_off", "disable_power_off = true"],
])("a new node needs %s for %s", async (version, feature, body) => {
  const wire = await olderIronic(82);
  expect(await workspace(fakeNode(unique(), body), { url: wire.url }).applyFails()).toContain(needs(version, feature));
  expect(wire.writes()).toEqual([]);
});

test.concurrent.each([
  ["1.92", "runbooks", `resource "ironic_runbook" "r" {\nname = "CUSTOM_RESET"${step("bios.factory_reset")}\n}`],
  ["1.87", "servicing", invoking(["service", "any", `allow_reboot = true${setBios("a", "b")}`])],
  [
    "1.88",
    "port names",
    `resource "ironic_port" "p" {
      node_uuid = "00000000-0000-4000-8000-000000000000"
      address   = "${mac()}"
      name      = "named"
    }`,
  ],
])("the plan says that it needs %s for %s", async (version, feature, hcl) => {
  const { url } = await olderIronic(82);
  expect(await workspace(hcl, { url, cli: "recent terraform" }).planFails()).toContain(needs(version, feature));
});

test("a running machine takes the BIOS values that it has, and no others", async () => {
  const [name, host, wire] = [unique(), await machine({ running: true }), await olderIronic(82)];
  const hcl = (body) => `resource "ironic_node" "a" {
    name  = "${name}"
    adopt = true
    ${machineBlocks(host)}
    ${body}
  }`;
  const w = workspace(hcl(""), { url: wire.url });
  await w.apply();
  await w.write(hcl("allow_reboot = true\nbios { virtualization = false }")).apply();
  expect(w.state("ironic_node.a").operations).toEqual(["update"]);

  wire.clear();
  w.write(hcl('allow_reboot = true\ndescription = "new"\nbios { virtualization = true }'));
  expect(await w.applyFails()).toMatch(/can change the BIOS of a running host.*API 1.82.*API 1.87/s);

  const ironic = connect({ url: wire.url });
  await expect(ironic.configure(name, { bios: { smt: false }, allowReboot: true })).rejects.toThrow(VersionError);
  expect([wire.writes(), host.bootCount]).toEqual([[], 0]);
});
