import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../lab/http";
import {
  api,
  cleanUp,
  executable,
  imageBlock,
  lab,
  machine,
  machineBlocks,
  unique,
  until,
  workspace,
} from "../acceptance/support";
import { startCommand } from "../acceptance/support/command";
import { mirror } from "../acceptance/support/fleet";
import { newestPython } from "../acceptance/support/shared";
import { emptyFolder, publishing, sha256, startUp, upEnvironment } from "../acceptance/support/up";

/** Runs `up --prepare` with files of the user's own, and an Ironic that is at hand. */
async function prepare(change = {}, env = {}) {
  const dir = emptyFolder();
  const options = { "agent-kernel": "file", "agent-ramdisk": "file", bootloader: "file", ...change };
  writeFileSync(join(dir, "file"), "no kernel for amd64");
  const args = Object.entries(options).flatMap(([name, value]) => (value ? [`--${name}`, value] : []));
  const all = upEnvironment({ XDG_CACHE_HOME: dir, IRONIC_PYTHON: newestPython, TMPDIR: dir, ...env });
  return startCommand(executable, ["up", "--prepare", ...args], dir, all).result;
}

test.concurrent(
  "a downloaded agent must match its checksum, and a foreign kernel needs its own bootloader",
  async () => {
    const [damaged, unsummed] = await Promise.all([
      serve(publishing("half", sha256("whole"))),
      serve(publishing("whole", "")),
    ]);
    cleanUp(() => Promise.all([damaged.close(), unsummed.close()]));
    const refusal = (text) => ({ code: 1, stderr: expect.stringContaining(text) });

    expect(await prepare({ "agent-ramdisk": `${damaged.url}/a` })).toMatchObject(
      refusal(`should be ${sha256("whole")}`),
    );
    expect(await prepare({ "agent-ramdisk": `${unsummed.url}/a` })).toMatchObject(refusal("has no checksum"));
    expect(await prepare({ "agent-ramdisk": `${unsummed.url}/a#sha256=${sha256("whole")}` })).toMatchObject({
      code: 0,
    });
    expect(await prepare({ bootloader: undefined })).toMatchObject(refusal("is no Linux kernel for amd64"));
  },
);

test.concurrent(
  "an Ironic that was not tested must first deploy a simulated machine, once",
  async () => {
    const env = { IRONIC_PYTHON: "/usr/bin/python3", XDG_CACHE_HOME: emptyFolder() };
    // This Ironic starts, and cannot build a boot ISO.
    const broken = emptyFolder();
    writeFileSync(join(broken, "mkisofs"), "#!/bin/sh\necho out of order >&2; exit 1\n", { mode: 0o755 });
    expect(await prepare({}, { ...env, PATH: `${broken}:${process.env.PATH}` })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/has failed its trial.*mkisofs/s),
    });

    expect(await prepare({}, env)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("first deploys a simulated"),
    });
    expect(await prepare({}, env)).toMatchObject({ code: 0, stderr: expect.not.stringContaining("simulated") });
  },
  900_000,
);

test.concurrent(
  "a machine is erased and rescued, its power button is recorded and not undone, and it moves to a larger Ironic",
  async () => {
    const dir = emptyFolder();
    writeFileSync(join(dir, "ironic.conf"), "[conductor]\nsync_power_state_interval = 1\n");
    const up = await startUp(dir, ["--virtual", "1"]);
    const host = await machine({ id: unique("moving") }, { url: up.variables.IRONIC_ENDPOINT, folder: emptyFolder() });
    const hcl = (url, more = "") => `
    resource "ironic_node" "a" {
      name = "${host.id}"
      ${machineBlocks(host)}
    }
    resource "ironic_deployment" "a" {
      node_uuid = ironic_node.a.id
      ${imageBlock({ url, checksum: `${url}.sha256` })}
      ${more}
    }`;
    const ownImage = `${up.variables.TF_VAR_images_url}/virtual.raw`;
    const w = workspace(hcl(ownImage), { provider: "", env: up.variables });
    await w.apply();
    expect(host.history.filter((step) => step.includes("erase"))).toEqual([
      "deploy.erase_devices_metadata",
      "deploy.erase_devices_express",
    ]);
    await w.write(hcl(ownImage, 'rescue { password_wo = "let me in" }')).apply();
    expect([host.bootedFrom, host.rescuePassword]).toEqual(["Cd", expect.any(String)]);
    await w.write(hcl(ownImage)).apply();

    await up.api.put(`/nodes/${host.id}/states/power`, { target: "power off" });
    await up.api.settled(host.id);
    host.powerOn();
    const history = [...host.history];
    await until(
      async () => (await up.api.node(host.id)).power_state === "power on" || host.power === "Off",
      "a power check",
    );
    expect([
      host.power,
      (await up.api.node(host.id)).driver_internal_info.agent_continue_if_secure_erase_failed,
    ]).toEqual(["On", true]);
    await up.interrupt();

    for (const name of Object.keys(up.variables)) delete w.env[name];
    const image = readFileSync(join(dir, "images/virtual.raw"));
    const files = await serve(({ path }) => ({
      status: 200,
      body: path.endsWith(".sha256") ? Buffer.from(`${sha256(image)}  virtual.raw\n`) : image,
    }));
    cleanUp(files.close);
    await w.provider(`url = "${lab.url}"\nrestore = true`).apply();
    await w.write(hcl(`${files.url}/virtual.raw`)).apply();
    expect([(await api.node(host.id)).provision_state, host.history]).toEqual(["active", history]);
    await w.expectEmptyPlan();
  },
);

test.concurrent("a machine with Secure Boot on is left alone, until up is told to boot it", async () => {
  const [dir, kernel] = [emptyFolder(), join(emptyFolder(), "kernel")];
  writeFileSync(kernel, "HdrS".padStart(0x206));
  const agent = ["--agent-kernel", kernel, "--agent-ramdisk", kernel];
  const up = await startUp(dir, agent);
  const host = await machine({ id: unique("secure") }, { url: up.variables.IRONIC_ENDPOINT, folder: emptyFolder() });
  host.secureBoot = true;
  const w = workspace(`resource "ironic_node" "a" {\nname = "${host.id}"\n${machineBlocks(host)}\n}`, {
    provider: "",
    env: up.variables,
  });
  expect(await w.applyFails()).toMatch(/Secure Boot is on.*--secure-boot/s);

  host.powerOn();
  const history = [...host.history];
  await up.api.provision(host.id, "adopt");
  const requests = [
    { target: "rebuild" },
    { target: "deleted" },
    { target: "rescue", rescue_password: "let me in" },
    { target: "service", service_steps: [{ interface: "deploy", step: "burnin_cpu" }] },
  ];
  const provision = ({ api }, body) => api.request("PUT", `/nodes/${host.id}/states/provision`, body);
  for (const body of requests)
    expect(JSON.stringify([body, await provision(up, body)])).toMatch(/400.*Secure Boot is on/);
  expect([(await up.api.node(host.id)).provision_state, host.history]).toEqual(["active", history]);
  await up.interrupt();

  const consenting = await startUp(dir, [...agent, "--secure-boot"]);
  expect((await provision(consenting, { target: "deleted" })).status).toBe(202);
  await consenting.kill();
});

test.concurrent("a server starts three times on its way to a system with RAID, BIOS and an inventory", async () => {
  const up = await startUp(emptyFolder(), ["--virtual", "1"]);
  const home = { url: up.variables.IRONIC_ENDPOINT, folder: emptyFolder() };
  const [host, refusing] = [await machine({}, home), await machine({ faults: { failBios: true } }, home)];
  const url = `${up.variables.TF_VAR_images_url}/virtual.raw`;
  const node = (server) => `
    resource "ironic_node" "a" {
      name    = "${server.id}"
      inspect = true
      ${machineBlocks(server)}
      ${mirror()}
      bios { smt = false }
    }`;
  const system = (text) => `
    resource "ironic_deployment" "a" {
      node_uuid = ironic_node.a.id
      on_change = "rebuild"
      user_data = "${text}"
      ${imageBlock({ url, checksum: `${url}.sha256` })}
    }`;
  const options = { provider: "", env: up.variables };
  const w = workspace(node(host) + system("first"), options);
  await w.apply();
  expect(host).toMatchObject({ bootCount: 3, bootedFrom: "Hdd", bios: { LogicalProc: "Disabled" } });
  expect(host.history.filter((step) => step === "bios")).toHaveLength(1);
  const { inventory } = await up.api.get(`/nodes/${host.id}/inventory`);
  expect(inventory.disks.map(({ size }) => size)).toContain(100 * 2 ** 30);

  await w.write(node(host) + system("second")).apply();
  expect(host).toMatchObject({ bootCount: 3 + 2, deployCount: 2 });

  const bare = await machine({ macs: ["52:54:00:00:cc:01", "52:54:00:00:cc:02"] }, home);
  await workspace(node(bare).replace(/port {.*}/, "") + system("first"), options).apply();
  expect(bare).toMatchObject({ bootCount: 3, bootedFrom: "Hdd" });
  expect((await up.api.ports(bare.id)).map(({ address }) => address).sort()).toEqual(bare.macs);

  expect(await workspace(node(refusing), options).applyFails()).toContain("A configuration job is already pending");
  expect(refusing.volumes).toEqual([]);
  await up.kill();
});
