import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../lab/http";
import { ensurePrograms } from "../../server/host";
import { send } from "../../server/http";
import { cleanUp, clis, executable, imageBlock, until } from "./support";
import { startCommand } from "./support/command";
import { installedPackage } from "./support/package";
import { newestPython } from "./support/shared";
import { emptyFolder, publishing, spawnUp, startUp, upEnvironment } from "./support/up";
import { newUser, runIn } from "./support/user";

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
  [["--secure-boot", "--bootloader", "esp"], "leave it out"],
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
