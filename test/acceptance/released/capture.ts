// Captures what a release leaves behind, for released.test.ts. Build that release, and then run:
//
//   RELEASE=COMMIT LAB_EXECUTABLE=PATH npm test -- --selectProjects acceptance --testMatch '**/capture.ts'
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { api, apiOf, imageBlock, lab, machineBlocks, proxy, until, workspace } from "../support";
import { deployedOn, mirror } from "../support/fleet";
import { interfaceOf } from "./interface";
import { hardwareOf, type RecordedWrite, recordsOf, type Sample, samplesOf, stampsOf } from "./sample";

const release = process.env.RELEASE;
if (!release || !process.env.LAB_EXECUTABLE) throw new Error("Set RELEASE and LAB_EXECUTABLE.");

const FIRST_PORT = 16400;

function save(name: string, content: unknown) {
  mkdirSync(samplesOf(release), { recursive: true });
  writeFileSync(join(samplesOf(release), `${name}.json`), `${JSON.stringify(content, null, 2)}\n`);
}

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
    const uuid = "0e1f6a96-0000-4000-8000-000000000001";
    const instance_info = { image_source: image.url, image_checksum: image.checksum };
    await operator.enroll(host, { uuid, name, resource_class: name, instance_info });
    await operator.provision(uuid, "manage");
    await operator.provision(uuid, "adopt");
    await operator.post("/allocations", { uuid: uuid.replace(/1$/, "2"), name, node: uuid });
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

  /** The sample keeps all of the example but its module, in whose place the test puts the present one. */
  async "host-group"({ name, host, image, w, operator, url, files }) {
    const uuid = "0e1f6a96-0000-4000-8000-000000000003";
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
  const setting = {
    machine: { id: name, macs: [`52:54:00:16:40:0${index}`], ...machines[title] },
    port: FIRST_PORT + 2 * index,
  };
  const writes: RecordedWrite[] = [];
  const recorder = await proxy(async ({ method, path, body }, forward) => {
    if (method === "GET") return undefined;
    const stamps = await stampsOf(name);
    const reply = await forward();
    if (reply.status < 300) writes.push({ method, path: path.replace("/v1", ""), body, stamps });
    return reply;
  });
  // Terraform saves each resource as it finishes, so a killed run leaves some state.
  const w = workspace("", { url: recorder.url, cli: "terraform" });
  const operator = apiOf({ ...lab, url: recorder.url });
  const files = {};
  await scenes[title]({ name, w, operator, url: recorder.url, files, ...(await hardwareOf(setting)) });

  const saved = existsSync(join(w.dir, "terraform.tfstate")) && w.read("terraform.tfstate");
  save(title, {
    name,
    ...setting,
    configuration: w.read("main.tf"),
    files,
    state: saved ? JSON.parse(saved) : null,
    writes,
    stamps: await stampsOf(name),
    records: await recordsOf(name),
  } satisfies Sample);
});

test("interface", async () => save("interface", await interfaceOf()));
