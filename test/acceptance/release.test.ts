import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../package.json";
import { cliPlatform } from "../../provider/cli/install-locations";
import { projectRoot } from "../../scripts/setup/project";
import { isolatedEnvironment } from "../../lab/host";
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

test("an unknown platform is refused, with the list of known ones", async () => {
  expect(await release("--platform", "linux")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("linux_arm64"),
  });
});
