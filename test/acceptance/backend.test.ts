import { join } from "node:path";
import { conformanceChecks } from "../../lib/conformance";
import { projectRoot } from "../../scripts/setup/project";
import { isolatedEnvironment } from "../../server/host";
import { startCloud } from "../lab/cloud";
import { cleanUp, hclString, imageBlock, lab, machine, proxy, unique, until, workspace } from "./support";
import { mac, mirror } from "./support/fleet";
import { installedPackage } from "./support/package";
import { TWO_DISKS } from "./support/running";
import { runIn } from "./support/user";

// The example back end, loaded by the built executable, and the conformance suite.

const PLUGIN = join(projectRoot, "examples/plugins/cloud.mjs");

const resources = (name, { address, mac, username, password }, deployment = 'user_data = "first"', node = "") => `
  resource "ironic_node" "a" {
    name           = "${name}"
    resource_class = "${name}"
    inspect        = true
    bmc {
      address  = "${address}"
      username = "${username}"
      password = "${password}"
    }
    port { address = "${mac}" }
    bios { virtualization = true }
    ${node}
  }
  resource "ironic_allocation" "a" {
    name            = "${name}"
    resource_class  = "${name}"
    candidate_nodes = [ironic_node.a.id]
  }
  resource "ironic_deployment" "a" {
    node_uuid = ironic_allocation.a.node_uuid
    ${imageBlock()}
    ${deployment}
  }`;

async function newCloud() {
  const cloud = await startCloud();
  cleanUp(cloud.close);
  return cloud;
}

/** One server of a cloud, and a workspace on it whose environment names an Ironic that must hear nothing. */
async function onCloud(cli = undefined) {
  const [cloud, ironic, name] = [await newCloud(), await proxy(), unique()];
  const server = cloud.addServer();
  const host = { address: `redfish://${server.bmc_host}`, mac: mac(), username: "admin", password: "bmc-s3cret" };
  const provider = `plugin = ${hclString(PLUGIN)}\nplugin_config = { url = "${cloud.url}", token = "${cloud.token}" }`;
  const open = (hcl) => workspace(hcl, { provider, cli, env: { IRONIC_ENDPOINT: ironic.url } });
  const hcl = (...more) => resources(name, host, ...more);
  const actions = () => server.tasks.map(({ action }) => action);
  return { server, name, hcl, open, ironic, actions, w: open(hcl()) };
}

/** `stages` are the moments to kill at. Each has a hold on the machine, and tells when that is reached. */
async function killAtEach(w, stages) {
  for (const { release, reached } of stages) {
    const running = w.spawn();
    await until(reached);
    await running.kill();
    release();
  }
  await w.apply();
  await w.expectEmptyPlan();
}

describe("one set of resources applies, survives kill -9, plans empty and is destroyed", () => {
  test.concurrent("on Ironic", async () => {
    const [host, wire] = [await machine(), await proxy()];
    const w = workspace(resources(unique(), host), { url: wire.url });
    await killAtEach(w, [
      { release: host.hold("erase_devices_metadata"), reached: () => wire.verbs().includes("provide") },
      { release: host.hold("write_image"), reached: () => wire.verbs().includes("active") },
    ]);
    expect(host).toMatchObject({ eraseCount: 1, deployCount: 1, bios: { ProcVirtualization: "Enabled" } });
    await w.destroy();
    expect([host.image, w.addresses()]).toEqual([undefined, []]);
  });

  test.concurrent.each(["tofu", "terraform"])("on the example cloud, under %s", async (cli) => {
    const { w, server, actions, ironic } = await onCloud(cli);
    await killAtEach(w, [
      { release: server.hold("sanitize"), reached: () => actions().includes("sanitize") },
      { release: server.hold("deploy"), reached: () => actions().includes("deploy") },
    ]);
    expect(actions()).toEqual(["sanitize", "deploy"]);
    expect(server).toMatchObject({
      os: { image: lab.image.url, digest: lab.image.checksum, cloud_init: { user: "first" } },
      setup: { ProcVirtualization: "Enabled" },
    });
    expect(server.note).not.toMatch(/s3cret|first/);
    await w.destroy();
    expect([server.os, server.note, w.addresses(), ironic.requests]).toEqual([null, "", [], []]);
  });
});

test.concurrent("imports and data sources go through the back end", async () => {
  const { w, open, hcl, name, actions, ironic } = await onCloud();
  await w.apply();
  const imports = ["node", "allocation", "deployment"].map(
    (type) => `import {\nto = ironic_${type}.a\nid = "${name}"\n}`,
  );
  const other = open(`${hcl()}\n${imports.join("\n")}
    data "ironic_inventory" "a" { name = "${name}" }
    data "ironic_nodes" "ours" { resource_class = "${name}" }
    data "ironic_nodes" "none" { shard = "other" }
    output "found" {
      value = [data.ironic_inventory.a.cpu.count, length(data.ironic_nodes.ours.nodes), length(data.ironic_nodes.none.nodes)]
    }`);
  await other.apply();
  await other.expectEmptyPlan();
  expect(other.output("found")).toEqual([16, 1, 0]);
  expect([actions(), ironic.requests]).toEqual([["sanitize", "deploy"], []]);
});

test.concurrent("what the back end lacks is refused at plan, by name", async () => {
  const { w, hcl, server } = await onCloud();
  const steps = 'deploy_steps = jsonencode([{ interface = "bios", step = "factory_reset", args = {}, priority = 9 }])';
  const firmware = 'firmware {\ncomponent = "bios"\nurl = "http://127.0.0.1:1/bios.bin"\n}';
  for (const [text, lack] of [
    [hcl("", `${mirror()}\n${firmware}\nautomated_clean = false`), "RAID, firmware updates, automated_clean = false"],
    [hcl("", "fast_track = true"), "fast_track"],
    [hcl(steps), "deploy steps"],
    [`${hcl()}\nresource "ironic_port_group" "a" {\nname = "bond"\nnode_uuid = ironic_node.a.id\n}`, "port groups"],
  ]) {
    expect(await w.write(text).planFails()).toContain(`The back end does not support ${lack}.`);
  }
  expect(server.note).toBe("");
});

test.concurrent("a reinstall is warned of, and a system that the cloud's console installed is left alone", async () => {
  const { w, hcl, server, actions } = await onCloud();
  await w.apply();
  const reinstall = (text) => w.write(hcl(`on_change = "reinstall"\nuser_data = "${text}"`)).plan();
  expect((await reinstall("second")).warnings).toMatch(
    /will be erased.*undeploy \(may wipe at least the partition tables of all disks\)/s,
  );
  await w.apply("tfplan");
  expect([actions().slice(2), server.os.cloud_init.user]).toEqual([["sanitize", "deploy"], "second"]);

  expect(await w.write(hcl('on_change = "reinstall"').replace(imageBlock(), "")).planFails()).toContain(
    "deployments without an image",
  );

  await reinstall("third");
  await server.start({ action: "deploy", cloud_init: { user: "theirs" } });
  expect(await w.applyFails("tfplan")).toContain("now carries another deployment");
  expect(await w.destroyFails()).toContain("is deployed");
  expect([actions().length, server.os.cloud_init.user]).toEqual([5, "theirs"]);
});

test.concurrent("a failed installation and a failed wipe are finished by the next run", async () => {
  const { w, server } = await onCloud();
  server.failing = ["deploy"];
  expect(await w.applyFails()).toMatch(/failed to deploy.*Drive 0 is dead/s);
  server.failing = [];
  await w.apply();
  server.failing = ["sanitize"];
  expect(await w.destroyFails()).toMatch(/failed to undeploy.*Drive 0 is dead/s);
  server.failing = [];
  await w.destroy();
  expect([server.os, server.note]).toEqual([null, ""]);
});

test.concurrent("the example's own script passes the conformance suite, from the packed package", async () => {
  const [{ dir }, cloud] = [await installedPackage({ example: "examples/plugins" }), await newCloud()];
  cloud.addServer();
  const { url: IMAGE_URL, checksum: IMAGE_CHECKSUM } = lab.image;
  const env = { ...isolatedEnvironment(), CLOUD_URL: cloud.url, CLOUD_TOKEN: cloud.token, IMAGE_URL, IMAGE_CHECKSUM };
  const { code, stdout } = await runIn({ dir, env }, process.execPath, "cloud-conformance.mjs");
  expect([code, stdout]).toEqual([0, expect.stringMatching(/pass 17\n.* fail 0\n/)]);
});

describe("Ironic conforms", () => {
  const checks = conformanceChecks({
    options: { url: lab.url },
    image: lab.image,
    async machine() {
      const host = await machine({ drives: TWO_DISKS });
      const { address, username, password } = host;
      return {
        settings: { bmc: { address, username, password }, ports: [{ address: host.mac }] },
        facts: () => ({
          imageUrl: host.image?.url ?? null,
          userData: host.configDrive?.userData ?? null,
          metadata: host.configDrive?.metaData ?? null,
          networkData: host.configDrive?.networkData ?? null,
          poweredOn: host.power === "On",
          wipes: host.eraseCount,
          installations: host.deployCount,
        }),
      };
    },
  });
  test.concurrent.each(checks)("$name", ({ run }) => expect(run()).resolves.toBeUndefined());
});
