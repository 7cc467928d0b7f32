import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensurePrograms } from "../../server/host";
import { freePort, send } from "../../server/http";
import { until, workspace } from "../acceptance/support";
import { newestPython } from "../acceptance/support/shared";
import { emptyFolder, sha256, spawnUp, startUp } from "../acceptance/support/up";

const recordOf = (dir) => JSON.parse(readFileSync(join(dir, "data/up.json"), "utf8"));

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

  test("gives slow servers and busy agents more time than Ironic would", () => {
    const script = `
import json, sys
from oslo_utils import netutils
netutils.get_my_ipv4, netutils.get_my_ipv6 = lambda: "127.0.0.1", lambda: "::1"
from ironic.conf import CONF
read_limits = lambda: [CONF.conductor.deploy_callback_timeout, CONF.conductor.clean_callback_timeout,
                 CONF.conductor.rescue_callback_timeout, CONF.conductor.power_state_change_timeout, CONF.agent.max_command_attempts]
before = read_limits()
CONF(["--config-file", sys.argv[1]])
print(json.dumps([before, read_limits()]))`;
    const read = execFileSync(newestPython, ["-c", script, join(up.dir, "data/ironic.conf")], { stdio: "pipe" });
    expect(JSON.parse(read.toString())).toEqual([
      [1800, 1800, 1800, 60, 3],
      [4800, 4800, 4800, 120, 30],
    ]);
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
