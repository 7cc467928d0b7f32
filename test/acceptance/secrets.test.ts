import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { makeCertificates, serve } from "../lab";
import { defaultBios } from "../../lab/machine/bios";
import { api, cleanUp, ironicError, machine, machineBlocks, proxy, unique, workspace } from "./support";

// Every secret in this file holds this word.
const SECRET = /hush/i;
const trace = { TF_LOG: "trace" };

async function availableNode() {
  const { uuid } = await api.enroll(undefined, { automated_clean: false });
  await api.provision(uuid, "manage");
  return api.provision(uuid, "provide");
}

test("a BIOS password that Ironic quotes in last_error reaches no message, log, record or computed value", async () => {
  const biosRegistry = [...defaultBios, { AttributeName: "SetupPassword", Type: "String" as const, DefaultValue: "" }];
  const host = await machine({ password: "hush-bmc", biosRegistry });
  const name = unique();
  const front = await proxy(({ body }) => {
    // Past the provider's checks, the BMC turns the value down.
    if (body?.target === "clean") Object.assign(biosRegistry.at(-1)!, { MaxLength: 1 });
  });
  const hcl = `
    resource "ironic_node" "a" {
      name = "${name}"
      ${machineBlocks(host)}
      bios { settings = { SetupPassword = var.bios } }
    }
    variable "bios" { sensitive = true }`;
  const work = workspace(hcl, { url: front.url, env: trace, variables: { bios: "hush-it's-bios" } });
  const { errors, stderr } = await work.run(["apply", "-auto-approve", "-json"]);
  const node = await api.node(name);
  expect(node.last_error).toMatch(SECRET);
  expect(errors).toMatch(/Last error: .*SetupPassword/);
  expect(stderr).toContain("PUT /v1/nodes/");
  const { last_error, operations } = work.state("ironic_node.a");
  expect(JSON.stringify([errors, stderr, node.extra, last_error, operations])).not.toMatch(SECRET);

  // A later run has not sent the password, and must mask it all the same.
  await work.apply("-refresh-only");
  expect(work.state("ironic_node.a").last_error).toContain("SetupPassword");
  expect(work.state("ironic_node.a").last_error).not.toMatch(SECRET);
});

test("user data stays out of messages, logs and the claim when Ironic or a gateway quotes the request", async () => {
  const { uuid } = await availableNode();
  const front = await proxy(async (request) => {
    if (request.body?.target !== "active") return;
    // Real Ironic's own words for a config drive that breaks its schema.
    const broken = { ...request.body, configdrive: { ...request.body.configdrive, surplus: 1 } };
    const { status, body } = await api.request("PUT", `/nodes/${uuid}/states/provision`, broken);
    expect(body.error_message).toMatch(SECRET);
    front.rule = ({ body }) =>
      body?.target === "active" ? ironicError(400, `Blocked: ${body.configdrive.user_data}`) : undefined;
    return { status, body };
  });
  const hcl = `
    resource "ironic_deployment" "a" {
      node_uuid = "${uuid}"
      user_data = file("user-data")
    }`;
  const work = workspace(hcl, { url: front.url, env: trace }).write("#!/bin/sh\njoin 'hush-cluster'\n", "user-data");
  for (const expected of ["Invalid configdrive format", "Blocked: ******"]) {
    const { errors, stdout, stderr } = await work.run(["apply", "-auto-approve", "-json"]);
    expect(errors).toContain(expected);
    expect(stdout + stderr + JSON.stringify(await api.node(uuid))).not.toMatch(SECRET);
  }
});

test("validation quotes no password from a URL or from JSON text, and refuses deep nesting", async () => {
  const hcl = `
    locals { url = "http://admin:hu/hush@127.0.0.1:1" }
    resource "ironic_deployment" "a" {
      node_uuid     = "a"
      user_data_url = "htp://127.0.0.1/a?token=hush"
      deploy_steps  = jsonencode([{ args = { settings = [{ name = "SysPassword", value = "hush" }] } }])
      metadata      = jsondecode("${'{\\"a\\":'.repeat(200)}1${"}".repeat(200)}")
    }`;
  const { errors } = await workspace(hcl, { provider: "url = local.url" }).run(["validate", "-json"]);
  expect(errors).toMatch(/Invalid value for url/);
  expect(errors).not.toMatch(SECRET);
  const rest = await workspace(hcl).run(["validate", "-json"]);
  for (const name of ["user_data_url", "deploy_steps"]) expect(rest.errors).toContain(`Invalid value for ${name}`);
  expect(rest.errors).toContain("Invalid value for metadata\nThe value is nested deeper than the limit of 32 levels.");
  expect(rest.errors).not.toMatch(SECRET);
});

test("a user_data_url that is missing, untrusted or binary fails before the node is touched", async () => {
  const folder = mkdtempSync(join(tmpdir(), "user-data-"));
  cleanUp(() => rmSync(folder, { recursive: true }));
  const { ca, serverCert, serverKey } = makeCertificates(folder);
  const text = "#cloud-config\r\nhostname: hush-été\n";
  const server = await serve(
    ({ path }) =>
      path === "/missing"
        ? { status: 404 }
        : { status: 200, body: gzipSync(text), headers: path === "/good" ? { "content-encoding": "gzip" } : {} },
    { cert: readFileSync(serverCert), key: readFileSync(serverKey) },
  );
  cleanUp(server.close);
  const [front, { uuid }] = [await proxy(), await availableNode()];
  const deployment = (path: string, trusted = true) => `
    resource "ironic_deployment" "a" {
      node_uuid     = "${uuid}"
      user_data_url = "${server.url}${path}"
      ${trusted ? `user_data_url_ca_cert = filebase64("${ca}")` : ""}
    }`;
  const work = workspace("", { url: front.url });

  expect(await work.write(deployment("/missing")).applyFails()).toMatch(/answered 404[^]*The node was not touched/);
  expect(await work.write(deployment("/good", false)).applyFails()).toMatch(/not trusted[^]*The node was not touched/);
  expect(await work.write(deployment("/binary")).applyFails()).toContain("is not UTF-8 text");
  expect(front.writes()).toEqual([]);
  expect(work.addresses()).toEqual([]);

  await work.write(deployment("/good")).apply();
  expect(front.writes().find(({ body }) => body.target === "active")?.body.configdrive.user_data).toBe(text);
});

test.each(["tofu", "terraform"])(
  "driver_secrets stay out of the log of %s, and a secret in driver_info is warned of",
  async (cli) => {
    const [name, front] = [unique(), await proxy()];
    const hcl = (body) => `resource "ironic_node" "a" {
    name         = "${name}"
    driver       = "fake-hardware"
    target_state = "enroll"
    ${body}
  }`;
    const work = workspace("", { url: front.url, env: { TF_LOG: "DEBUG" }, cli });
    for (const password of ["hush-one", "hush-two"]) {
      const { stdout, stderr, warnings } = await work
        .write(hcl(`driver_secrets = { fake_password = "${password}" }`))
        .apply();
      expect(stdout + stderr).not.toMatch(SECRET);
      expect([
        warnings,
        JSON.stringify(front.writes().at(-1).body) + JSON.stringify(front.writes().at(-2).body),
      ]).toEqual(["", expect.stringContaining(password)]);
    }
    await work.expectEmptyPlan();

    const { warnings } = await work.write(hcl('driver_info = { fake_password = "hush-two" }')).apply();
    // The CLI logs a dynamic value when it reads it from the state.
    expect((await work.plan()).stderr).toContain("hush-two");
    expect(warnings).toMatch(/can reach the CLI's log.*Move fake_password to the bmc block or to driver_secrets/s);
  },
);

test("driver_secrets_wo are sent when their version changes, removed when dropped, and never stored", async () => {
  const [name, front] = [unique(), await proxy()];
  const hcl = (secrets, version, description = "") => `resource "ironic_node" "a" {
    name                      = "${name}"
    driver                    = "fake-hardware"
    target_state              = "enroll"
    description               = "${description}"
    driver_secrets_wo         = ${secrets}
    driver_secrets_wo_version = ${version}
  }`;
  const work = workspace("", { url: front.url, env: trace, cli: "recent terraform" });
  const sentBy = async (text) => {
    front.clear();
    const { stdout, stderr } = await work.write(text).apply();
    expect(stdout + stderr + work.read("terraform.tfstate")).not.toMatch(SECRET);
    return JSON.stringify(front.writes().map(({ body }) => body)).match(/hush-\w+/g) ?? [];
  };
  expect(await sentBy(hcl('{ a_password = "hush-a", b_password = "hush-b" }', 1))).toEqual(["hush-a", "hush-b"]);
  expect(await sentBy(hcl('{ a_password = "hush-a", b_password = "hush-b" }', 1, "d"))).toEqual([]);
  expect(await sentBy(hcl('{ a_password = "hush-c" }', 2))).toEqual(["hush-c"]);
  expect((await api.node(name)).driver_info).toEqual({ a_password: "******" });
});
