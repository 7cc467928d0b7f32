import { setTimeout as sleep } from "node:timers/promises";
import { startKeystone } from "../lab/keystone";
import { apiOf, cleanUp, hclString, privateLab, proxy, unique, workspace } from "./support";

async function startCloud() {
  const keystone = await startKeystone();
  cleanUp(keystone.stop);
  const lab = await privateLab({ settings: keystone.ironicSettings });
  const api = apiOf(lab, { "x-auth-token": keystone.token });
  /** A proxy before Ironic, listed in the catalog under a region of its own. */
  const listed = async (kind = "public") => {
    const [front, region] = [await proxy(undefined, lab), unique("region")];
    await keystone.register(`${front.url}/v1/`, region, kind);
    return Object.assign(front, { region });
  };
  const { uuid } = await api.enroll();
  const lookup = `data "ironic_node" "a" { uuid = "${uuid}" }`;
  return { keystone, lab, api, listed, lookup };
}

let cloud: Awaited<ReturnType<typeof startCloud>>;
beforeAll(async () => void (cloud = await startCloud()));

test("an empty provider block finds Ironic through OS_CLOUD, and a deployment outlives its token", async () => {
  const { keystone, api, listed } = cloud;
  const [front, other] = [await listed(), await listed()];
  const name = unique();
  const hcl = `
    resource "ironic_node" "a" {
      name            = "${name}"
      driver          = "fake-hardware"
      automated_clean = false
    }
    resource "ironic_deployment" "a" { node_uuid = ironic_node.a.id }`;
  const clouds = `
clouds:
  lab:
    region_name: ${front.region}
    auth:
      auth_url: ${keystone.url}
      username: admin
      project_name: admin
      user_domain_name: Default
      project_domain_name: Default`;
  const work = workspace(hcl, { provider: "", env: { OS_CLOUD: "lab", TF_LOG: "trace" } })
    .write(clouds, "../.config/openstack/clouds.yaml")
    .write(`clouds: { lab: { auth: { password: ${keystone.password} } } }`, "../.config/openstack/secure.yaml");
  expect((await work.run(["plan", "-out=tfplan"])).code).toBe(0);

  // The verb, and then the first look at its progress, reach Ironic with a token that has run out on the way.
  let first: { token: string; expiry: Promise<void> } | undefined;
  let late = 0;
  front.clear();
  front.rule = async ({ headers, body }) => {
    first ??= { token: String(headers["x-auth-token"]), expiry: sleep(9000) };
    if (late === 0 ? body?.target === "active" : late === 1 && front.verbs().includes("active")) {
      late++;
      await first.expiry;
      headers["x-auth-token"] = first.token;
    }
  };
  keystone.shortenNextToken(8);
  const { stdout, stderr } = await work.apply("tfplan");

  expect((await api.node(name)).provision_state).toBe("active");
  expect(front.requests.filter(({ status }) => status === 401).map(({ method }) => method)).toEqual(["PUT", "GET"]);
  expect(front.verbs()).toEqual(["manage", "provide", "active"]);
  expect(other.requests).toEqual([]);
  expect(stderr).toContain("Keystone: POST /v3/auth/tokens: 201");
  // Every Fernet token begins with these letters.
  expect(stdout + stderr + work.read("terraform.tfstate")).not.toMatch(new RegExp(`${keystone.password}|gAAAAA`));
});

test("an application credential in OS_* reaches the internal endpoint", async () => {
  const { keystone, listed, lookup } = cloud;
  const front = await listed("internal");
  const { id, secret } = await keystone.applicationCredential(unique());
  const env = {
    OS_AUTH_TYPE: "v3applicationcredential",
    OS_AUTH_URL: `${keystone.url}/v3/`,
    OS_APPLICATION_CREDENTIAL_ID: id,
    OS_APPLICATION_CREDENTIAL_SECRET: secret,
    OS_PROJECT_NAME: "left-over",
    OS_REGION_NAME: front.region,
    OS_INTERFACE: "internalURL",
  };
  const work = workspace(lookup, { provider: 'auth_strategy = "keystone"', env });
  await work.apply();
  expect(work.state("data.ironic_node.a").driver).toBe("fake-hardware");
  expect(front.requests.at(-1)?.status).toBe(200);
});

test.each([{}, { OS_PROJECT_NAME: "admin" }])("a token works, with the scope %j", async (scope) => {
  const { keystone, listed, lookup } = cloud;
  const env = {
    OS_AUTH_URL: keystone.url,
    OS_TOKEN: keystone.token,
    OS_REGION_NAME: (await listed()).region,
    ...scope,
  };
  const work = workspace(lookup, { provider: "", env });
  await work.apply();
  expect(work.state("data.ironic_node.a").driver).toBe("fake-hardware");
});

test("a URL wins over the catalog, and a wrong password is named as the cause", async () => {
  const { keystone, lab, lookup } = cloud;
  const env = { OS_AUTH_URL: keystone.url, OS_USERNAME: "admin", OS_PASSWORD: "not-this-one", OS_SYSTEM_SCOPE: "all" };
  const work = workspace(lookup, { provider: `url = ${hclString(lab.url)}\nauth_strategy = "keystone"`, env });
  expect(await work.planFails()).toMatch(/Keystone answered 401.*\nCheck the user, its domain and its password/);
  work.env.OS_PASSWORD = keystone.password;
  await work.apply();
  expect(work.state("data.ironic_node.a").driver).toBe("fake-hardware");
});

test("a token of another project drops nothing from the state, and a node that is really gone is named", async () => {
  const { keystone, lab, api } = cloud;
  const [name, project] = [unique(), unique("project")];
  await keystone.project(project);
  const env = {
    OS_AUTH_URL: keystone.url,
    OS_USERNAME: "admin",
    OS_PASSWORD: keystone.password,
    OS_PROJECT_NAME: "admin",
  };
  const hcl = `resource "ironic_node" "a" {\nname = "${name}"\ndriver = "fake-hardware"\ntarget_state = "enroll"\n}`;
  const work = workspace(hcl, { provider: `url = ${hclString(lab.url)}\nauth_strategy = "keystone"`, env });
  await work.apply();

  work.env.OS_PROJECT_NAME = project;
  expect(await work.applyFails("-refresh-only")).toContain(
    `They have the scope of project "${project}", and it was last seen with the scope of project "admin"`,
  );
  expect(work.addresses()).toEqual(["ironic_node.a"]);

  work.env.OS_PROJECT_NAME = "admin";
  await api.delete(`/nodes/${name}`);
  expect(await work.planFails()).toContain(`Ironic has no record of node "${name}"`);
});
