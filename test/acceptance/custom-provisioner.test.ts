import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { isolatedEnvironment } from "../../lab/host";
import { api, machine, machineBlocks, proxy, unique } from "./support";
import { installedPackage, npm } from "./support/package";
import { newUser, runIn } from "./support/user";

const example = () => installedPackage({ example: "examples/custom-provisioner", peers: ["esbuild"] });

function expectVendorStep(ironic, host) {
  expect(ironic.cleanSteps()).toEqual(["deploy.burnin_cpu", "raid.delete_configuration", "raid.create_configuration"]);
  expect(host.history.filter((event) => /burnin|create volume/.test(event))).toEqual([
    "deploy.burnin_cpu",
    "create volume",
  ]);
}

test("in the library, a wrapped provisioner runs the vendor's step before RAID", async () => {
  const [{ dir }, ironic, host] = [await example(), await proxy(), await machine()];
  const { name } = await api.enroll(host);
  const result = await runIn({ dir, env: isolatedEnvironment() }, process.execPath, "mirror.mjs", ironic.url, name);
  expect(result).toMatchObject({ code: 0, stderr: "", stdout: `${name} is manageable.\n` });
  expectVendorStep(ironic, host);
});

test("a provider of one's own installs itself once bundled, runs the vendor's step, and then plans nothing", async () => {
  const [{ dir }, ironic, host] = [await example(), await proxy(), await machine()];
  const source = "terraform.local/acme/ironic";
  const user = await newUser({ source, url: ironic.url });
  const install = (script) => runIn(user, process.execPath, join(dir, script), "install", "--source", source);
  expect(await install("provider.mjs")).toMatchObject({ code: 1, stderr: expect.stringContaining("Bundle it") });

  mkdirSync(join(dir, "node_modules/.bin"), { recursive: true });
  symlinkSync("../esbuild/bin/esbuild", join(dir, "node_modules/.bin/esbuild"));
  await npm(["run", "build"], dir);
  expect(await install("dist/provider.cjs")).toMatchObject({ code: 0 });
  user.write(`
    resource "ironic_node" "a" {
      name         = "${unique()}"
      target_state = "manageable"
      ${machineBlocks(host)}
      raid {
        hardware_volume {
          level   = "1"
          size_gb = 100
        }
      }
    }`);
  await user.init();
  await user.apply();
  expectVendorStep(ironic, host);
  await user.expectEmptyPlan();
});
