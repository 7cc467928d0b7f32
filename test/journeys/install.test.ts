import { appendFileSync, chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { version } from "../../package.json";
import { cliPlatform } from "../../provider/cli/install-locations";
import { projectRoot } from "../../scripts/setup/project";
import { clis, executable } from "../acceptance/support";
import { newUser, runIn } from "../acceptance/support/user";

const folderIn = (top, address = "terraform.local/local/ironic") => join(top, address, version, cliPlatform());

test("help and the version go to standard output, and wrong usage ends with status 2", async () => {
  const user = await newUser();
  const run = (...args) => runIn(user, executable, ...args);
  expect(await run("--version")).toMatchObject({ code: 0, stdout: `terraform-provider-ironic ${version}\n` });
  expect(await run("--help")).toMatchObject({ code: 0, stdout: expect.stringContaining("  install ") });
  expect(await run("install", "-h")).toMatchObject({ code: 0, stdout: expect.stringContaining("--source") });
  for (const [args, message] of [
    [["constructor"], 'Unknown command "constructor"'],
    [["install", "--folder"], "--folder"],
    [["install", "--dir="], "--dir is empty"],
    [["install", "--source", "../x/ironic"], "not a source address"],
  ]) {
    expect(await run(...args)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
  }
  expect(readdirSync(user.env.HOME)).not.toContain(".terraform.d");
});

test("under an address without a host, both CLIs find the executable from the block that install prints", async () => {
  const user = await newUser();
  const { stdout, code } = await runIn(user, executable, "install", "--source", "openshift-metal3/ironic");
  expect(code).toBe(0);
  user.write(stdout, "provider.tf");
  for (const [cli, host] of [
    ["terraform", "registry.terraform.io"],
    ["tofu", "registry.opentofu.org"],
  ]) {
    user.cli = cli;
    await user.init();
    const { provider_schemas } = JSON.parse((await user.run(["providers", "schema", "-json"])).stdout);
    expect(provider_schemas[`${host}/openshift-metal3/ironic`].resource_schemas).toHaveProperty("ironic_node");
  }
});

test("installing again keeps an equal copy, and replaces another build with advice that mends the lock file", async () => {
  const user = await newUser();
  const install = () => runIn(user, executable, "install", "--dir", "terraform.d/plugins");
  const folder = folderIn(join(user.dir, "terraform.d/plugins"));
  const program = join(folder, `terraform-provider-ironic_v${version}`);
  await install();
  const { ino } = statSync(program);
  expect((await install()).stderr).toMatch(/^Already installed: [^\n]*\n\nAdd this/);
  expect(statSync(program).ino).toBe(ino);

  appendFileSync(program, "another build");
  writeFileSync(`${program}.cjs`, "an older bundle");
  await user.init();
  expect((await install()).stderr).toContain("delete this provider's block from .terraform.lock.hcl");
  expect(readdirSync(folder)).toEqual([`terraform-provider-ironic_v${version}`]);
  expect(readFileSync(program).equals(readFileSync(executable))).toBe(true);
  expect((await user.run(["init", "-no-color"])).stderr).toContain("checksums");
  user.write(user.read(".terraform.lock.hcl").replace(/^provider .*^}/ms, ""), ".terraform.lock.hcl");
  await user.init();
});

test("an executable for another C library is found out by doctor, and passed over by the bundle beside it", async () => {
  const user = await newUser({ env: { PATH: `${dirname(clis.tofu)}:${dirname(process.execPath)}` } });
  const foreign = "\x7fELF\0/lib/ld-absent.so.1\0";
  const installed = join(folderIn("terraform.d/plugins"), `terraform-provider-ironic_v${version}`);
  for (const name of [installed, "dist/terraform-provider-ironic"]) {
    user.write(foreign, name);
    chmodSync(join(user.dir, name), 0o755);
  }
  user.write(readFileSync(join(projectRoot, "dist/bundle.cjs")), "dist/bundle.cjs");
  const run = (...args) => runIn(user, process.execPath, "dist/bundle.cjs", ...args);
  expect((await run("doctor")).stdout).toMatch(/^FAILED +plugin .*this system has no \/lib\/ld-absent\.so\.1/m);

  expect((await run("install", "--dir", "terraform.d/plugins")).stderr).toContain("It runs on Node.js");
  expect((await run("doctor")).stdout).toMatch(/^ok +plugin .*\.cjs$/m);
});

test("a folder that the CLIs do not search comes with the init option that works, and a bad one with the cause", async () => {
  const user = await newUser();
  const { stderr } = await runIn(user, executable, "install", "--dir", "my plugins");
  expect(stderr).toContain(`-plugin-dir='${join(user.dir, "my plugins")}'`);
  await user.init(`-plugin-dir=${join(user.dir, "my plugins")}`);
  expect(await runIn(user, executable, "install", "--dir", "provider.tf")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Cannot install to .*ENOTDIR.*\nPick another folder/),
  });
});

test("install leaves a command of the user's own as it is", async () => {
  const user = await newUser();
  const own = join(user.env.HOME, ".local/bin/terraform-provider-ironic");
  mkdirSync(dirname(own), { recursive: true });
  writeFileSync(own, "mine");
  expect((await runIn(user, executable, "install")).stderr).toContain("is your own");
  expect(readFileSync(own, "utf8")).toBe("mine");
});
