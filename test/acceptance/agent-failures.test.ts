import { imageBlock, machine, machineBlocks, newestLab, unique, workspace } from "./support";
import { mac } from "./support/fleet";

// The newest Ironic keeps its causes in the node's history. This one also gives up on a cleaning's agent soon.
let lab;
beforeAll(async () => {
  lab = await newestLab({
    settings: {
      DEFAULT: { enabled_inspect_interfaces: "agent,no-inspect", default_inspect_interface: "agent" },
      conductor: {
        clean_callback_timeout: 45,
        inspect_wait_timeout: 45,
        deploy_callback_timeout: 45,
        check_provision_state_interval: 1,
      },
    },
  });
});

const node = (host, body, ports = `port { address = "${host.mac}" }`) => `resource "ironic_node" "a" {
  name = "${unique()}"
  ${machineBlocks(host).replace(/port \{.*\}/, ports)}
  boot_interface = "redfish-virtual-media"
  ${body}
}
`;
const deployment = (image) => `resource "ironic_deployment" "a" {
  node_uuid = ironic_node.a.id
  ${imageBlock(image)}
}`;
const onLab = (hcl) => workspace(hcl, { url: lab.url });

test.concurrent("a wrong checksum comes first in the error, in full, and no list of steps follows", async () => {
  const checksum = "0".repeat(64);
  const hcl = node(await machine({}, lab), "automated_clean = false") + deployment({ ...lab.image, checksum });
  const errors = await onLab(hcl).applyFails();
  const cause = `Last error: Deploy step deploy.write_image failed .*${checksum}.*${lab.image.checksum}`;
  expect(errors).toMatch(new RegExp(`failed to deploy\\n${cause}`));
  expect(errors).toContain("Step: deploy.write_image");
  expect(errors).not.toContain("'priority'");
});

test.concurrent("a cleaning without a port says so, and inspection then mends it", async () => {
  const host = await machine({}, lab);
  const hcl = node(host, "inspect = false", "");
  const w = onLab(hcl);
  expect(await w.applyFails()).toMatch(/failed automated cleaning.*The node has no port.*have it inspected/s);
  await w.write(hcl.replace("inspect = false", "inspect = true")).apply();
  expect(w.state("ironic_node.a").provision_state).toBe("available");
});

test.concurrent("a deployment with a wrong MAC address names it", async () => {
  const [host, wrong] = [await machine({ faults: { listedCards: 0 } }, lab), mac()];
  const hcl = node(host, "automated_clean = false", `port { address = "${wrong}" }`) + deployment(lab.image);
  expect(await onLab(hcl).applyFails()).toMatch(new RegExp(`failed to deploy.*A wrong MAC address.*${wrong}`, "s"));
});

test.concurrent("an inspection whose agent does not boot names the network paths", async () => {
  const host = await machine({}, lab);
  host.hold("boot");
  const errors = await onLab(node(host, "inspect = true")).applyFails();
  expect(errors).toMatch(/failed inspection.*BMC must reach Ironic's HTTP server.*cannot reach Ironic's API/s);
});

test.concurrent.each([
  ["the provider", 'timeouts { update = "25s" }', /bios.apply_configuration.*The BMC may have ignored one/s],
  ["Ironic", "", /Timeout reached.*LogicalProc.*The BMC may have ignored one/s],
])("a wait for a BIOS setting that the BMC ignores is explained when %s gives up", async (_, timeouts, message) => {
  const host = await machine({ faults: { ignoredBios: ["LogicalProc"] } }, lab);
  const plain = node(host, 'target_state = "manageable"\n# more');
  const bios = 'bios { settings = { LogicalProc = "Disabled" } }';
  const w = onLab(plain);
  await w.apply();

  expect(await w.write(plain.replace("# more", `${bios}\n${timeouts}`)).applyFails()).toMatch(message);
  w.write(plain.replace("# more", bios));
  expect(await w.applyFails()).toContain('LogicalProc: wanted "Disabled", actual "Enabled"');

  host.faults.ignoredBios = [];
  await w.apply();
  expect(host.bios.LogicalProc).toBe("Disabled");
  await w.expectEmptyPlan();
});
