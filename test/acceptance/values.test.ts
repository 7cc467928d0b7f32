import {
  api,
  imageBlock,
  ironicError,
  lab,
  machine,
  machineBlocks,
  newestLab,
  proxy,
  unique,
  workspace,
} from "./support";
import { availableNode, edit, fakeNode } from "./support/fleet";
import { availableMachine, imageServer, system } from "./support/systems";

// Values that Ironic masks or rewrites, and values that JavaScript would like to treat as special.

const REBUILD = 'on_change = "rebuild"';

async function expectQuietPlan(w) {
  expect(await w.plan()).toMatchObject({ changes: [], warnings: "" });
}

test.concurrent("a signed URL and a token in the kernel's arguments deploy, plan empty, and change", async () => {
  const [{ host, uuid }, image] = [await availableMachine(), await imageServer()];
  const signed = (token) => image(`/os.raw?X-Amz-Security-Token=${token}&X-Amz-Signature=1`);
  const body = `${REBUILD}\ninstance_info = { kernel_append_params = "quiet token=abc console=tty0" }`;
  const w = workspace();
  // A new token alone installs nothing, and the next installation has it.
  for (const [token, text, installed] of [
    ["one", "x", "one"],
    ["two", "x", "one"],
    ["two", "y", "two"],
  ]) {
    await w.write(system(uuid, text, body, imageBlock(signed(token)))).apply();
    expect(host.image.url).toBe(signed(installed).url);
    await expectQuietPlan(w);
  }
  expect((await api.node(uuid)).instance_info.kernel_append_params).toBe("quiet token=****** console=tty0");

  const hidden = imageBlock(image("/os.raw?token=******"));
  expect(await w.write(system(uuid, "z", body, hidden)).planFails()).toContain("a URL that is partly hidden");
});

test.concurrent(
  "a token inside a value of driver_info is written once, and drift around it is still seen",
  async () => {
    const [name, p] = [unique(), await proxy()];
    const hcl = (token, rest = "") =>
      fakeNode(name, `driver_info = { kernel_append_params = "token=${token} quiet" }\n${rest}`);
    const writes = () => p.writes().filter(({ body }) => JSON.stringify(body ?? "").includes("token=")).length;
    const w = workspace(hcl("one"), { url: p.url });
    await w.apply();
    await w.write(hcl("one", 'description = "d"')).apply();
    expect(writes()).toBe(1);
    await w.write(hcl("two")).apply();
    expect(writes()).toBe(2);
    await w.expectEmptyPlan();

    await edit(name, { "driver_info/kernel_append_params": "token=two loud" });
    expect((await w.plan()).actions).toEqual({ "ironic_node.a": "update" });
  },
);

test.concurrent("on the newest Ironic, a redirect and an autodetected interface plan empty", async () => {
  const settings = {
    DEFAULT: {
      enabled_deploy_interfaces: "autodetect,direct,ramdisk,fake",
      autodetect_deploy_interfaces: "ramdisk,direct",
    },
  };
  const own = await newestLab({ settings });
  const [name, host, p] = [unique(), await machine({}, own), await proxy(undefined, own)];
  const image = await imageServer(({ path }) =>
    path === "/latest" ? { status: 302, headers: { location: image("/42.raw").url } } : undefined,
  );
  const hcl = (description, text) => `
    resource "ironic_node" "a" {
      name             = "${name}"
      description      = "${description}"
      deploy_interface = "autodetect"
      automated_clean  = false
      ${machineBlocks(host)}
    }
    ${system("${ironic_node.a.id}", text, 'on_change = "reinstall"', imageBlock(image("/latest", image("/42.raw").checksum)))}`;
  const w = workspace(hcl("old", "old"), { url: p.url });
  await w.apply();
  expect(await own.api.node(name)).toMatchObject({
    deploy_interface: "direct",
    instance_info: { image_source: image("/42.raw").url },
  });
  await expectQuietPlan(w);

  p.clear();
  await w.write(hcl("new", "old")).apply();
  expect(p.writes().flatMap(({ body }) => body.map(({ path }) => path))).toEqual(["/description"]);
  await w.write(hcl("new", "new")).apply();
  expect(host.configDrive.userData).toBe("new");
  await expectQuietPlan(w);
});

test.concurrent("a rebuild does not hand a registry's token to the next image's server", async () => {
  const { uuid } = await availableNode();
  const w = workspace(system(uuid, "old", REBUILD));
  await w.apply();
  // As Ironic does when it resolves an image in a registry.
  await edit(uuid, {
    "instance_info/image_source": "oci://127.0.0.1:1/os",
    "instance_info/image_request_authorization_secret": "QmVhcmVy",
  });
  await w.write(system(uuid, "x", REBUILD)).apply();
  const { instance_info } = await api.node(uuid);
  expect(instance_info.image_source).toBe(lab.image.url);
  expect(instance_info).not.toHaveProperty("image_request_authorization_secret");
});

test.concurrent("the keys __proto__ and constructor are text like any other", async () => {
  const name = unique();
  const map = (value) => `{ "__proto__" = "${value}", constructor = { "__proto__" = { a = 1 } } }`;
  const hcl = (value) => `${fakeNode(name, `extra = ${map(value)}`)}
    resource "ironic_deployment" "a" {
      node_uuid     = ironic_node.a.id
      instance_info = ${map("x")}
      metadata      = ${map("x")}
    }`;
  const w = workspace();
  for (const value of ["one", "two"]) {
    await w.write(hcl(value)).apply();
    const { extra, instance_info } = await api.node(name);
    expect(JSON.stringify(extra)).toContain(`"__proto__":"${value}"`);
    expect(JSON.stringify(instance_info.constructor)).toBe('{"__proto__":{"a":1}}');
    await w.expectEmptyPlan();
  }
  await w.write(hcl("two").replace('"__proto__" = "two",', "")).apply();
  expect(Object.keys((await api.node(name)).extra).sort()).toEqual(["constructor", "terraform"]);
});

test.concurrent("a deployment that times out does not wait on to take its claim back", async () => {
  const { uuid } = await availableNode();
  const locked = ironicError(409, `Node ${uuid} is locked by host lab, please retry.`);
  const p = await proxy(({ method }) => (method !== "GET" && p.writes().length > 1 ? locked : undefined));
  const w = workspace(system(uuid, "x", 'timeouts { create = "3s" }'), { url: p.url });
  expect(await w.applyFails()).toContain("was not ready within 3 s");

  p.rule = undefined;
  await w.write(system(uuid, "x")).apply();
});
