import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

import { apiReport } from "../../scripts/api/report";
import { projectRoot } from "../../scripts/setup/project";
import { isolatedEnvironment } from "../../server/host";
import { lab, workspace } from "./support";
import { copySources, emptyProject, installedPackage, LEFTOVERS, npm, packageName, packed } from "./support/package";
import { expectMainJob, newUser, runIn } from "./support/user";

const node = (dir, ...args) => runIn({ dir, env: isolatedEnvironment() }, process.execPath, ...args);

test("the package is small, and holds no executable and no sources", async () => {
  const { size, files } = await packed();
  expect(size).toBeLessThan(2_500_000);
  expect(files).toEqual(expect.arrayContaining(["LICENSE", "dist/bundle.cjs", "dist/THIRD_PARTY_NOTICES.txt"]));
  const others = files.filter((file) => !/^(docs\/.*\.md|examples\/.*|dist\/.*\.(c?js|d\.ts|txt))$/.test(file));
  expect(others.sort()).toEqual([
    "CHANGELOG.md",
    "CONTRIBUTING.md",
    "LICENSE",
    "README.md",
    "docs/fleet.png",
    "package.json",
    "scripts/build/prepare.mjs",
  ]);
});

test("the package has the whole manual and every example, and nothing that running one leaves behind", async () => {
  const { sources, files } = await packed();
  const written = ["docs", "examples"]
    .flatMap((folder) => readdirSync(join(sources, folder), { recursive: true }).map((path) => join(folder, path)))
    .filter((path) => statSync(join(sources, path)).isFile());
  expect(written).toEqual(expect.arrayContaining([...LEFTOVERS, "docs/index.md", "examples/cdktf/main.ts"]));
  expect(files.filter((file) => /^(docs|examples)\//.test(file)).sort()).toEqual(
    written.filter((path) => !LEFTOVERS.includes(path)).sort(),
  );
});

test("in the installed package, every link of the README and the manual leads to a file of the package", async () => {
  const { project, files } = await packed();
  const root = join(project, "node_modules", packageName);
  const links = files
    .filter((file) => file.endsWith(".md"))
    .flatMap((page) =>
      [...readFileSync(join(root, page), "utf8").matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => ({
        page,
        target: relative(root, join(root, dirname(page), target)),
      })),
    );
  expect(links).toContainEqual({ page: "README.md", target: "docs/guides/cdktf.md" });
  expect(links.filter(({ target }) => target.startsWith("..") || !existsSync(join(root, target)))).toEqual([]);
});

test("a configuration can use the host-group module where npm put it", async () => {
  const module = join((await packed()).project, "node_modules", packageName, "examples/host-group/module");
  const ws = workspace("", { install: "mirror" });
  ws.write(`
    module "workers" {
      source         = "${relative(ws.dir, module)}"
      name           = "worker"
      replicas       = 1
      resource_class = "baremetal"
      image          = { url = "${lab.image.url}", checksum = "${lab.image.checksum}" }
    }`);
  await ws.init();
  expect((await ws.plan()).actions).toEqual({
    'module.workers.module.host["0"].ironic_allocation.this': "create",
    'module.workers.module.host["0"].ironic_deployment.this': "create",
  });
});

test("an example of the installed package installs that package, which needs no build", async () => {
  const { dir } = await installedPackage();
  const example = join(dir, "node_modules", packageName, "examples/installer");
  await npm(["install", "--install-links", "--prefer-offline"], example);
  const { stdout } = await node(example, "-p", `require.resolve("${packageName}/ironic")`);
  expect(stdout.trim()).toBe(join(example, "node_modules", packageName, "dist/lib/public/ironic.js"));
});

test('the API report is current, as "npm run api" would write it', async () => {
  const { project } = await packed();
  // API Extractor takes whatever is in node_modules for somebody else's.
  cpSync(join(project, "node_modules", packageName), join(project, "copy"), { recursive: true });
  const report = apiReport(join(project, "copy"));
  expect(report).toBe(readFileSync(join(projectRoot, "api-report.txt"), "utf8"));
});

test("import and require give the same library, which loads neither gRPC nor CDKTF and hides its insides", async () => {
  const { dir } = await installedPackage({ peers: ["cdktf", "constructs", "@grpc/grpc-js"] });
  const script = `
    import { createRequire } from "node:module";
    const require = createRequire(process.cwd() + "/");
    const names = {};
    for (const part of ["ironic", "raid", "bios", "network"]) {
      const [imported, required] = [await import("${packageName}/" + part), require("${packageName}/" + part)];
      names[part] = Object.keys(required).map((name) => imported[name] === required[name] ? name : "not imported");
    }
    const inside = await import("${packageName}/dist/lib/ironic/ironic.js").catch((error) => error.code);
    console.log(JSON.stringify({ names, inside, loaded: Object.keys(require.cache) }));`;
  const { stdout, stderr } = await node(dir, "--input-type=module", "-e", script);
  expect(stderr).toBe("");
  const { names, inside, loaded } = JSON.parse(stdout);
  expect([...names.ironic, ...names.raid, ...names.bios]).toEqual(
    expect.arrayContaining(["Ironic", "planRaid", "planBios"]),
  );
  expect(Object.values(names).flat()).not.toContain("not imported");
  expect(inside).toBe("ERR_PACKAGE_PATH_NOT_EXPORTED");
  expect(loaded).toContainEqual(expect.stringContaining("dist/lib/public/ironic.js"));
  expect(loaded.filter((file) => /grpc|cdkt[fn]|constructs|dist\/(provider|bundle)/.test(file))).toEqual([]);
});

test("the types serve ES modules and CommonJS, and the examples agree with them", async () => {
  const { dir } = await installedPackage({ peers: ["@types/node"] });
  const source = `
    import { planBios } from "${packageName}/bios";
    import { Ironic } from "${packageName}/ironic";
    import { planRaid } from "${packageName}/raid";
    export const steps: { step: string }[] = [...planRaid(undefined).steps, ...planBios({ smt: true }).steps];
    // @ts-expect-error: no such state
    void new Ironic({ url: "" }).enrol({ state: "ready" });
    // @ts-expect-error: the client is not promised
    void new Ironic({ url: "" }).client;`;
  const examples = ["installer/install", "plugins/vendor-hook"].map((name) => [
    `${name.split("/")[1]}.mjs`,
    readFileSync(join(projectRoot, "examples", `${name}.mjs`)),
  ]);
  const files = [["user.mts", source], ["user.cts", source], ...examples];
  for (const [name, text] of files) writeFileSync(join(dir, name), text);
  const options = "--noEmit --strict --checkJs --skipLibCheck --module node20 --lib es2023 --types node".split(" ");
  const tsc = require.resolve("typescript/bin/tsc");
  expect(await node(dir, tsc, ...options, ...files.map(([name]) => name))).toMatchObject({ code: 0, stdout: "" });
});

test("from npm pack, install puts the bundle where it runs the main job, even inside an ES module project", async () => {
  const { command } = await installedPackage();
  const masters = await newUser({ example: "examples/masters", cli: "terraform" });
  masters.write('{ "type": "module" }', "package.json");
  const installed = await runIn(masters, command, "install", "--dir", "terraform.d/plugins");
  expect(installed).toMatchObject({ code: 0, stderr: expect.stringContaining("It runs on Node.js") });
  await expectMainJob(masters);
});

test("installing a checkout's own dependencies builds nothing", async () => {
  const checkout = emptyProject();
  copySources(checkout);
  const { name, version, scripts } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
  writeFileSync(join(checkout, "package.json"), JSON.stringify({ name, version, scripts }));
  // A build would fail here, since its tools are missing.
  const { stdout } = await npm(["install", "--offline"], checkout);
  expect([stdout, existsSync(join(checkout, "dist"))]).toEqual([expect.stringContaining("prepare"), false]);
});
