import { dirname } from "node:path";
import { version } from "../../package.json";
import { serve } from "../../lab/http";
import { freePort } from "../../server/http";
import {
  api,
  cleanUp,
  clis,
  executable,
  ironicError,
  type Json,
  lab,
  machine,
  privateLab,
  proxy,
  unique,
  workspace,
} from "./support";
import { readsOf } from "./support/bmc";
import { startCommand } from "./support/command";

// The workspace's CLI configuration points at the built plugin.
const { dir, env } = workspace();
const run = (args: string[], more = {}) =>
  startCommand(executable, ["doctor", ...args], dir, { ...env, PATH: dirname(clis.tofu), ...more }).result;

/** The checks by name, and the names of those that failed. */
async function doctor(args: string[], more = {}) {
  const { code, stdout, stderr } = await run([...args, "--json"], more);
  expect(stderr).toBe("");
  const report = JSON.parse(stdout);
  const failed = report.checks.filter(({ status }: Json) => status === "failed").map(({ name }: Json) => name);
  expect([code, report.ok, report.version]).toEqual(failed.length > 0 ? [1, false, version] : [0, true, version]);
  return { ...Object.fromEntries(report.checks.map((check: Json) => [check.name, check])), failed, stdout };
}

const offering = (newest: string) =>
  proxy(async (_request, forward) => {
    const reply = await forward();
    return { ...reply, headers: { ...reply.headers, "x-openstack-ironic-api-maximum-version": newest } };
  });

/** Nothing listens at its BMC's address. */
const redfishNode = { driver: "redfish", driver_info: { redfish_address: "http://127.0.0.1:1" } };

test("a healthy Ironic passes, with its version, features, conductors and drivers, and only reads", async () => {
  const front = await proxy();
  const { code, stdout } = await run([], { IRONIC_ENDPOINT: front.url });
  expect(stdout).toMatch(
    /^ok +api_version +The server offers 1\.\d+.*\n +OpenStack release: .+\n +Available: allocations, /m,
  );
  expect(stdout).toMatch(/^ok +conductors +Alive: lab$/m);
  expect(stdout).toMatch(/^ +redfish: RAID agent, no-raid, redfish; BIOS no-bios, redfish$/m);
  expect(stdout).toMatch(/^ok +plugin +tofu finds /m);
  expect([code, front.writes()]).toEqual([0, []]);
});

test("--json gives the same facts as data", async () => {
  const { failed, drivers, api_version } = await doctor(["--url", lab.url]);
  expect(failed).toEqual([]);
  const redfish = { name: "redfish", raid: ["agent", "no-raid", "redfish"], bios: ["no-bios", "redfish"] };
  expect(drivers.data.drivers).toContainEqual(redfish);
  expect(api_version.data.features).toContainEqual({ name: "inventory", needs: "1.81", available: true });
});

test("a BMC address and a node that Ironic can serve pass, without an image and without a password", async () => {
  const [front, host] = [await proxy(), await machine()];
  const reads = readsOf(host);
  const { name } = await api.enroll(host, { boot_interface: "redfish-virtual-media" });
  const address = `redfish-virtualmedia+${host.driverInfo.redfish_address}`;
  const { code, stdout } = await run(["--url", front.url, "--bmc", address, "--node", name]);
  expect(stdout).toMatch(/^ok +bmc +Ironic has the driver redfish, .*boot_interface redfish-virtual-media/m);
  expect(stdout).toMatch(/^ok +node .*\n +It boots the server's default agent ramdisk/m);
  expect([code, front.writes(), reads]).toEqual([0, [], []]);
});

test.each([
  ["ipmi://127.0.0.1", "the driver ipmi", "Add ipmi to enabled_hardware_types"],
  ["ilo5://[::1]", "the driver ilo5", "use the address redfish://[::1]."],
  ["redfish-uefihttp://127.0.0.1", "boot_interface redfish-https", "Add redfish-https to enabled_boot_interfaces"],
])("the address %s fails for lack of %s", async (address, lack, fix) => {
  expect(await doctor(["--url", lab.url, "--bmc", address])).toMatchObject({
    failed: ["bmc"],
    bmc: { message: expect.stringContaining(lack), fix: expect.stringContaining(fix) },
  });
});

test("a node that does not exist fails, and so does one whose deploy interface finds a fault", async () => {
  expect((await doctor(["--url", lab.url, "--node", unique()])).node.message).toContain("Ironic has no node");
  const properties = { root_device: { colour: "red" } };
  const { name } = await api.enroll(undefined, { ...redfishNode, boot_interface: "redfish-virtual-media", properties });
  expect((await doctor(["--url", lab.url, "--node", name])).node).toMatchObject({
    status: "failed",
    fix: expect.stringContaining("Correct the node's root_device"),
  });
});

test("a wrong port fails with its fix, and the later checks are skipped", async () => {
  const url = `http://127.0.0.1:${await freePort()}`;
  const { failed, reachability, credentials } = await doctor(["--url", url]);
  expect([failed, credentials.status]).toEqual([["reachability"], "skipped"]);
  expect(reachability.fix).toContain("Check the port");
  expect((await run(["--url", url])).stdout).toMatch(/^FAILED +reachability .*\n +Fix: Nothing listens there/m);
});

test("an Ironic that is not ready is asked once", async () => {
  const front = await proxy(() => ironicError(503, "Starting"));
  expect((await doctor(["--url", front.url])).failed).toEqual(["reachability"]);
  expect(front.requests).toHaveLength(1);
});

test("another service, a silent one, and TLS on a plain port are told apart", async () => {
  expect((await doctor(["--url", lab.filesUrl])).reachability.fix).toContain("Ironic's API itself");
  const silent = await serve(() => new Promise(() => {}));
  cleanUp(silent.close);
  expect((await doctor(["--url", silent.url, "--timeout", "0.2"])).reachability.message).toBe(
    "No answer came in time.",
  );
  expect((await doctor(["--url", silent.url.replace("http", "https")])).tls.fix).toContain("Use http://");
});

describe("with TLS and a password", () => {
  const credentials = { username: "admin", password: "right-password" };
  const login = (password: string) => ({ IRONIC_HTTP_BASIC_USERNAME: "admin", IRONIC_HTTP_BASIC_PASSWORD: password });
  let secured: Awaited<ReturnType<typeof privateLab>>;
  let url: string;
  let trusting: string[];
  beforeAll(async () => {
    // It also has no default agent ramdisk.
    secured = await privateLab({
      tls: "server",
      credentials,
      settings: { conductor: { deploy_kernel: "", deploy_ramdisk: "" } },
    });
    url = secured.url;
    trusting = ["--url", url, "--ca-cert", secured.certificates!.ca];
  });

  test("an untrusted certificate fails, --ca-cert fixes it, and --insecure warns", async () => {
    const right = login(credentials.password);
    const { failed, reachability, tls } = await doctor(["--url", url], right);
    expect([failed, reachability.status]).toEqual([["tls"], "ok"]);
    expect(tls.fix).toContain("--ca-cert");
    expect(await doctor(trusting, right)).toMatchObject({ failed: [], tls: { status: "ok" } });
    expect(await doctor(["--url", url, "--insecure"], right)).toMatchObject({ failed: [], tls: { status: "warning" } });
  });

  test("a node without a port or an agent ramdisk fails, and each fix works", async () => {
    const { uuid, name } = await secured.api.enroll(undefined, {
      ...redfishNode,
      driver_info: (await machine()).driverInfo,
      boot_interface: "ipxe",
    });
    const check = async () => (await doctor([...trusting, "--node", name], login(credentials.password))).node;
    expect(await check()).toMatchObject({ status: "failed", fix: expect.stringContaining("a port block") });

    await secured.api.post("/ports", { node_uuid: uuid, address: "52:54:00:00:00:01" });
    expect(await check()).toMatchObject({
      message: `Node "${name}" has no agent ramdisk.`,
      fix: expect.stringContaining("Set deploy_kernel and deploy_ramdisk"),
      data: { faults: [expect.stringContaining("deploy_kernel")] },
    });

    const set = (key: string) => ({ op: "add", path: `/driver_info/${key}`, value: `${lab.filesUrl}/${key}` });
    await secured.api.patch(`/nodes/${uuid}`, [set("deploy_kernel"), set("deploy_ramdisk")]);
    const { stdout } = await run([...trusting, "--node", name], login(credentials.password));
    expect(stdout).toMatch(/^ok +node .*\n +Its driver_info names the agent ramdisk/m);
  });

  test("a wrong password fails and is not shown, and a missing one is asked for", async () => {
    const wrong = await doctor(trusting, login("wrong-password"));
    expect(wrong.failed).toEqual(["credentials"]);
    expect(wrong.credentials.fix).toContain("Correct the user name and the password");
    expect(wrong.stdout).not.toContain("wrong-password");
    expect((await doctor(trusting)).credentials.fix).toContain("Ironic wants credentials");
  });
});

test.each([
  ["none has registered", () => [], "No conductor has registered."],
  ["the only one is dead", (real: Json[]) => [{ ...real[0], alive: false }], "No conductor is alive. Down: lab"],
])("the conductors fail when %s", async (_title, rewrite, message) => {
  const front = await proxy(async ({ path }, forward) => {
    if (path === "/v1/drivers") return { status: 200, body: { drivers: [] } };
    if (path !== "/v1/conductors") return;
    const reply = await forward();
    return { ...reply, body: { conductors: rewrite(reply.body.conductors) } };
  });
  const { failed, conductors } = await doctor(["--url", front.url]);
  expect(failed).toEqual(["conductors"]);
  expect(conductors).toMatchObject({ message, fix: expect.stringContaining("Start ironic-conductor") });
});

test("a conductor that sends no heartbeats, as on SQLite, is alive while its drivers are listed", async () => {
  const front = await proxy(async ({ path }, forward) => {
    if (path !== "/v1/conductors") return;
    const reply = await forward();
    return { ...reply, body: { conductors: [{ ...reply.body.conductors[0], alive: false }] } };
  });
  expect(await doctor(["--url", front.url])).toMatchObject({ failed: [], conductors: { message: "Alive: lab" } });
});

test("a project member who may not list conductors passes", async () => {
  const front = await proxy(({ path }) => (/conductors|drivers/.test(path) ? ironicError(403, "Denied") : undefined));
  expect(await doctor(["--url", front.url])).toMatchObject({ failed: [], conductors: { status: "skipped" } });
});

test("an API that is too old fails, and one that is only old lists what it lacks", async () => {
  const { failed, api_version } = await doctor(["--url", (await offering("1.46")).url]);
  expect(failed).toEqual(["api_version"]);
  expect(api_version).toMatchObject({
    message: expect.stringContaining("1.46"),
    fix: expect.stringContaining("Upgrade"),
  });
  const { code, stdout } = await run(["--url", (await offering("1.72")).url]);
  expect(stdout).toMatch(/Not available: .*inventory \(1\.81\)/);
  expect(code).toBe(0);
  const pinned = await doctor(["--url", lab.url, "--microversion", "1.999"]);
  expect(pinned.api_version.fix).toContain("Unset microversion");
});

test("missing settings and a missing plugin are both reported", async () => {
  const { failed } = await doctor([], { TF_CLI_CONFIG_FILE: "", XDG_DATA_DIRS: dir, XDG_DATA_HOME: dir });
  expect(failed).toEqual(["settings", "plugin"]);
});

test("help and version succeed, and wrong usage ends with 2 and repeats no secret", async () => {
  expect(await run(["--help"])).toMatchObject({ code: 0, stdout: expect.stringContaining("--auth-strategy VALUE") });
  expect(await run(["--version"])).toMatchObject({ code: 0, stdout: expect.stringContaining(version) });
  const mistakes = ["--nope", "--timeout=soon", "--ironic-password=hunter2", "--client-key=hunter2"];
  const targets = ["--bmc=redfish://admin:hunter2@127.0.0.1", "--bmc=", "--node="];
  for (const mistake of [...mistakes, ...targets, "--url=http://admin:hunter2@127.0.0.1"]) {
    expect(await run([mistake])).toMatchObject({ code: 2, stdout: "", stderr: expect.not.stringContaining("hunter2") });
  }
});
