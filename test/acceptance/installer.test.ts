import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { isolatedEnvironment } from "../../scripts/setup/provider";
import { api, lab, machine, proxy, unique, until } from "./support";
import { startCommand } from "./support/command";
import { installedPackage } from "./support/package";

/** The example with its own inventory, pointed at these machines through a proxy. */
async function installer(machines) {
  const { dir } = await installedPackage({ example: "examples/installer" });
  const [ironic, file] = [await proxy(), join(dir, "inventory.yaml")];
  const sample = parse(readFileSync(file, "utf8"));
  const hosts = machines.map(({ address, username, password, mac }, index) => {
    return { name: unique(sample.hosts[index].name), mac, bmc: { address, username, password } };
  });
  const { url, checksum } = lab.image;
  const text = stringify({ ...sample, ironic_url: ironic.url, image: { url, checksum }, hosts });
  const start = (content = text) => {
    writeFileSync(file, content);
    return startCommand(process.execPath, ["install.mjs", "inventory.yaml"], dir, isolatedEnvironment());
  };
  return { ironic, text, start, names: hosts.map(({ name }) => name) };
}

test("one failing host fails the installer and spares the rest, and a second run makes three masters", async () => {
  const machines = [await machine(), await machine(), await machine({ faults: { failSteps: ["write_image"] } })];
  const { start, names } = await installer(machines);

  const first = await start().result;
  expect(first.stderr).toMatch(new RegExp(`^${names[2]}: FAILED: .*write_image`, "s"));
  expect(first.stdout).toMatch(new RegExp(`${names[0]}: available\n.*${names[0]}: active\n.*2 of 3 hosts are up`, "s"));
  expect(first.code).toBe(1);

  machines[2].faults.failSteps = [];
  const boots = () => machines.slice(0, 2).map(({ bootCount }) => bootCount);
  const before = boots();
  expect(await start().result).toMatchObject({ code: 0, stderr: "", stdout: expect.stringContaining("3 of 3") });
  expect(boots()).toEqual(before);
  for (const [index, host] of machines.entries()) {
    expect(await api.node(names[index])).toMatchObject({ provision_state: "active" });
    expect([host.volumes.length, host.image?.url]).toEqual([1, lab.image.url]);
    expect(host.history).toContain("bios");
  }
});

test("the installer leaves alone a node of the same name that is not its own, and stops at Ctrl-C", async () => {
  const { start, names, ironic } = await installer([await machine()]);
  await api.enroll(undefined, { name: names[0] });
  expect(await start().result).toMatchObject({ code: 1, stderr: expect.stringContaining("already exists") });
  expect(ironic.writes().filter(({ status }) => status < 400)).toEqual([]);

  ironic.clear();
  ironic.rule = () => "reset";
  const running = start();
  await until(() => ironic.requests.length > 0);
  expect(await running.interrupt()).toMatchObject({ code: 1, stderr: expect.stringContaining("Interrupted") });
});

test("a bad inventory ends with status 2 and the cause, before any request", async () => {
  const { start, text, ironic } = await installer([await machine()]);
  for (const [content, cause] of [
    [text.replace(/mac: .*/, "mac: 52:54"), /Not a MAC address.*hosts\[0\]\.mac/s],
    [text.replace("password:", "password: s3cret: "), /^(?!.*s3cret).*at line \d+/s],
    [Buffer.from(`\ufeff${text}`, "utf16le"), /utf-8/i],
    [text + " ".repeat(2 ** 20), /larger than 1 MiB/],
  ]) {
    expect(await start(content).result).toMatchObject({ code: 2, stderr: expect.stringMatching(cause) });
  }
  expect(ironic.requests).toEqual([]);
});
