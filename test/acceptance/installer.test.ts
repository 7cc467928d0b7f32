import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { isolatedEnvironment } from "../../server/host";
import { api, lab, machine, proxy, unique, until } from "./support";
import { startCommand } from "./support/command";
import { installedPackage } from "./support/package";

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
  const start = (content = text, checksum = lab.image.checksum, ...flags) => {
    writeFileSync(file, content);
    const args = ["install.mjs", ...flags, "install-config.yaml", ironic.url, lab.image.url, checksum];
    return startCommand(process.execPath, args, dir, isolatedEnvironment());
  };
  return { ironic, text, start, names: baremetal.hosts.map(({ name }) => name) };
}

const succeeded = (count) => ({ code: 0, stderr: "", stdout: expect.stringContaining(`${count} of ${count} hosts`) });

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
    expect(await first.interrupt()).toMatchObject({ code: 1, stderr: expect.stringContaining("Interrupted") });
    releases.forEach((release) => release());

    const second = await start().result;
    expect(second).toMatchObject(succeeded(3));
    expect(second.stdout).toContain(`Node "${names[0]}": active`);
    expect(second.stdout).not.toContain(machines[0].password);
    machines.forEach(expectInstalledOnce);

    const histories = machines.map(({ history }) => [...history]);
    ironic.clear();
    expect(await start().result).toMatchObject(succeeded(3));

    ironic.rule = ({ method }) => (method === "PATCH" ? "reset" : undefined);
    const writes = ironic.writes().length;
    const fourth = start();
    await until(() => ironic.writes().length > writes);
    expect(await fourth.interrupt()).toMatchObject({ code: 1, stderr: expect.stringContaining("Interrupted") });
    ironic.rule = undefined;

    expect(await start().result).toMatchObject(succeeded(3));
    expect([ironic.sentVerbs(), machines.map(({ history }) => history)]).toEqual([[], histories]);
    for (const host of machines) expect(host.history).toContain("bios");
  },
);

test.concurrent(
  "a mistyped BMC address and a failed deployment spare the rest, and the next run finishes",
  async () => {
    const machines = [await machine(), await machine(), await machine({ faults: { failSteps: ["write_image"] } })];
    const { start, names, text } = await installer(machines);

    const first = await start(text.replace(machines[1].address, `${machines[1].address}x`)).result;
    expect(first.stderr).toMatch(
      new RegExp(`^${names[1]}: FAILED: .*names no system.*${names[2]}: FAILED: .*write_image`, "s"),
    );
    expect(first).toMatchObject({ code: 1, stdout: expect.stringContaining("1 of 3 hosts are up") });

    machines[2].faults.failSteps = [];
    const boots = machines[0].bootCount;
    expect(await start().result).toMatchObject(succeeded(3));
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

test.concurrent("bad input ends with status 2 and the cause, before any request", async () => {
  const { start, text, ironic } = await installer([await machine()]);
  for (const [cause, content, checksum] of [
    [/install-config.yaml:\d+: "52:54" is not a MAC address/, text.replace(/MACAddress: .*/, "MACAddress: 52:54")],
    [/^(?!.*s3cret)install-config.yaml:\d+: This is not valid YAML/s, text.replace("password:", "password: s3cret: ")],
    [/image.checksum: A checksum is/, text, "banana"],
  ]) {
    expect(await start(content, checksum).result).toMatchObject({ code: 2, stderr: expect.stringMatching(cause) });
  }
  expect(ironic.requests).toEqual([]);
});

test.concurrent("a host that is on is erased only with --overwrite", async () => {
  const host = await machine({ running: true });
  const { start, text } = await installer([host]);
  expect(await start().result).toMatchObject({ code: 1, stderr: expect.stringContaining("is powered on") });
  expect(host.history).toEqual([]);
  expect(await start(text, lab.image.checksum, "--overwrite").result).toMatchObject(succeeded(1));
});
