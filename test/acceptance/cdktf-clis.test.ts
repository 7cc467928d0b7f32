// The commands here are read from the guide, and run as a user's shell would run them.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { CDK_CLIS, ensureCdkCli, ensureCdkNode } from "../../scripts/setup/cdk";
import { projectRoot } from "../../scripts/setup/project";
import { shellWord } from "../../server/host";
import { api, clis, lab, machine, unique } from "./support";
import { commandsIn } from "./support/code-blocks";
import { expectOwnDrive, imageWithChecksum, writeSheet } from "./support/hosts";
import { copySources, emptyProject, npmEnvironment, packed } from "./support/package";
import { refusingProxy } from "./support/refusing-proxy";
import { newestPython } from "./support/shared";
import { newUser, runIn } from "./support/user";

const guide = readFileSync(join(projectRoot, "docs/guides/cdktf.md"), "utf8");

const commandsWith = (text) => commandsIn("cdktf", text);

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

/** A new user, by default in a copy of the example, with one Terraform CLI on PATH and no way out of this machine. */
async function userOfExample(cli, variables, from = { example }) {
  const outside = await refusingProxy();
  const quiet = { CHECKPOINT_DISABLE: "1", npm_config_update_notifier: "false" };
  const user = await newUser({ ...from, cli, env: { ...outside.env, ...quiet, ...variables } });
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
    const credentials = {
      IRONIC_ENDPOINT: lab.url,
      TF_VAR_image_url: await imageWithChecksum(),
      TF_VAR_bmc_password: machines[0].password,
    };
    const { user, asked } = await userOfExample(cli, credentials);
    const nodes = writeSheet(user.dir, machines);
    const [controller, ...pool] = nodes;
    const name = unique("site");
    const site = { name, workers: 1 };
    user.write(JSON.stringify(site), "site.json");
    const enrolled = async () => {
      const { nodes: all } = await api.get(`/nodes?resource_class=${name}`);
      return all.map((node) => node.name);
    };

    const lines = commandsWith(`${cdk} destroy`).split("\n");
    const [diff, deploy, destroy] = lines.splice(-3);
    await succeed(user, lines.join("\n"));
    const stack = JSON.parse(user.read("cdktf.out/stacks/cluster/cdk.tf.json"));
    expect(stack["//"].metadata.version).toBe(CDK_CLIS[cdk].split("@")[1]);

    expect(await succeed(user, diff)).toContain("6 to add, 0 to change, 0 to destroy");
    expect(await enrolled()).toEqual([]);

    // The lock file that the diff left must not be what makes the first deploy work.
    await succeed(user, "rm -r cdktf.out");
    expect(await succeed(user, `${deploy} --auto-approve`)).toContain("Resources: 6 added");
    await expectOwnDrive(controller, 0, machines);
    await expectOwnDrive(`${name}-worker-0`, 0, machines);
    expect(machines[0].volumes).toMatchObject([{ level: "1", sizeGb: 100 }]);
    expect(await enrolled()).toEqual(pool);
    expect(await succeed(user, `${diff} --skip-synth`)).toContain("No changes.");

    expect(await succeed(user, `${destroy} --auto-approve`)).toContain("Resources: 6 destroyed");
    for (const node of nodes) expect(await api.exists(`/nodes/${node}`)).toBe(false);
    expect(asked).toEqual([]);

    // This is why the guide has the flag.
    await succeed(user, "rm cdktf.out/stacks/cluster/.terraform.lock.hcl");
    expect(await shell(user, `${cdk} diff --skip-synth`)).toMatchObject({ code: 1 });
    expect(new Set(asked)).toEqual(new Set(["terraform.local:443"]));
  },
  900_000,
);

async function tarball() {
  const { sources } = await packed();
  return join(
    sources,
    readdirSync(sources).find((name) => name.endsWith(".tgz")),
  );
}

function gitUrl() {
  const repository = emptyProject();
  copySources(repository);
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  for (const args of ["init -q", "add -A", "commit -q --no-verify -m Sources"]) {
    execFileSync("git", [...identity, ...args.split(" ")], { cwd: repository, stdio: "pipe" });
  }
  return `git+${pathToFileURL(repository)}`;
}

test.concurrent.each([
  ["a tarball", tarball],
  ["a git URL", gitUrl],
])(
  "from %s, in a project of one's own, both examples run against up",
  async (_, source) => {
    const { user } = await userOfExample("tofu", { NEWEST_IRONIC_PYTHON: newestPython }, {});
    const [packages, ...stack] = commandsWith("$PACKAGE").split("\n");
    const [library, ...installer] = commandsIn("library", "$PACKAGE").split("\n");
    // One project serves both, so that npm builds the package once.
    expect(packages.startsWith(library)).toBe(true);
    await succeed({ dir: user.dir, env: { ...installing(), PATH: path, PACKAGE: await source() } }, packages);

    expect((await succeed(user, installer.join("\n"))).match(/^Node "machine-\d": active$/gm)).toHaveLength(3);
    await succeed(user, "rm -r ironic-up");
    expect(await succeed(user, stack.join("\n"))).toContain("Resources: 9 added");

    // The gate passes while nothing changes, and stops a stack that would erase a worker.
    const gate = `export TF_VAR_image_url="$TF_VAR_images_url/virtual.raw"\n${commandsWith("review")}`;
    user.write(
      `(${gate}\n) && echo '{ "name": "lab", "workers": 1 }' >site.json && sh -ec ${shellWord(gate)}`,
      "gate.sh",
    );
    const gated = await shell(user, "npx --no-install terraform-provider-ironic up -- sh gate.sh");
    expect([gated.code, gated.output.match(/Apply complete!.*/g)]).toEqual([
      1,
      [expect.stringContaining("0 destroyed")],
    ]);
    expect(gated.output).toContain("--max-erases");
  },
  1_200_000,
);
