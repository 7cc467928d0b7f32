import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { projectRoot } from "../../scripts/setup/project";
import { api, lab, machine, unique, workspace } from "./support";
import { startCommand } from "./support/command";
import { expectOwnDrive, hostNamed, imageWithChecksum, traces, writeSheet } from "./support/hosts";
import { installedPackage } from "./support/package";

// These tests first wait for the package to be built, while others build it too.

async function node(dir, ...args) {
  const { code, stdout, stderr } = await startCommand(process.execPath, args, dir, {}).result;
  expect(code === 0 ? "success" : stdout + stderr).toBe("success");
}

/** A project that has the packed package and only one of the two libraries. */
const projectWith = (library) =>
  installedPackage({ peers: [library, "constructs", "@types/node"], example: "examples/cdktf" });

/** Runs a program of the project, and hands its stack to the workspace. */
async function synth(dir, program, ws) {
  await node(dir, program);
  ws.write(readFileSync(join(dir, "cdktf.out/stacks/cluster/cdk.tf.json")), "cdk.tf.json");
}

function stackWorkspace(cli, variables) {
  const ws = workspace("", { cli, install: "mirror", variables }).write("", "provider.tf");
  return { ws, init: () => ws.init("-backend-config=path=terraform.tfstate") };
}

/** The example, type-checked and compiled as an ES module and as CommonJS, on a site of virtual machines. */
async function example(library, cli, poolSize) {
  const { dir } = await projectWith(library);
  const source = readFileSync(join(dir, "main.ts"), "utf8").replaceAll('cdktn"', `${library}"`);
  const misuse = readFileSync(join(projectRoot, "test/fixtures/programs/construct-typos.txt"), "utf8");
  for (const name of ["main.mts", "main.cts"]) writeFileSync(join(dir, name), `${source}\n${misuse}\n`);
  const options = ["--strict", "--module", "node20", "--lib", "es2023", "--types", "node", "--skipLibCheck"];
  await node(dir, require.resolve("typescript/bin/tsc"), ...options, "main.mts", "main.cts");

  const machines = await Promise.all(Array.from({ length: poolSize + 1 }, () => machine()));
  const [controller] = writeSheet(dir, machines);
  const name = unique("site");
  const { ws, init } = stackWorkspace(cli, {
    image_url: await imageWithChecksum(),
    bmc_password: machines[0].password,
  });
  ws.env.IRONIC_ENDPOINT = lab.url;
  async function scale(workers, program) {
    const site = { name, workers };
    expect(Object.keys(site)).toEqual(Object.keys(JSON.parse(readFileSync(join(dir, "site.json"), "utf8"))));
    writeFileSync(join(dir, "site.json"), JSON.stringify(site));
    await synth(dir, program, ws);
  }
  async function expectHost(host, index) {
    const { userData } = await expectOwnDrive(host, index, machines);
    expect([userData.split("\n")[0], parse(userData)]).toEqual([
      "#cloud-config",
      { runcmd: [`echo "${host} booted as \${HOSTNAME}" > /etc/motd`] },
    ]);
  }
  async function expectController() {
    await expectHost(controller, 0);
    expect(machines[0].volumes).toMatchObject([{ level: "1", sizeGb: 100 }]);
    expect(machines[0].history).toContain("bios");
  }
  const workers = [0, 1, 2, 3].map((index) => `${name}-worker-${index}`);
  return { ws, init, scale, machines, workers, expectController, expectWorker: (i) => expectHost(workers[i], i) };
}

test.concurrent("the example stack runs under cdktf and Terraform, by require and by import alike", async () => {
  const { ws, init, scale, expectController, expectWorker } = await example("cdktf", "terraform", 1);
  await scale(1, "main.cjs");
  await init();
  await ws.apply();
  await expectController();
  await expectWorker(0);
  await scale(1, "main.mjs");
  await ws.expectEmptyPlan();
});

test.concurrent("under cdktn and OpenTofu, its group goes from 2 to 4 to 3", async () => {
  const { ws, init, scale, machines, workers, expectController, expectWorker } = await example("cdktn", "tofu", 4);
  await scale(2, "main.mjs");
  await init();
  await ws.apply();
  await expectController();
  const firstTwo = await traces(workers.slice(0, 2), machines);

  await scale(4, "main.cjs");
  await ws.apply();
  await Promise.all([0, 1, 2, 3].map(expectWorker));
  expect(await traces(workers.slice(0, 2), machines)).toEqual(firstTwo);

  const firstThree = await traces(workers.slice(0, 3), machines);
  const spare = await hostNamed(workers[3], machines);
  await scale(3, "main.mjs");
  await ws.apply();
  expect(await traces(workers.slice(0, 3), machines)).toEqual(firstThree);
  expect(await api.node(spare.node.uuid)).toMatchObject({ provision_state: "available", allocation_uuid: null });
  await ws.expectEmptyPlan();
});

test.concurrent.each(["cdktf", "cdktn"])("under %s, text that looks like a template stays text", async (library) => {
  const texts = ["${HOME}", "$${a}", "$$${a}", "%{ if }", "%%{", "$%{", "${", "}", "$", "100%", '${a:-"${b}"} \\n'];
  const { dir } = await projectWith(library);
  const program = `
    const { App, TerraformStack, TerraformVariable } = require("${library}");
    const { BareMetalHost, IronicProvider } = require("terraform-provider-ironic/${library}");
    const app = new App();
    const stack = new TerraformStack(app, "cluster");
    new IronicProvider(stack, "ironic", { url: "${lab.url}" });
    const token = new TerraformVariable(stack, "v", { default: '"V\\\\' }).stringValue;
    const texts = ${JSON.stringify(texts)};
    const extra = Object.fromEntries(texts.map((text) => [text, [text, text + token + text + token]]));
    const deployment = { image: ${JSON.stringify(lab.image)}, userData: { ignition: { version: "3.4.0" }, extra } };
    new BareMetalHost(stack, "a", { driver: "fake-hardware", extra, deployment });
    app.synth();`;
  writeFileSync(join(dir, "texts.cjs"), program);
  const { ws, init } = stackWorkspace("tofu", {});
  await synth(dir, "texts.cjs", ws);
  await init();
  const { changes } = await ws.plan();
  const planned = (type) => changes.find(({ address }) => address === `ironic_${type}.a`).after;
  const extra = Object.fromEntries(texts.map((text) => [text, [text, `${text}"V\\${text}"V\\`]]));
  expect([planned("node").extra, JSON.parse(planned("deployment").user_data)]).toEqual([
    extra,
    { ignition: { version: "3.4.0" }, extra },
  ]);
});

test.concurrent.each([
  ["cdktf", "terraform"],
  ["cdktn", "tofu"],
])("under %s and %s, hosts are waited for, and their lifecycle holds", async (library, cli) => {
  const { dir } = await projectWith(library);
  const name = unique("site");
  const { ws, init } = stackWorkspace(cli, {});
  async function write({ userData = "one", trigger = "one", preventDestroy = false }) {
    const program = `
      const { App, TerraformStack } = require("${library}");
      const { BareMetalHost, HostGroup, IronicNode, IronicProvider } = require("terraform-provider-ironic/${library}");
      const app = new App();
      const stack = new TerraformStack(app, "cluster");
      new IronicProvider(stack, "ironic", { url: "${lab.url}" });
      const machine = (id) => ({ name: "${name}-" + id, driver: "fake-hardware", automatedClean: false });
      const trigger = new IronicNode(stack, "trigger", { ...machine("trigger"), description: "${trigger}" });
      const deployment = { image: ${JSON.stringify(lab.image)}, userData: "${userData}" };
      const lifecycle = { preventDestroy: ${preventDestroy}, ignoreChanges: ["user_data"] };
      const db = new BareMetalHost(stack, "db", { ...machine("db"), deployment, lifecycle });
      const pool = ["a", "b"].map((id) => new BareMetalHost(stack, id, { ...machine(id), resourceClass: "${name}" }));
      const web = new HostGroup(stack, "web", {
        name: "${name}",
        replicas: 2,
        resourceClass: "${name}",
        deployment,
        dependsOn: pool,
        lifecycle: {
          ...lifecycle,
          replaceTriggeredBy: [trigger],
          postcondition: [{ condition: '\${self.provision_state == "active"}', errorMessage: "It does not run." }],
        },
      });
      new IronicNode(stack, "last", { ...machine("last"), dependsOn: [db, web] });
      app.synth();`;
    writeFileSync(join(dir, "hosts.cjs"), program);
    await synth(dir, "hosts.cjs", ws);
  }

  await write({});
  await init();
  const steps = (await ws.apply()).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map(({ type, hook }) => `${type} ${hook?.resource.addr}`);
  const before = (address) => steps.slice(0, steps.lastIndexOf(`apply_start ${address}`) + 1);
  const completed = (...addresses) => expect.arrayContaining(addresses.map((address) => `apply_complete ${address}`));
  expect(before("ironic_allocation.web-0")).toEqual(completed("ironic_node.a", "ironic_node.b"));
  const deployments = ["db", "web-0", "web-1"].map((id) => `ironic_deployment.${id}`);
  expect(before("ironic_node.last")).toEqual(completed(...deployments));
  // The order of a destroy comes from these.
  const last = JSON.parse(ws.read("terraform.tfstate")).resources.find((resource) => resource.name === "last");
  expect(last.instances[0].dependencies).toEqual(expect.arrayContaining(deployments));

  await write({ userData: "two", preventDestroy: true });
  await ws.expectEmptyPlan();
  for (const id of ["db", "web-1"]) {
    expect(await ws.planFails(`-replace=ironic_deployment.${id}`)).toMatch(`.${id} has lifecycle.prevent_destroy`);
  }

  await write({ trigger: "two" });
  for (const address of ["ironic_deployment.web-0", "ironic_deployment.web-1"]) {
    const { actions } = await ws.plan(`-target=${address}`);
    expect(actions).toEqual({ "ironic_node.trigger": "update", [address]: "delete, create" });
  }
});
