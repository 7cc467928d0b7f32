import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../package.json";
import { cliPlatform, loaderOf } from "../../provider/cli/install-locations";
import { ensureMusl } from "../../scripts/setup/musl";
import { projectRoot } from "../../scripts/setup/project";
import { isolatedEnvironment, runQuietly } from "../../server/host";
import { emptyProject } from "./support/package";
import { expectMainJob, newUser, runIn } from "./support/user";

const release = (...args) =>
  runIn(
    { dir: projectRoot, env: isolatedEnvironment() },
    process.execPath,
    "--import=tsx",
    "scripts/release.ts",
    ...args,
  );

test("the release's zip, in a mirror, runs the main job with nothing on the PATH", async () => {
  const masters = await newUser({ example: "examples/masters", env: { PATH: emptyProject() } });
  const mirror = join(masters.env.HOME, ".terraform.d/plugins/terraform.local/local/ironic");
  mkdirSync(mirror, { recursive: true });
  expect(await release("--platform", cliPlatform(), "--out", mirror)).toMatchObject({ code: 0, stderr: "" });

  const named = (ending) => `terraform-provider-ironic_${version}_${ending}`;
  const read = (name) => readFileSync(join(mirror, name));
  const sum = (name) => `${createHash("sha256").update(read(name)).digest("hex")}  ${name}\n`;
  expect(String(read(named("SHA256SUMS")))).toBe(sum(named(`${cliPlatform()}.zip`)) + sum(named("manifest.json")));
  expect(JSON.parse(read(named("manifest.json")))).toEqual({ version: 1, metadata: { protocol_versions: ["6.0"] } });

  // `init` unpacks the zip, as it does one from a registry.
  await expectMainJob(masters);
  const unpacked = join(masters.dir, ".terraform/providers/terraform.local/local/ironic", version, cliPlatform());
  expect(readdirSync(unpacked).sort()).toEqual([
    "LICENSE",
    "THIRD_PARTY_NOTICES.txt",
    `terraform-provider-ironic_v${version}`,
  ]);
  const notices = readFileSync(join(unpacked, "THIRD_PARTY_NOTICES.txt"), "utf8");
  for (const part of ["\n@grpc/grpc-js ", "\nundici ", "\nBun ", "JavaScriptCore"]) expect(notices).toContain(part);
});

test("the musl build is a release of its own, which installs itself and runs the main job under musl", async () => {
  const libraries = ensureMusl();
  const out = emptyProject();
  expect(await release("--platform", `${cliPlatform()}_musl`, "--out", out)).toMatchObject({ code: 0 });
  expect(readdirSync(out).sort()).toEqual(["musl", "package.json"]);
  const zip = `terraform-provider-ironic_${version}_${cliPlatform()}.zip`;
  expect(readFileSync(join(out, "musl", `terraform-provider-ironic_${version}_SHA256SUMS`), "utf8")).toContain(zip);

  runQuietly("/usr/bin/python3", ["-m", "zipfile", "--extract", join(out, "musl", zip), out]);
  const program = join(out, `terraform-provider-ironic_v${version}`);
  chmodSync(program, 0o755);
  expect(loaderOf(program)).toMatch(/^\/lib\/ld-musl-/);

  const masters = await newUser({ example: "examples/masters", env: { LD_LIBRARY_PATH: libraries } });
  expect(await runIn(masters, program, "install")).toMatchObject({ code: 0 });
  await expectMainJob(masters);
});

test("an unknown platform is refused, with the list of known ones", async () => {
  expect(await release("--platform", "linux")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("linux_arm64"),
  });
});
