import { defaultDrives } from "../../lab/machine/disks";
import { api, hclString, imageBlock, lab as sharedLab, machine, newestLab, unique, workspace } from "./support";
import { edit, mirror } from "./support/fleet";

// This Ironic has fast track on, and inspects through the agent, for every node that does not say otherwise.
let lab;
beforeAll(async () => {
  lab = await newestLab({
    credentials: { username: "ironic", password: "s3cret" },
    settings: {
      DEFAULT: { enabled_inspect_interfaces: "agent,redfish,no-inspect", default_inspect_interface: "agent" },
      deploy: { fast_track: true },
    },
  });
});

const onLab = (hcl) =>
  workspace(hcl, {
    provider: `
      url             = "${lab.url}"
      auth_strategy   = "http_basic"
      ironic_username = "ironic"
      ironic_password = "s3cret"`,
    env: { IRONIC_FAST_TRACK: "true" },
  });

const node = (name, host, body) => `resource "ironic_node" "a" {
  name = "${name}"
  bmc {
    address  = ${hclString(host.address.replace("redfish+", "redfish-virtualmedia+"))}
    username = "${host.username}"
    password = "${host.password}"
  }
  ${body}
}
`;
const port = (host) => `port { address = "${host.mac}" }\n`;
const softwareMirror = `raid {\n software_volume { level = "1" }\n}\n`;
const deployment = (image, body = "") => `resource "ironic_deployment" "a" {
  node_uuid = ironic_node.a.id
  ${imageBlock(image)}
  ${body}
}
`;

/** Two equal disks, for a mirror. */
const twoDisks = (home = lab) => machine({ drives: defaultDrives.slice(0, 2) }, home);
const operationsOf = (w) => w.state("ironic_node.a").operations.map((operation) => operation.split(" ")[0]);
const afterInspection = (w) => operationsOf(w).slice(operationsOf(w).indexOf("inspect") + 1);

test.concurrent("by the server's default a first apply boots the agent once, and a rebuild at once works", async () => {
  const [name, host] = [unique(), await twoDisks()];
  const hcl = (text) =>
    node(name, host, `inspect = true\n${port(host)}${softwareMirror}`) +
    deployment(lab.image, `on_change = "rebuild"\nuser_data = "${text}"`);
  const w = onLab(hcl("first"));
  await w.apply();
  expect(afterInspection(w)).toContain("raid.create_configuration");
  expect(host).toMatchObject({ agentBoots: 1, deployCount: 1, bootedFrom: "Hdd", arrays: [{ level: "1" }] });
  await w.expectEmptyPlan();

  await w.write(hcl("second")).apply();
  expect(host).toMatchObject({ agentBoots: 2, deployCount: 2, bootedFrom: "Hdd", power: "On" });

  await w.destroy();
  expect(host).toMatchObject({ agentBoots: 3, power: "Off", image: undefined });
});

test.concurrent("without fast track each step boots the agent, and inspection follows RAID", async () => {
  const [name, host] = [unique(), await twoDisks()];
  const body = `inspect = true\nfast_track = false\n${port(host)}${softwareMirror}`;
  const w = onLab(node(name, host, body) + deployment(lab.image));
  await w.apply();
  expect(afterInspection(w)).toEqual(["provide"]);
  expect(host).toMatchObject({ agentBoots: 4, deployCount: 1 });
});

const BMC_LINK = "52:54:00:00:bb:02";

test.concurrent.each([
  ["takes the cards that its BMC lists", {}, []],
  ["is inspected first if its BMC lists only its own link", { bmcCard: BMC_LINK, listedCards: 0 }, [BMC_LINK]],
])("a node without a port %s, and is inspected after its RAID", async (_title, faults, otherPorts) => {
  const [name, host] = [unique(), await machine({ faults }, lab)];
  const w = onLab(node(name, host, `inspect = true\n${mirror()}`));
  await w.apply();
  expect(afterInspection(w)).toEqual(["raid.delete_configuration", "raid.create_configuration", "inspect", "provide"]);
  expect((await lab.api.ports(name)).map(({ address }) => address).sort()).toEqual([host.mac, ...otherPorts].sort());
  const { inventory } = await lab.api.get(`/nodes/${name}/inventory`);
  expect(inventory.disks).toEqual(host.disks);
});

test.concurrent(
  "an inspection through the BMC does not leave Ironic waiting for the agent from before it",
  async () => {
    const [name, host] = [unique(), await twoDisks()];
    const body = `inspect = true\ninspect_interface = "redfish"\n${port(host)}${softwareMirror}`;
    await onLab(node(name, host, body)).apply();
    expect(host.agentBoots).toBe(2);
    expect((await lab.api.node(name)).provision_state).toBe("available");
  },
);

test.concurrent("fast_track on a node shares one boot on any Ironic, and changing it touches no machine", async () => {
  const [name, host] = [unique(), await twoDisks(sharedLab)];
  const idle = (setting) => node(name, host, `inspect = true\n${setting}\n${port(host)}${softwareMirror}`);
  const w = workspace(idle("fast_track = true"));
  await w.apply();
  expect(host).toMatchObject({ agentBoots: 1, power: "On" });
  await w.expectEmptyPlan();

  const before = [...host.history];
  await w.write(idle('driver_info = { fast_track = "true" }')).apply();
  await w.expectEmptyPlan();
  const both = idle('fast_track = false\ndriver_info = { fast_track = "true" }');
  expect(await w.write(both).planFails()).toContain("driver_info sets fast_track too");
  await w.write(idle("")).apply();
  expect((await api.node(name)).driver_info).not.toHaveProperty("fast_track");
  await w.write(idle("fast_track = true")).apply();
  await edit(name, { "driver_info/fast_track": "off" });
  await w.apply();
  await w.run(["state", "rm", "ironic_node.a"]);
  await w.run(["import", "ironic_node.a", name]);
  expect(w.state("ironic_node.a").fast_track).toBe(true);
  await w.apply();
  expect(host.history).toEqual(before);

  const deployed = (text) =>
    idle("fast_track = true") + deployment(sharedLab.image, `on_change = "rebuild"\nuser_data = "${text}"`);
  await w.write(deployed("first")).apply();
  expect(host).toMatchObject({ agentBoots: 1, deployCount: 1, bootedFrom: "Hdd" });
  await w.write(deployed("second")).apply();
  expect(host).toMatchObject({ agentBoots: 2, deployCount: 2, bootedFrom: "Hdd" });
});
