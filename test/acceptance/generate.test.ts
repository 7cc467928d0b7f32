import { readdirSync, readFileSync, truncateSync } from "node:fs";
import { join, resolve } from "node:path";
import { freePort } from "../../server/http";
import { sshKeyPair } from "../lib/network/keys";
import {
  api,
  executable,
  type Json,
  lab,
  machine,
  privateLab,
  proxy,
  unique,
  workspace,
  type Workspace,
} from "./support";
import { cli } from "./support/cli";
import { startCommand } from "./support/command";
import { systemsOn } from "./support/health";

const SAMPLES = resolve(__dirname, "../../examples/inventories");
const VARIANTS = resolve(__dirname, "../fixtures/inventories");
const PASSWORD = "sample-secret-0";

const IMAGE = ["--image", lab.image.url, "--checksum", lab.image.checksum];

const run = (space: Workspace, ...args: string[]) =>
  startCommand(executable, ["generate", ...args], space.dir, space.env).result;

/** Generates the workspace's whole configuration, and has both CLIs check it. */
async function generateInto(space: Workspace, ...args: string[]) {
  const { code, stdout, stderr } = await run(space, ...args);
  expect({ code, stderr }).toMatchObject({ code: 0 });
  expect(stdout + stderr).not.toContain("sample-secret");
  space.write("", "provider.tf").write(stdout);
  // Some samples name their root disk as the kernel does, which is worth a warning. Nothing else is.
  const expected = stdout.includes("/dev/sda") ? ["A disk's name can change between boots"] : [];
  const chosen = space.cli;
  for (space.cli of ["tofu", "terraform"] as const) {
    expect(await space.run(["fmt", "-check", "-diff"])).toMatchObject({ code: 0, stdout: "" });
    const validation = await space.run(["validate", "-json"]);
    expect(validation).toMatchObject({ code: 0, errors: "" });
    expect(validation.diagnostics.map(({ summary }) => summary)).toEqual(expected);
  }
  space.cli = chosen;
  return stderr;
}

/** A sample, with the BMCs of these machines, the lab's image, and names that no other test has. */
function sample(name: string, machines: Json[], prefix: string) {
  const macs = machines.map(({ mac }) => mac);
  return readFileSync(join(SAMPLES, name), "utf8")
    .replace(/redfish\+http:\S+:800(\d)[\w/]+/g, (_, index) => machines[index].address)
    .replace(/52:54:00[\d:]+/g, () => macs.shift())
    .replace(/\b(master|worker|database|compute|storage)-\d/g, `${prefix}-$&`)
    .replace(/\b(compute|storage),/g, `${prefix},`)
    .replace(/http:\S+qcow2/, lab.image.url)
    .replace(/[\da-f]{64}/, lab.image.checksum);
}

const twoMachines = (second = {}) =>
  Promise.all([{}, second].map((options) => machine({ username: "admin", password: PASSWORD, ...options })));

test.concurrent("an install-config.yaml applies, with a password for each host", async () => {
  const [prefix, machines] = [unique(), await twoMachines({ password: "sample-secret-1" })];
  const variables = { bmc_password: PASSWORD, bmc_passwords: { [`${prefix}-master-1`]: "sample-secret-1" } };
  const space = workspace("", { variables }).write(sample("install-config.yaml", machines, prefix), "input.yaml");
  expect(await generateInto(space, "input.yaml", "--url", lab.url)).toContain("MAY ERASE THE DISKS of 2 machines");
  await space.apply();
  expect(await api.node(`${prefix}-master-1`)).toMatchObject({
    provision_state: "available",
    traits: ["CUSTOM_MASTER"],
    properties: {
      root_device: { size: ">= 100", rotational: false },
      capabilities: expect.stringContaining("boot_mode:bios"),
    },
  });
  await space.expectEmptyPlan();
});

test.concurrent("Metal3 manifests build and deploy one host, and adopt the other untouched", async () => {
  const [prefix, machines, front] = [unique(), await twoMachines({ running: true }), await proxy()];
  const variables = { bmc_password: PASSWORD, user_data_worker: "#cloud-config\n" };
  const space = workspace("", { variables }).write(sample("baremetalhosts.yaml", machines, prefix), "input");
  const said = await generateInto(space, "input", "--url", front.url);
  expect(said).toContain(`ERASES THE DISKS of 1 machine:\n  ${prefix}-worker-0 (`);
  await space.apply();

  const [built, adopted] = await Promise.all([`${prefix}-worker-0`, `${prefix}-database-0`].map(api.node));
  expect([built.provision_state, adopted.provision_state]).toEqual(["active", "active"]);
  expect(built.raid_config.logical_disks).toMatchObject([{ raid_level: "1" }]);
  expect(machines[0].image).toMatchObject({ url: lab.image.url });
  const moves = front.writes().filter(({ path }) => path.includes(`${adopted.uuid}/states/`));
  expect(moves.map(({ body }) => body.target)).toEqual(["manage", "adopt"]);
  expect(machines[1].power).toBe("On");
  await space.expectEmptyPlan();
});

test.concurrent("a rack sheet applies, and text that looks like HCL reaches Ironic as text", async () => {
  const [prefix, machines] = [unique(), await twoMachines()];
  const name = `${prefix} \${file("x")} %{ if a } $\${b} $$\${c} %%{d} $%{e} $$ \\n "é" \u0007\nend`;
  const sheet = sample("rack.csv", machines, prefix).replace(
    `${prefix}-storage-0`,
    () => `"${name.replaceAll('"', '""')}"`,
  );
  const space = workspace("", { variables: { bmc_password: PASSWORD }, env: { IRONIC_ENDPOINT: lab.url } });
  await generateInto(space.write(sheet, "rack.csv"), "rack.csv");
  await space.apply();
  const { nodes } = await api.get(`/nodes/detail?resource_class=${prefix}&sort_key=name`);
  expect(nodes).toMatchObject([
    { name: `${prefix}-compute-0`, provision_state: "available" },
    { description: name, provision_state: "available" },
  ]);
  expect(nodes[0].traits.sort()).toEqual(["CUSTOM_GPU", "CUSTOM_RACK_1"]);
  expect(await api.ports(nodes[0].uuid)).toMatchObject([{ address: machines[0].mac }]);
  await space.expectEmptyPlan();
});

test.concurrent("a sheet of 17 columns gives running systems with their networks", async () => {
  const twoCards = () => {
    const tail = unique("").slice(1).match(/../g)!.join(":");
    return machine({ id: unique(), macs: [`52:00:${tail}`, `52:01:${tail}`], username: "admin", password: PASSWORD });
  };
  const machines = [await twoCards(), await twoCards()];
  const [systems, { key }] = [await systemsOn(machines), sshKeyPair("me@example")];
  // The static addresses lead nowhere, so each system has a health URL on loopback.
  const header =
    "Rack,U,Hostname,Role,Health URL,Service Tag,iDRAC IP,iDRAC User,iDRAC Password,NIC1 MAC,NIC2 MAC," +
    "IP Address,Netmask,Gateway,VLAN,Switch,Switch Port";
  const rows = machines.map(({ id, address, macs }, n) => [
    ...["R1", n + 1, id, `${id}-role`, `${systems.url}/${n}`, id, address, "admin", PASSWORD, ...macs],
    ...[`192.0.2.1${n}`, "255.255.255.128", "192.0.2.1", 110 + n, "leaf-1", `Gi0/${n}`],
  ]);
  const space = workspace("", { variables: { bmc_password: PASSWORD } });
  space.write([header, ...rows].join("\r\n"), "rack.csv").write(key, "id.pub");
  const said = await generateInto(space, ...IMAGE, "--ssh-key", "id.pub", "--url", lab.url, "rack.csv");
  expect(said).toContain("ERASES THE DISKS of 2 machines");
  expect(space.read("main.tf")).not.toContain("tcp");
  expect(space.read("main.tf")).toMatch(new RegExp(`serial += "${machines[0].id}"`));
  await space.apply();

  for (const [n, host] of machines.entries()) {
    expect(systems.serves(host)).toBe(true);
    expect(await api.node(host.id)).toMatchObject({
      provision_state: "active",
      inspection_finished_at: expect.any(String),
      extra: { rack: "R1", service_tag: host.id, switch_port: `Gi0/${n}` },
    });
    const { metaData, networkData }: Json = host.configDrive;
    expect(metaData).toMatchObject({ hostname: host.id, public_keys: { "key-0": key } });
    const [card, vlan] = networkData.links;
    expect(card).toMatchObject({ type: "phy", ethernet_mac_address: host.macs[0] });
    expect(vlan).toMatchObject({ type: "vlan", vlan_id: 110 + n, vlan_link: card.id });
    expect(networkData.networks).toMatchObject([
      { link: vlan.id, ip_address: `192.0.2.1${n}`, netmask: "255.255.255.128", routes: [{ gateway: "192.0.2.1" }] },
    ]);
  }
  await space.expectEmptyPlan();
});

test.concurrent("--for-each plans the same as separate resources, for hosts of every shape", async () => {
  const prefix = unique();
  const variables = { bmc_password: PASSWORD, bmc_username: "admin", user_data_worker: "#cloud-config\n" };
  const files = {
    "hosts.yaml": readFileSync(join(SAMPLES, "baremetalhosts.yaml"), "utf8")
      .replace(/http:\S+qcow2/, lab.image.url)
      .replace("/dev/sda", "/dev/disk/by-path/pci-0"),
    "rack.csv": `name,bmc,mac,ip,vlan,bond,role
${prefix}-a,127.0.1.1,52:54:00:fe:00:01 52:54:00:fe:00:02,192.0.2.1/24,7,lacp,\${web}
${prefix}-b,127.0.1.2,52:54:00:fe:00:03,dhcp,,,
${prefix}-c,127.0.1.3,,,,,`,
    "nodes.json": JSON.stringify({ nodes: [{ name: `${prefix}-d`, driver: "fake-hardware" }] }),
  };
  const planned = async (...flags: string[]) => {
    const space = workspace("", { variables });
    for (const [name, text] of Object.entries(files)) space.write(text, name);
    await generateInto(space, ...IMAGE, "--ready=none", "--url", lab.url, ...flags, ...Object.keys(files));
    return (await space.plan()).changes.map(({ after }) => JSON.stringify(after)).sort();
  };
  const separate = await planned();
  expect(separate).toHaveLength(11);
  expect(await planned("--for-each")).toEqual(separate);
});

test.concurrent("importing a running Ironic moves no machine, and the next plan is empty", async () => {
  const own = await privateLab({ settings: { api: { max_limit: 3 } } });
  const { api } = own;
  const through = async ({ uuid }: Json, ...verbs: string[]) => {
    for (const verb of verbs) await api.provision(uuid, verb);
    return uuid;
  };
  const fake = (fields: object) => api.enroll(undefined, { automated_clean: false, ...fields });
  const image = (image_source: string) => ({ image_source, image_checksum: "0".repeat(32) });

  const running = await machine({ running: true, password: PASSWORD }, own);
  const properties = { root_device: { size: ">= 10" }, cpus: 4 };
  const real = await api.enroll(running, { name: "db.1", properties, description: "${not} %{hcl}" });
  await through(real, "manage", "adopt");
  const driver_info = { redfish_address: "127.0.0.1:1", redfish_password: PASSWORD, redfish_verify_ca: false };
  await api.post("/nodes", { name: "db-1", driver: "redfish", driver_info, raid_interface: "no-raid" });
  await api.post("/nodes", { name: "no-address", driver: "redfish" });
  await through(await fake({ name: undefined, driver_info: { fake_password: PASSWORD } }), "manage");
  await through(await fake({ name: "odd", properties: { root_device: { colour: "red" } } }), "manage", "provide");
  const signed = await fake({ name: "signed", instance_info: image(`http://u:${PASSWORD}@127.0.0.1/os.img`) });
  await through(signed, "manage", "provide", "active");

  const pooled = await through(await fake({ name: "pooled", resource_class: "pool" }), "manage", "provide");
  await api.put(`/nodes/${pooled}/traits`, { traits: ["CUSTOM_B", "CUSTOM_A"] });
  await api.put(`/nodes/${pooled}/states/power`, { target: "power off" });
  await api.settled(pooled);
  await api.allocate({ resource_class: "pool", traits: ["CUSTOM_A"] });
  await api.allocate({ name: "unmet", resource_class: "none" });
  await api.settled(pooled);
  await api.patch(`/nodes/${pooled}`, [{ op: "add", path: "/instance_info", value: image("http://127.0.0.1/os.img") }]);
  await api.provision(pooled, "active");
  await api.patch(`/nodes/${pooled}`, [{ op: "add", path: "/protected", value: true }]);

  const front = await proxy(undefined, own);
  const snapshot = async () =>
    Promise.all(
      [real.uuid, signed.uuid, pooled].map(async (uuid) => {
        const { provision_state, provision_updated_at, power_state, instance_info, allocation_uuid } =
          await api.node(uuid);
        return { provision_state, provision_updated_at, power_state, instance_info, allocation_uuid };
      }),
    );
  const before = await snapshot();
  expect(before.map(({ provision_state }) => provision_state)).toEqual(["active", "active", "active"]);

  const space = workspace("", { variables: { image_url_signed: signed.instance_info.image_source } });
  const said = await generateInto(space, "--from-ironic", "--url", front.url);
  expect(said).toContain("7 nodes, 1 allocation and 3 deployments");
  expect(said).toContain("The allocation unmet holds none of the nodes");
  await space.apply();
  expect(space.addresses()).toHaveLength(11);
  await space.expectEmptyPlan();
  const written = front
    .writes()
    .flatMap(({ method, path, body }) => (method === "PATCH" ? body.map((op: Json) => op.path) : path));
  // The unnamed node gets a name, and the address without a scheme gets the one that Ironic assumed.
  expect(written.sort()).toEqual(["/driver_info/redfish_address", "/name"]);
  expect((await api.node("db-1")).driver_info.redfish_address).toBe("https://127.0.0.1:1");
  expect(await snapshot()).toEqual(before);
  expect(running.power).toBe("On");
});

test.concurrent("a node that somebody changes after the lists were read is named and left out", async () => {
  const own = await privateLab();
  const { api } = own;
  for (const name of ["stays", "undeployed", "deleted", "released"]) {
    const { uuid } = await api.enroll(undefined, { name, resource_class: name, automated_clean: false });
    await api.provision(uuid, "manage");
    await api.put(`/nodes/${uuid}/states/power`, { target: "power off" });
    await api.settled(uuid);
    await api.provision(uuid, "provide");
    if (name === "released") await api.allocate({ name, resource_class: name });
    else await api.provision(uuid, "active");
  }
  const change = async () => {
    await api.provision("undeployed", "deleted");
    await api.provision("deleted", "deleted");
    await api.delete("/nodes/deleted");
    await api.delete("/allocations/released");
  };
  let changed;
  const front = await proxy(async ({ path }) => {
    if (/^\/v1\/(nodes|allocations)\/[\da-f-]{36}/.test(path)) await (changed ??= change());
  }, own);

  const { code, stdout, stderr } = await run(workspace(), "--from-ironic", "--url", front.url);
  expect({ code, stderr }).toMatchObject({ code: 0 });
  expect(stdout.match(/^resource .*"/gm)).toEqual([
    'resource "ironic_node" "stays"',
    'resource "ironic_deployment" "stays"',
  ]);
  for (const name of ["undeployed", "deleted", "released"]) expect(stderr).toContain(`Node ${name} changed while`);
});

describe("without a server", () => {
  const space = workspace();

  test.each(readdirSync(VARIANTS).filter((name) => !name.startsWith(".")))(
    "%s reads as the clean file",
    async (name) => {
      const clean = readdirSync(SAMPLES).find((sample) => sample.split(".")[0] === name.split(".")[0])!;
      const [found, wanted] = await Promise.all([run(space, join(VARIANTS, name)), run(space, join(SAMPLES, clean))]);
      expect(found).toMatchObject({ code: 0, stdout: wanted.stdout });
    },
  );

  test("files of several kinds give one configuration, and --no-provider leaves the preamble out", async () => {
    // The samples describe the same two machines, so each copy gets BMCs of its own.
    const names = readdirSync(SAMPLES);
    names.forEach((name, n) => {
      space.write(readFileSync(join(SAMPLES, name), "utf8").replaceAll("127.0.0.1", `127.0.0.${n + 1}`), name);
    });
    const { stdout } = await run(space, "--no-provider", ...names);
    expect(stdout.match(/^resource "ironic_node"/gm)).toHaveLength(6);
    expect(stdout.match(/^(variable "bmc_password"|terraform|provider)/gm)).toEqual(['variable "bmc_password"']);
  });

  test("a failure prints no configuration, and wrong usage ends with 2", async () => {
    space.write("", "large.csv").write("name,bmc,user,mac\na,127.0.0.1,admin,nonsense\n", "bad.csv");
    truncateSync(join(space.dir, "large.csv"), 2 ** 30);
    const cases: [string[], number, string][] = [
      [["large.csv"], 1, "large.csv: It is over the limit of 16 MiB."],
      [["bad.csv"], 1, "bad.csv:2: "],
      [["absent.csv"], 1, "absent.csv: There is no such file."],
      [["-"], 1, "standard input:1: "],
      [["--from-ironic"], 1, "Ironic's URL is not set"],
      [["--from-ironic", "--timeout=0", `--url=http://127.0.0.1:${await freePort()}`], 1, "doctor"],
      [[], 2, "Name a file"],
      [["bad.csv", "--from-ironic"], 2, "not both"],
    ];
    for (const [args, code, message] of cases) {
      expect(await run(space, ...args)).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(message) });
    }
  });
});

test.concurrent("Ironic takes the agent's network that a Secret's NMState gives", async () => {
  const host = await machine({ id: unique("nmstate") });
  const nmstate = `interfaces:
  - {name: eno1, type: ethernet, mac-address: "${host.mac}"}
  - {name: bond0, type: bond, link-aggregation: {mode: active-backup, port: [eno1]}}
  - {name: prod, type: vlan, vlan: {base-iface: bond0, id: 110}, ipv4: {address: [{ip: 192.0.2.11, prefix-length: 25}]}}
routes: {config: [{destination: 0.0.0.0/0, next-hop-address: 192.0.2.1, next-hop-interface: prod}]}`;
  const spec = {
    bootMACAddress: host.mac,
    bmc: { address: host.address, credentialsName: "all" },
    preprovisioningNetworkDataName: "all",
  };
  const objects = [
    { kind: "BareMetalHost", metadata: { name: host.id, labels: { "example.com/rack": "a1" } }, spec },
    { kind: "Secret", metadata: { name: "all" }, stringData: { username: host.username, nmstate } },
  ];
  const w = workspace("", { variables: { bmc_password: host.password } });
  w.write(objects.map((object) => JSON.stringify(object)).join("\n---\n"), "hosts.yaml");
  await w.write((await cli(["generate", "--no-provider", `${w.dir}/hosts.yaml`])).stdout).apply();
  expect(await api.node(host.id)).toMatchObject({
    network_data: { networks: [{ ip_address: "192.0.2.11", routes: [{ gateway: "192.0.2.1" }] }] },
    extra: { "example.com/rack": "a1" },
  });
  await w.expectEmptyPlan();
});
