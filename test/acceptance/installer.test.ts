import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { isolatedEnvironment } from "../../server/host";
import { api, lab, machine, proxy, unique, until } from "./support";
import { startCommand } from "./support/command";
import { installedPackage } from "./support/package";
import { imageServer } from "./support/systems";

/** The example with its own install-config.yaml, pointed at these machines through a proxy. */
async function installer(machines) {
  const { dir } = await installedPackage({ example: "examples/installer" });
  const [ironic, file] = [await proxy(), join(dir, "install-config.yaml")];
  const config = parse(readFileSync(file, "utf8"));
  const { baremetal } = config.platform;
  baremetal.hosts = machines.map(({ address, username, password, mac }, index) => {
    const sample = baremetal.hosts[index];
    return { ...sample, name: unique(sample.name), bootMACAddress: mac, bmc: { address, username, password } };
  });
  const text = stringify(config, { lineWidth: 0 });
  const start = (content = text, { url, checksum } = lab.image, ...flags) => {
    writeFileSync(file, content);
    const args = ["install.mjs", ...flags, "install-config.yaml", url, checksum];
    return startCommand(process.execPath, args, dir, { ...isolatedEnvironment(), IRONIC_ENDPOINT: ironic.url });
  };
  return { ironic, text, start, names: baremetal.hosts.map(({ name }) => name) };
}

const SUCCESS = { code: 0, stderr: "" };

function expectInstalledOnce(host) {
  const raidBuilds = host.history.filter((event) => event === "create volume").length;
  expect({ raidBuilds, erases: host.eraseCount, deploys: host.deployCount, url: host.image?.url }).toEqual({
    raidBuilds: 1,
    erases: 1,
    deploys: 1,
    url: lab.image.url,
  });
}

test.concurrent(
  "interrupted in mid-install, and run again and again, it erases and deploys each host once",
  async () => {
    const machines = [await machine(), await machine(), await machine()];
    const { start, names, ironic } = await installer(machines);
    const releases = [machines[0].hold("erase_devices_metadata"), machines[1].hold("write_image")];

    const first = start();
    const stepOf = async (name, field) => (await api.request("GET", `/nodes/${name}`)).body[field]?.step;
    await until(async () => (await stepOf(names[0], "clean_step")) === "erase_devices_metadata", "the erase");
    await until(async () => (await stepOf(names[1], "deploy_step")) === "write_image", "the deployment");
    await api.waitForState(names[2], "active");
    await first.interrupt();

    // The second run says what it waits for, while the first one's work is still going on.
    ironic.clear();
    const resumed = start();
    await until(() => ironic.writes().length > 0, "the second run to reach the hosts that are enrolled");
    releases.forEach((release) => release());
    const second = await resumed.result;
    expect(second.stdout).toContain(
      `Node "${names[0]}" waits for the work that another run began: cleaning, waiting for deploy.erase`,
    );
    expect(second).toMatchObject(SUCCESS);
    expect(second.stdout).toContain(`Node "${names[0]}": active`);
    expect(second.stdout).not.toContain(machines[0].password);
    machines.forEach(expectInstalledOnce);

    const histories = machines.map(({ history }) => [...history]);
    ironic.clear();
    expect(await start().result).toMatchObject(SUCCESS);

    ironic.rule = ({ method }) => (method === "PATCH" ? "reset" : undefined);
    const writes = ironic.writes().length;
    const fourth = start();
    await until(() => ironic.writes().length > writes);
    await fourth.interrupt();
    ironic.rule = undefined;

    expect(await start().result).toMatchObject(SUCCESS);
    expect([ironic.sentVerbs(), machines.map(({ history }) => history)]).toEqual([[], histories]);
    for (const host of machines) expect(host.history).toContain("bios");
  },
);

test.concurrent(
  "a mistyped BMC address stops all before any erase, a failed deployment spares the rest, and the next run finishes",
  async () => {
    const machines = [await machine(), await machine(), await machine({ faults: { failSteps: ["write_image"] } })];
    const { start, names, text } = await installer(machines);

    const mistyped = await start(text.replace(machines[1].address, `${machines[1].address}x`)).result;
    expect(mistyped.stderr).toMatch(new RegExp(`^1 of 3 hosts failed a check.*\n${names[1]}: .*names no system`, "s"));
    expect(machines.map(({ history }) => history)).toEqual([[], [], []]);

    const first = await start().result;
    expect(first).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(new RegExp(`^1 of 3 hosts failed\\..*\n${names[2]}: .*write_image`, "s")),
    });
    const lines = first.stdout.split("\n").filter((line) => line.startsWith(`Node "${names[0]}"`));
    const endingIn = (word) => lines.findIndex((line) => line.endsWith(`: ${word}`));
    expect([endingIn("patch"), endingIn("active") > lines.findLastIndex((line) => line.includes("deploying"))]).toEqual(
      [-1, true],
    );

    machines[2].faults.failSteps = [];
    const boots = machines[0].bootCount;
    expect(await start().result).toMatchObject(SUCCESS);
    expect(machines[0].bootCount).toBe(boots);
    expect((await api.node(names[1])).driver_info.redfish_system_id).toBe(machines[1].driverInfo.redfish_system_id);
    machines.slice(0, 2).forEach(expectInstalledOnce);
    expect(machines[2]).toMatchObject({ eraseCount: 1, image: { url: lab.image.url } });
  },
);

test.concurrent("the installer leaves alone a node of the same name that is another machine's", async () => {
  const { start, names, ironic } = await installer([await machine()]);
  await api.enroll(undefined, { name: names[0] });
  expect(await start().result).toMatchObject({ code: 1, stderr: expect.stringContaining("already exists") });
  expect(ironic.writes()).toEqual([]);
});

test.concurrent("bad input ends with its cause, before any request", async () => {
  const { start, text, ironic } = await installer([await machine()]);
  for (const [cause, content, image] of [
    [/install-config.yaml:\d+: "52:54" is not a MAC address/, text.replace(/MACAddress: .*/, "MACAddress: 52:54")],
    [/^(?!.*s3cret)install-config.yaml:\d+: This is not valid YAML/s, text.replace("password:", "password: s3cret: ")],
    [/image.checksum: A checksum is/, text, { ...lab.image, checksum: "banana" }],
  ]) {
    expect(await start(content, image).result).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
  }
  expect(ironic.requests).toEqual([]);
});

test.concurrent("a host that is on is erased only with --overwrite", async () => {
  const host = await machine({ running: true });
  const { start, text } = await installer([host]);
  expect(await start().result).toMatchObject({ code: 1, stderr: expect.stringContaining("is powered on") });
  expect(host.history).toEqual([]);
  expect(await start(text, lab.image, "--overwrite").result).toMatchObject(SUCCESS);
});

test.concurrent("it looks at the image before it builds RAID, previews all, and gives a host its network", async () => {
  const host = await machine();
  const { start, text, ironic, names } = await installer([host]);
  const image = await imageServer();
  for (const [wrong, cause] of [
    [image("/missing.qcow2"), "does not exist"],
    [image("/os.raw", "0".repeat(64)), "has the sha256 digest"],
  ]) {
    expect(await start(text, wrong).result).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  }
  const { stdout } = await start(text, lab.image, "--preview").result;
  expect(stdout).toMatch(
    /: enrol, .*raid.create_configuration \(erases all disks\).*provide.*deploy \(overwrites the root disk/,
  );
  expect([ironic.writes(), host.history]).toEqual([[], []]);

  const config = parse(text);
  const ipv4 = { enabled: true, address: [{ ip: "192.0.2.7", "prefix-length": 24 }] };
  config.platform.baremetal.hosts[0].networkConfig = {
    interfaces: [{ name: "eno1", type: "ethernet", state: "up", "mac-address": host.mac, ipv4 }],
  };
  expect(await start(stringify(config)).result).toMatchObject(SUCCESS);
  expect(host.configDrive).toMatchObject({
    metaData: { hostname: names[0] },
    networkData: { networks: [{ ip_address: "192.0.2.7" }] },
  });
});

test.concurrent("twenty calls at once, with one signal or with none, print no warning", async () => {
  const { dir } = await installedPackage();
  const program = `
    import { Ironic } from "terraform-provider-ironic/ironic";
    const [ironic, image] = [new Ironic(), ${JSON.stringify(lab.image)}];
    const settings = (n) => ({ name: "${unique()}-" + n, driver: "fake-hardware", automated_clean: false });
    const hosts = Array.from({ length: 20 }, (_, n) => ({ request: { settings: settings(n) } }));
    const { signal } = new AbortController();
    const nodes = await ironic.install(hosts, { image }, { signal });
    for (const options of [undefined, { signal }]) await Promise.all(nodes.map(({ uuid }) => ironic.reboot(uuid, options)));
    await Promise.all(nodes.map(({ uuid }) => ironic.undeploy(uuid).then(() => ironic.remove(uuid, { signal }))));
    await ironic.close();`;
  const env = { ...isolatedEnvironment(), IRONIC_ENDPOINT: lab.url };
  const args = ["--trace-warnings", "--input-type=module", "-e", program];
  expect(await startCommand(process.execPath, args, dir, env).result).toMatchObject(SUCCESS);
});
