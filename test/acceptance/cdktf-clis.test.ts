// The commands here are read from the guide, and run as a user's shell would run them.
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { CDK_CLIS, ensureCdkCli, ensureCdkNode } from "../../scripts/setup/cdk";
import { projectRoot } from "../../scripts/setup/project";
import { api, clis, lab, machine, unique } from "./support";
import { expectOwnDrive } from "./support/hosts";
import { copySources, emptyProject, npmEnvironment, packageName, packed } from "./support/package";
import { refusingProxy } from "./support/refusing-proxy";
import { newUser, runIn } from "./support/user";

const guide = readFileSync(join(projectRoot, "docs/guides/cdktf.md"), "utf8");

/** The guide's one block of commands that has this text. */
function commandsWith(text) {
  const blocks = [...guide.matchAll(/```sh\n(.*?)\n```/gs)].map(([, block]) => block);
  const matching = blocks.filter((block) => block.includes(text));
  expect(matching).toHaveLength(1);
  return matching[0];
}

async function shell(place, script) {
  const { code, stdout, stderr } = await runIn(place, "sh", "-ec", script);
  return { code, output: stripVTControlCharacters(stdout + stderr) };
}

async function succeed(place, script) {
  const { code, output } = await shell(place, script);
  expect(code === 0 ? "success" : `${script}\n${output}`).toBe("success");
  return output;
}

/** Installing may use npm's registry, where its cache does not serve. */
const installing = () => ({ ...npmEnvironment(), npm_config_prefer_offline: "true" });

let path, example;

beforeAll(async () => {
  path = [ensureCdkNode(), ensureCdkCli("cdktf"), ensureCdkCli("cdktn"), process.env.PATH].join(delimiter);
  const checkout = emptyProject();
  copySources(checkout);
  await succeed({ dir: checkout, env: { ...installing(), PATH: path } }, commandsWith("cd examples/cdktf"));
  example = join(checkout, "examples/cdktf");
}, 1_200_000);

/** A new user in a copy of the example, with one Terraform CLI on PATH and no way out of this machine. */
async function userOfExample(cli, variables) {
  const outside = await refusingProxy();
  const quiet = { CHECKPOINT_DISABLE: "1", npm_config_update_notifier: "false" };
  const user = await newUser({ example, cli, env: { ...outside.env, ...quiet, ...variables } });
  const bin = join(user.env.HOME, "bin");
  mkdirSync(bin);
  symlinkSync(clis[cli], join(bin, cli));
  user.env.PATH = bin + delimiter + path;
  user.env.TERRAFORM_BINARY_NAME = cli === "tofu" ? "tofu" : undefined;
  return { user, asked: outside.asked };
}

test.concurrent.each([
  ["cdktf", "terraform"],
  ["cdktn", "tofu"],
])(
  "in a fresh checkout, %s with %s synthesizes, diffs, deploys and destroys the example",
  async (cdk, cli) => {
    expect(guide).toContain(`npm install --global ${CDK_CLIS[cdk]}`);
    const machines = await Promise.all([machine(), machine()]);
    const credentials = { TF_VAR_bmc_username: machines[0].username, TF_VAR_bmc_password: machines[0].password };
    const { user, asked } = await userOfExample(cli, credentials);
    const nodes = machines.map(({ address, mac }) => ({ name: unique("node"), bmcAddress: address, macAddress: mac }));
    const [controller, ...pool] = nodes;
    const name = unique("site");
    const site = { name, ironicUrl: lab.url, image: lab.image, automatedClean: false, controller, pool, workers: 1 };
    user.write(JSON.stringify(site), "site.json");
    const enrolled = async () => {
      const { nodes: all } = await api.get(`/nodes?resource_class=${name}`);
      return all.map((node) => node.name);
    };

    const lines = commandsWith(`${cdk} deploy`).split("\n");
    const [diff, deploy, destroy] = lines.splice(-3);
    await succeed(user, lines.join("\n"));
    const stack = JSON.parse(user.read("cdktf.out/stacks/cluster/cdk.tf.json"));
    expect(stack["//"].metadata.version).toBe(CDK_CLIS[cdk].split("@")[1]);

    expect(await succeed(user, diff)).toContain("6 to add, 0 to change, 0 to destroy");
    expect(await enrolled()).toEqual([]);

    // The lock file that the diff left must not be what makes the first deploy work.
    await succeed(user, "rm -r cdktf.out");
    expect(await succeed(user, `${deploy} --auto-approve`)).toContain("Resources: 6 added");
    await expectOwnDrive(controller.name, 0, machines);
    await expectOwnDrive(`${name}-worker-0`, 0, machines);
    expect(machines[0].volumes).toMatchObject([{ level: "1", sizeGb: 100 }]);
    expect(await enrolled()).toEqual([pool[0].name]);
    expect(await succeed(user, `${diff} --skip-synth`)).toContain("No changes.");

    expect(await succeed(user, `${destroy} --auto-approve`)).toContain("Resources: 6 destroyed");
    for (const node of nodes) expect(await api.exists(`/nodes/${node.name}`)).toBe(false);
    expect(asked).toEqual([]);

    // This is why the guide has the flag.
    await succeed(user, "rm cdktf.out/stacks/cluster/.terraform.lock.hcl");
    expect(await shell(user, `${cdk} diff --skip-synth`)).toMatchObject({ code: 1 });
    expect(new Set(asked)).toEqual(new Set(["terraform.local:443"]));
  },
  900_000,
);

test.concurrent(
  "the guide's commands give a project of one's own the constructs and the provider",
  async () => {
    const { sources } = await packed();
    const [packages, provider] = commandsWith("$CHECKOUT").split("\n");
    const user = await newUser({ env: (await refusingProxy()).env });
    user.write("{}", "package.json");
    await succeed({ dir: user.dir, env: { ...installing(), CHECKOUT: sources } }, packages);
    await succeed(user, provider);

    user.write(
      `const { App, TerraformStack } = require("cdktn");
    const { BareMetalHost, IronicProvider } = require("${packageName}/cdktn");
    const app = new App();
    const stack = new TerraformStack(app, "own");
    new IronicProvider(stack, "ironic", { url: "${lab.url}" });
    new BareMetalHost(stack, "db", { driver: "fake-hardware" });
    app.synth();`,
      "main.cjs",
    );
    await succeed(user, "node main.cjs && cp cdktf.out/stacks/own/cdk.tf.json . && rm provider.tf");
    await user.init();
    expect((await user.plan()).actions).toEqual({ "ironic_node.db": "create" });
  },
  900_000,
);
