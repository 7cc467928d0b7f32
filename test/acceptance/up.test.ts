import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../lab/http";
import { ensurePrograms } from "../../server/host";
import { freePort, send } from "../../server/http";
import {
  cleanUp,
  clis,
  executable,
  imageBlock,
  lab,
  machine,
  machineBlocks,
  unique,
  until,
  workspace,
  api,
} from "./support";
import { startCommand } from "./support/command";
import { installedPackage } from "./support/package";
import { newestPython } from "./support/shared";
import { emptyFolder, spawnUp, startUp, upEnvironment } from "./support/up";
import { newUser, runIn } from "./support/user";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const recordOf = (dir) => JSON.parse(readFileSync(join(dir, "data/up.json"), "utf8"));
const publishing =
  (text, digest = sha256(text)) =>
  ({ path }) => ({
    status: 200,
    body: Buffer.from(path.endsWith(".sha256") ? `${digest}  file\n` : text),
  });
const states = async ({ api }) => (await api.get("/nodes")).nodes.map((node) => node.provision_state);

test.concurrent(
  "from the package alone, up, generate and apply give three machines, which outlast a stop and a crash",
  async () => {
    const { command } = await installedPackage();
    const w = await newUser({ provider: "", env: { NEWEST_IRONIC_PYTHON: newestPython } });
    w.write("", "provider.tf");
    const script = `set -e
      "$0" install
      "$0" generate ironic-up/machines.csv >main.tf
      "$1" init
      "$1" apply -auto-approve`;
    const first = await runIn(w, command, "up", "--virtual", "3", "--", "sh", "-c", script, command, clis.tofu);
    expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining("3 added") });
    expect(first.stderr).toContain("[ironic] machine-2: available");
    const dir = join(w.dir, "ironic-up");
    expect(existsSync(join(dir, "env"))).toBe(false);

    // The executable takes over the folder that the package has made.
    const second = await startUp(dir, ["--virtual", "3"]);
    expect(await states(second)).toEqual(["available", "available", "available"]);
    Object.assign(w.env, second.variables, { HTTPS_PROXY: undefined });
    await w.expectEmptyPlan();
    const url = `${second.variables.TF_VAR_images_url}/virtual.raw`;
    const image = imageBlock({ url, checksum: `${url}.sha256` });
    w.write(`resource "ironic_deployment" "d" {\nnode_uuid = ironic_node.machine_0.id\n${image}}`, "deployment.tf");
    await w.apply();

    await second.kill();
    await until(
      () =>
        send(second.variables.IRONIC_ENDPOINT).then(
          () => false,
          () => true,
        ),
      "Ironic to end with up",
    );
    const third = await startUp(dir);
    expect(third.variables).toEqual(second.variables);
    expect(await third.api.node("machine-0")).toMatchObject({ provision_state: "active", power_state: "power on" });
    await w.expectEmptyPlan();
    await w.destroy();
    expect(await states(third)).toEqual([]);
    expect((await third.interrupt()).code).toBe(0);
    expect(readFileSync(join(dir, "data/ironic.log"), "utf8")).toContain("Successfully stopped conductor");
  },
  900_000,
);

describe("a running up", () => {
  let up;
  const openly = (path, options = {}) => send(`${new URL(up.variables.TF_VAR_images_url).origin}/${path}`, options);
  const get = (path, options = {}) =>
    openly(path.replace(/^images/, `${recordOf(up.dir).imageSecret}/images`), options);
  const put = (name, content) => writeFileSync(join(up.dir, "images", name), content);
  beforeAll(async () => {
    const dir = join(emptyFolder(), "José's site");
    mkdirSync(dir);
    const savedOnWindows = Buffer.from("\ufeff[DEFAULT]\r\ndefault_resource_class = mine\r\n", "utf16le");
    writeFileSync(join(dir, "ironic.conf"), savedOnWindows, { mode: 0o600 });
    up = await startUp(dir);
  });

  test("takes the user's own settings", async () => {
    expect(await up.api.post("/nodes", { driver: "redfish" })).toMatchObject({
      resource_class: "mine",
      boot_interface: "redfish-virtual-media",
    });
  });

  test("listens on loopback, and wants its password", async () => {
    const { IRONIC_ENDPOINT, IRONIC_HTTP_BASIC_PASSWORD } = up.variables;
    expect(IRONIC_ENDPOINT).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect(IRONIC_HTTP_BASIC_PASSWORD).toMatch(/^\w{48}$/);
    expect((await send(`${IRONIC_ENDPOINT}/v1/nodes`)).status).toBe(401);
    expect((await up.api.get("/drivers")).drivers.map(({ name }) => name).sort()).toEqual(["idrac", "ipmi", "redfish"]);
  });

  test("says at plan that an IPMI machine has no way to boot, and takes one that need not boot", async () => {
    const node = (more) => `resource "ironic_node" "a" {
      name = "old"
      bmc {
        address  = "ipmi://127.0.0.1:6230"
        username = "admin"
        password = "secret"
      }
      overwrite = true
      ${more}
    }`;
    const w = workspace(node(""), { provider: "", env: up.variables });
    expect(await w.planFails()).toMatch(/has no way to boot the agent.*--pxe INTERFACE/s);

    await w.write(node('target_state = "enroll"')).apply();
    expect(await up.api.node("old")).toMatchObject({ boot_interface: "fake", rescue_interface: "agent" });
    expect(await w.write(node("")).applyFails()).toContain("has no way to boot the agent");
    expect((await up.api.node("old")).provision_state).toBe("enroll");
  });

  test("keeps its secrets to its owner", () => {
    const open = readdirSync(up.dir).filter((name) => statSync(join(up.dir, name)).mode & 0o077);
    expect(open.sort()).toEqual(["images"]);
    for (const name of ["up.json", "htpasswd", "ironic.conf", "ironic.sqlite", "ironic.log"])
      expect(statSync(join(up.dir, "data", name)).mode & 0o077).toBe(0);
  });

  test("serves images whole and in ranges, with checksums that follow the files", async () => {
    put("my os.raw", "0123456789");
    expect((await get("images/my%20os.raw")).body.toString()).toBe("0123456789");
    const part = await get("images/my%20os.raw", { headers: { range: "bytes=2-4" } });
    expect([part.status, part.headers["content-range"], part.body.toString()]).toEqual([206, "bytes 2-4/10", "234"]);
    expect((await get("images/my%20os.raw", { headers: { range: "bytes=50-" } })).status).toBe(416);
    expect((await get("images/my%20os.raw", { method: "HEAD" })).headers["content-length"]).toBe("10");

    expect((await get("images/SHA256SUMS")).body.toString()).toBe(`${sha256("0123456789")}  my os.raw\n`);
    put("my os.raw", "9876543210");
    expect((await get("images/my%20os.raw.sha256")).body.toString()).toBe(`${sha256("9876543210")}  my os.raw\n`);
    expect((await get("images/other.raw.sha256")).status).toBe(404);
    put("SHA256SUMS", "the vendor's own");
    expect((await get("images/SHA256SUMS")).body.toString()).toBe("the vendor's own");
  });

  test("serves an image and its checksum only at their secret address", async () => {
    put("private.raw", "mine");
    const { bootSecret, imageSecret } = recordOf(up.dir);
    expect((await send(`${up.variables.TF_VAR_images_url}/private.raw`)).status).toBe(200);
    for (const path of [
      "images/private.raw",
      "images/private.raw.sha256",
      `${bootSecret}/images/private.raw`,
      `${imageSecret}/private.raw`,
    ])
      expect([path, (await openly(path)).status]).toEqual([path, 404]);
  });

  test("writes a backup while it runs, from which another folder starts", async () => {
    const [file, copy] = [join(emptyFolder(), "site.tar.gz"), emptyFolder()];
    await up.api.post("/nodes", { name: "saved", driver: "redfish" });
    expect([(await spawnUp(up.dir, ["--backup", file]).result).code, statSync(file).mode & 0o077]).toEqual([0, 0]);
    execFileSync("tar", ["-xzf", file, "-C", copy]);
    const again = await startUp(copy, ["--port", String(await freePort()), "--image-port", String(await freePort())]);
    expect(await again.api.node("saved")).toMatchObject({ resource_class: "mine" });
    expect(again.variables.IRONIC_HTTP_BASIC_PASSWORD).toBe(up.variables.IRONIC_HTTP_BASIC_PASSWORD);
    await again.interrupt();

    // The same database, in a folder whose first start has failed.
    const other = emptyFolder();
    expect((await spawnUp(other, ["--port", new URL(up.variables.IRONIC_ENDPOINT).port]).result).code).toBe(1);
    execFileSync("tar", ["-xzf", file, "-C", other, "data/ironic.sqlite"]);
    const third = await startUp(other);
    expect([await third.api.exists("/nodes/saved"), third.variables.IRONIC_RESTORE]).toEqual([true, undefined]);
    const readEnv = () => spawnSync("sh", ["-c", '. "$0"', join(other, "env")], { encoding: "utf8" });
    expect(readEnv()).toMatchObject({ status: 0, stderr: "" });
    await third.kill();
    expect(readEnv()).toMatchObject({ status: 1, stderr: expect.stringContaining("up is not running") });
  });

  test("starts Ironic again when it dies", async () => {
    ensurePrograms({ pgrep: "procps" });
    const [pid] = execFileSync("pgrep", ["-P", String(up.pid)], { encoding: "utf8" }).split("\n");
    await up.api.post("/nodes", { name: "lasting", driver: "redfish" });
    process.kill(Number(pid), "SIGKILL");
    await until(() => !existsSync(`/proc/${pid}`), "Ironic to end");
    await until(() => up.api.exists("/drivers/redfish").catch(() => false), "Ironic to be back");
    expect(await up.api.exists("/nodes/lasting")).toBe(true);
  });

  test("serves a boot ISO only under its secret path, and lists nothing", async () => {
    const { bootSecret } = recordOf(up.dir);
    mkdirSync(join(up.dir, "data/http/redfish"));
    writeFileSync(join(up.dir, "data/http/redfish/boot.iso"), "token");
    expect((await get(`${bootSecret}/redfish/boot.iso`)).body.toString()).toBe("token");

    const listings = ["", "images", "images/", `${bootSecret}/`, `${bootSecret}/redfish`, `${bootSecret}/redfish/`];
    const detours = ["redfish/boot.iso", "images/..%2fdata/http/redfish/boot.iso", "images/..%2fenv", "images/%"];
    for (const path of [...listings, ...detours, "images/..%2fenv.sha256", `${bootSecret}/SHA256SUMS`])
      expect([path, Math.floor((await get(path)).status / 100)]).toEqual([path, 4]);
    expect((await get("images/x", { method: "PUT" })).status).toBe(405);
  });

  test("refuses a second copy on its folder, and goes on", async () => {
    const { code, stderr } = await spawnUp(up.dir).result;
    expect([code, stderr]).toEqual([1, expect.stringContaining("Another up is running")]);
    expect(existsSync(join(up.dir, "env"))).toBe(true);
    expect(await up.api.exists("/drivers/redfish")).toBe(true);
  });
});

test.concurrent("off loopback it has TLS, and takes the agent from a file and a URL", async () => {
  const dir = emptyFolder();
  const cache = { XDG_CACHE_HOME: emptyFolder() };
  const server = await serve(publishing("the ramdisk"));
  cleanUp(() => server.close());
  for (const name of ["kernel", "esp"]) writeFileSync(join(dir, name), `the ${name}`);
  const agent = ["--agent-kernel", "kernel", "--agent-ramdisk", `${server.url}/ramdisk`, "--bootloader", "esp"];
  const run = (program, ...args) => startCommand(program, args, dir, upEnvironment(cache)).result;
  expect((await run(executable, "up", "--prepare", ...agent)).code).toBe(0);

  // In a network of its own, nothing else can reach the address, and the download cannot be repeated.
  const isolated = 'ip link set lo up && ip address add 192.0.2.1/32 dev lo && exec "$@"';
  const doctor = 'echo "$TF_VAR_images_url"; "$0" doctor; echo WITHOUT THE CA; IRONIC_CA_CERT= "$0" doctor; exit 7';
  const { code, stdout } = await run(
    ...["unshare", "--map-root-user", "--net", "sh", "-c", isolated, "sh"],
    ...[executable, "up", "--listen", "192.0.2.1", ...agent, "--", "sh", "-c", doctor, executable],
  );
  const [trusting, distrusting] = stdout.split("WITHOUT THE CA");
  expect(code).toBe(7);
  expect(trusting).toMatch(/http:\/\/192\.0\.2\.1:6180\/\w{48}\/images/);
  expect(trusting).toMatch(/ok +settings +https:\/\/192\.0\.2\.1:6385.*ok +tls.*ok +credentials/s);
  expect(distrusting).toMatch(/FAILED +tls/);
  const installed = ["kernel", "ramdisk", "esp"].map((name) =>
    readFileSync(join(dir, "ironic-up/data/boot", name), "utf8"),
  );
  expect(installed).toEqual(["the kernel", "the ramdisk", "the esp"]);
});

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
  "a folder keeps its nodes when Ironic is upgraded, and is not given to an older one",
  async () => {
    const dir = emptyFolder();
    const older = { IRONIC_PYTHON: "/usr/bin/python3" };
    const before = await startUp(dir, [], older);
    await before.api.post("/nodes", { name: "kept", driver: "redfish", extra: { rack: "7" } });
    await before.interrupt();

    const after = await startUp(dir);
    expect(await after.api.node("kept")).toMatchObject({ extra: { rack: "7" } });
    await after.api.post("/nodes", { name: "new", driver: "redfish" });
    expect((await after.interrupt()).stderr).toContain("Upgrading the database from Ironic 21.4");

    const { code, stderr } = await spawnUp(dir, [], older).result;
    expect([code, stderr]).toEqual([1, expect.stringMatching(/is older.*set IRONIC_PYTHON/)]);
    expect(stderr).toContain(newestPython);
  },
  600_000,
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

test("--service prints a unit that systemd accepts, and makes no folder", async () => {
  ensurePrograms({ "systemd-analyze": "systemd" });
  const [dir, unit] = [join(emptyFolder(), 'José\'s "site"'), join(emptyFolder(), "ironic-up.service")];
  const { stdout } = await spawnUp(dir, [
    "--service",
    "--virtual",
    "2",
    "--bootloader",
    "http://127.0.0.1/esp%20a?b=$c",
  ]).result;
  writeFileSync(unit, stdout);
  expect(spawnSync("systemd-analyze", ["verify", unit], { encoding: "utf8" })).toMatchObject({ status: 0, stderr: "" });
  expect(stdout).toContain(
    `up --dir ${JSON.stringify(dir)} --listen 127.0.0.1 --virtual 2 --bootloader "http://127.0.0.1/esp%%20a?b=$$c"`,
  );
  expect(existsSync(dir)).toBe(false);
});

test.concurrent("a command gets one interruption, and Ironic stays until it has wound down", async () => {
  const dir = emptyFolder();
  const program = `
    const { writeFileSync } = require("node:fs");
    let heard = 0;
    process.on("SIGINT", async () => {
      heard += 1;
      await new Promise((resolve) => setTimeout(resolve, 500));
      console.log(heard, (await fetch(process.env.IRONIC_ENDPOINT)).status);
      process.exit(5);
    });
    writeFileSync(process.argv[1], "");
    setInterval(() => {}, 1000);`;
  const started = join(dir, "started");
  const up = spawnUp(dir, ["--", process.execPath, "-e", program, started], { FORCE_COLOR: "0" });
  await until(() => existsSync(started));
  expect(await up.interrupt()).toMatchObject({ code: 5, stdout: "1 200\n" });

  const missing = await spawnUp(dir, ["--", "no-such-program"]).result;
  expect([missing.code, missing.stderr]).toEqual([127, expect.stringContaining("there is no such program")]);
});

test.each([
  [["--listen", "0.0.0.0"], "is not an IP address of this machine"],
  [["--listen", "[::]"], "is not an IP address of this machine"],
  [["--listen", "127.0.0.1:6385"], "without a port"],
  [["--virtual", "three"], "a whole number from 0 to 100"],
  [["--virtual", "101"], "a whole number from 0 to 100"],
  [["--agent-kernel", "kernel"], "together"],
  [["--pxe", "eth1"], "give --listen the IPv4 address of eth1"],
  [["--pxe", "eth*"], "the name of one interface"],
  [["--pxe-range", "192.0.2.9,192.0.2.20"], "goes with --pxe"],
  [["--pxe", "eth1", "--pxe-range", "192.0.2.0/24"], "two IPv4 addresses"],
  [["tofu", "apply"], 'To run "tofu apply", put -- before it'],
  [["--"], "Name a command"],
])("up %j is wrong usage, and makes no folder", async (args, message) => {
  const dir = join(emptyFolder(), "site");
  const { code, stderr } = await spawnUp(dir, args).result;
  expect([code, stderr, existsSync(dir)]).toEqual([2, expect.stringContaining(message), false]);
});

test.each([
  ["somebody's files", { env: "mine" }, "has env, which up did not make"],
  ["a later format", { "data/up.json": '{"format":2}' }, "a later release"],
  ["a damaged record", { "data/up.json": '{"format":1,' }, "cannot be read"],
  ["a database without its record", { "data/lock": "", "data/ironic.sqlite": "nodes" }, "cannot be read"],
])("a folder with %s is refused, and left as it is", async (_, files, message) => {
  const dir = emptyFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(dir, name, ".."), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  const { code, stderr } = await spawnUp(dir).result;
  expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  for (const [name, text] of Object.entries(files)) expect(readFileSync(join(dir, name), "utf8")).toBe(text);
});

test("a port that is taken, and a path that Ironic cannot use, are named", async () => {
  const server = await serve(() => ({ status: 200 }));
  cleanUp(() => server.close());
  const { port } = new URL(server.url);
  const taken = await spawnUp(emptyFolder(), ["--port", port]).result;
  expect(taken.stderr).toContain(`Cannot listen on port ${port} of 127.0.0.1: another program has it`);
  expect((await spawnUp(join(emptyFolder(), "a,b")).result).stderr).toContain('whose path has ","');
});
