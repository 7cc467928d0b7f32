// Captures what a release leaves behind, for released.test.ts. Build that release, and then run:
//
//   RELEASE=COMMIT LAB_EXECUTABLE=PATH npm run test:full -- --testMatch '**/capture.ts'
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startCloud } from "../../lab/cloud";
import { api, apiOf, cleanUp, executable, imageBlock, lab, machineBlocks, proxy, until, workspace } from "../support";
import { watchfulLab } from "../support/failover";
import { deployedOn, mirror } from "../support/fleet";
import { emptyFolder, startUp } from "../support/up";
import { interfaceOf } from "./interface";
import { hardwareOf, type RecordedWrite, recordsOf, RELEASES, type Sample, saveSample, stampsOf } from "./sample";
import { cloudProvider, packFolder } from "./stores";

const release = process.env.RELEASE;
if (!RELEASES.includes(release) || !process.env.LAB_EXECUTABLE)
  throw new Error("Set RELEASE to one of RELEASES, and LAB_EXECUTABLE.");

const number = RELEASES.indexOf(release);
const FIRST_PORT = 16400 + 100 * number;
const macOf = (index: number) => `52:54:00:16:4${number}:${String(index).padStart(2, "0")}`;
const uuidOf = (index: number) => `0${release}-0000-4000-8000-00000000000${index}`;
const save = (name: string, content: unknown) => saveSample(release, name, content);
const stateOf = (w) =>
  (existsSync(join(w.dir, "terraform.tfstate")) && JSON.parse(w.read("terraform.tfstate") || "null")) || null;

const master = ({ name, host, image }, sizeGb = 100) => `resource "ironic_node" "a" {
  name           = "${name}"
  resource_class = "${name}"
  inspect        = true
  ${machineBlocks(host)}
  ${mirror(sizeGb)}
  bios { virtualization = true }
}
${deployedOn(name, `${imageBlock(image)}\nuser_data = "#cloud-config"`)}`;

const nodeAlone = (scene, sizeGb) => master(scene, sizeGb).replace(/resource "ironic_allocation".*/s, "");

/** A host on any node of its class, in a group. */
const member = ({ name, image, probe }, userData = "first") => `resource "ironic_allocation" "a" {
  name           = "${name}"
  resource_class = "${name}"
  failover       = true
}
resource "ironic_deployment" "a" {
  node_uuid = ironic_allocation.a.node_uuid
  user_data = "${userData}"
  ${imageBlock(image)}
  ready { url = "${probe}" }
  rollout { group = "${name}" }
}`;

async function addToPool({ name, operator }, host, uuid) {
  await operator.enroll(host, { uuid, name: host.id, resource_class: name, automated_clean: false });
  await operator.provision(uuid, "manage");
  await operator.provision(uuid, "provide");
}

/** Kills the apply once the node is in this state, and lets Ironic finish with nobody watching. */
async function killAt({ name, host, w }, step, state) {
  const release = host.hold(step);
  const running = w.spawn();
  await api.waitForState(name, state);
  await running.kill();
  release();
}

const git = (...args: string[]) => execFileSync("git", args, { encoding: "utf8" });

/** The files of the release's host-group example, by their paths in it. */
function groupExample(): [string, string][] {
  const folder = `${release}:examples/host-group`;
  const paths = git("ls-tree", "-r", "--name-only", folder).trim().split("\n");
  return paths.map((path) => [path, git("show", `${folder}/${path}`)]);
}

const scenes = {
  finished: (scene) => scene.w.write(master(scene)).apply(),

  "finished-old-types": ({ name, host, image, w }) =>
    w
      .write(
        `resource "ironic_node_v1" "a" {
          name           = "${name}"
          driver         = "redfish"
          driver_info    = ${JSON.stringify(host.driverInfo)}
          resource_class = "${name}"
          ports          = [{ address = "${host.mac}", pxe_enabled = "true" }]
          manage         = true
        }
        resource "ironic_deployment" "a" {
          node_uuid = ironic_node_v1.a.id
          ${imageBlock(image)}
        }`,
      )
      .apply(),

  async imported(scene) {
    const { name, host, image, w, operator } = scene;
    const uuid = uuidOf(1);
    const instance_info = { image_source: image.url, image_checksum: image.checksum };
    await operator.enroll(host, { uuid, name, resource_class: name, instance_info });
    await operator.provision(uuid, "manage");
    await operator.provision(uuid, "adopt");
    await operator.post("/allocations", { uuid: uuidOf(2), name, node: uuid });
    await until(async () => (await api.get(`/allocations/${name}`)).state === "active");
    const imports = ["node", "allocation", "deployment"].map(
      (type) => `import {\n  to = ironic_${type}.a\n  id = "${name}"\n}\n`,
    );
    await w.write(imports.join(""), "imports.tf").plan("-generate-config-out=main.tf");
    await w.apply("tfplan");
  },

  async "tainted-node"(scene) {
    await scene.w.write(master(scene)).applyFails();
  },

  async "tainted-deployment"(scene) {
    await scene.w.write(master(scene)).applyFails();
  },

  async "killed-cleaning"(scene) {
    scene.w.write(master(scene));
    await killAt(scene, "boot", "clean wait");
  },

  async "killed-deploying"(scene) {
    scene.w.write(master(scene));
    await killAt(scene, "write_image", "wait call-back");
  },

  async "killed-updating"(scene) {
    await scene.w.write(nodeAlone(scene, 100)).apply();
    scene.w.write(nodeAlone(scene, 200));
    await killAt(scene, "boot", "clean wait");
  },

  async "in-rollout"(scene) {
    await addToPool(scene, scene.host, uuidOf(4));
    await scene.w.write(member(scene)).apply();
    scene.w.write(member(scene, "second"));
    await killAt(scene, "write_image", "wait call-back");
  },

  async "failed-over"(scene) {
    const { name, host, spare, w, operator } = scene;
    await addToPool(scene, host, uuidOf(5));
    await w.write(member(scene)).apply();
    await addToPool(scene, spare, uuidOf(6));
    host.faults.dead = true;
    await until(async () => (await operator.node(name)).fault === "power failure");
    await w.apply();
  },

  /** The sample keeps all of the example but its module, in whose place the test puts the present one. */
  async "host-group"({ name, host, image, w, operator, url, files }) {
    const uuid = uuidOf(3);
    await operator.enroll(host, { uuid, name, resource_class: name, automated_clean: false, extra: { rack: "a" } });
    await operator.provision(uuid, "manage");
    await operator.provision(uuid, "provide");
    for (const [path, text] of groupExample()) {
      w.write(text, path);
      if (!path.startsWith("module/") && path !== "main.tf") files[path] = text;
    }
    const variables = { name, replicas: 1, resource_class: name, image, ssh_authorized_keys: ["ssh-ed25519 AAAA"] };
    files["group.auto.tfvars.json"] = JSON.stringify(variables);
    w.write("", "provider.tf").variables({ ...variables, ironic_url: url });
    await w.run(["get"]);
    // Not `apply`, whose audit needs the command `review`, which the first release lacks.
    expect(await w.spawn().result).toMatchObject({ code: 0, errors: "" });
  },
};

const machines = {
  imported: { running: true },
  "tainted-node": { faults: { failVolumes: true } },
  "tainted-deployment": { faults: { failSteps: ["write_image"] } },
};

test.concurrent.each(Object.keys(scenes).map((title, index) => [title, index]))("%s", async (title, index) => {
  const name = `${release}-${title}`;
  const failsOver = title === "failed-over";
  const setting = {
    name,
    machine: { id: name, macs: [macOf(index)], ...machines[title] },
    spare: failsOver ? { id: `${name}-spare`, macs: [macOf(99)] } : undefined,
    probed: failsOver || title === "in-rollout" || undefined,
    port: FIRST_PORT + 4 * index,
  };
  const home = failsOver ? await watchfulLab() : { lab, api };
  const writes: RecordedWrite[] = [];
  const recorder = await proxy(async ({ method, path, body }, forward) => {
    if (method === "GET") return undefined;
    const stamps = await stampsOf(setting, home.api);
    const reply = await forward();
    if (reply.status < 300) writes.push({ method, path: path.replace("/v1", ""), body, stamps });
    return reply;
  }, home.lab);
  // Terraform saves each resource as it finishes, so a killed run leaves some state.
  const w = workspace("", { url: recorder.url, cli: "terraform" });
  const operator = apiOf({ ...home.lab, url: recorder.url });
  const files = {};
  await scenes[title]({ name, w, operator, url: recorder.url, files, ...(await hardwareOf(setting, home.lab)) });

  save(title, {
    ...setting,
    configuration: w.read("main.tf"),
    files,
    state: stateOf(w),
    writes,
    stamps: await stampsOf(setting, home.api),
    records: await recordsOf(setting, home.api),
  } satisfies Sample);
});

test.concurrent("back-end", async () => {
  const cloud = await startCloud();
  cleanUp(cloud.close);
  const server = cloud.addServer();
  const host = { address: `redfish://${server.bmc_host}`, mac: macOf(98), username: "admin", password: "bmc-s3cret" };
  const image = { ...lab.image, url: "http://127.0.0.1:1/system.raw" };
  const configuration = master({ name: "back-end", host, image }).replace(mirror(), "");
  const w = workspace(configuration, { provider: cloudProvider(cloud), cli: "terraform" });
  await w.apply();
  const { note, powered, os, setup, tasks } = server;
  save("back-end", { configuration, state: stateOf(w), server: { note, powered, os, setup, tasks } });
});

test.concurrent("up", async () => {
  const dir = emptyFolder();
  // The ports that up draws might be taken when the sample is opened.
  await (await startUp(dir, ["--virtual", "1"])).interrupt();
  const file = join(dir, "data/up.json");
  const record = JSON.parse(readFileSync(file, "utf8"));
  const ports = Object.keys(record.ports).map((name, index) => [name, FIRST_PORT + 90 + index]);
  writeFileSync(file, JSON.stringify({ ...record, ports: Object.fromEntries(ports) }));

  const up = await startUp(dir);
  const url = `${up.variables.TF_VAR_images_url}/virtual.raw`;
  const configuration = `${execFileSync(executable, ["generate", join(dir, "machines.csv")], { encoding: "utf8" })}
resource "ironic_deployment" "a" {
  node_uuid = ironic_node.machine_0.id
  ${imageBlock({ url, checksum: `${url}.sha256` })}
}`;
  const w = workspace(configuration, { env: up.variables, cli: "terraform" }).write("", "provider.tf");
  await w.apply();
  await up.interrupt();
  save("up", { configuration, state: stateOf(w), ...packFolder(dir) });
});

test("interface", async () => save("interface", await interfaceOf()));
