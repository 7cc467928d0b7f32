import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { addressesOf, cliPlatform, findInstalled, pluginFolders } from "../../../provider/cli/install-locations";

test("a source without a host stands for both registries, in lower case", () => {
  expect(addressesOf("OpenShift-Metal3/ironic")).toEqual([
    "registry.terraform.io/openshift-metal3/ironic",
    "registry.opentofu.org/openshift-metal3/ironic",
  ]);
  expect(addressesOf("mirror.example/acme/ironic")).toEqual(["mirror.example/acme/ironic"]);
});

test.each(["", "ironic", "a/b/c/d", "../acme/ironic", "/acme/ironic", 'a/b"', "acme/terraform-provider-ironic"])(
  "the source %j is refused, with the forms that are allowed",
  (source) => expect(() => addressesOf(source)).toThrow("HOST/NAMESPACE/TYPE"),
);

test("platforms have the names that the CLIs give them", () => {
  expect([cliPlatform("win32", "x64"), cliPlatform("darwin", "arm64")]).toEqual(["windows_amd64", "darwin_arm64"]);
});

test("on Linux the CLIs search the working folder, the home folder and the XDG folders", () => {
  const env = { XDG_DATA_DIRS: "/opt/share" };
  expect(pluginFolders({ env, cwd: "/work", home: "/home/me", platform: "linux" })).toEqual([
    "/work/terraform.d/plugins",
    "/home/me/.terraform.d/plugins",
    "/home/me/.local/share/terraform/plugins",
    "/opt/share/terraform/plugins",
  ]);
});

test("installed copies are found unpacked and zipped, for this platform alone", () => {
  const folder = mkdtempSync(join(tmpdir(), "ironic-plugins-"));
  const files = [
    `0.1.0/${cliPlatform()}/terraform-provider-ironic_v0.1.0`,
    `terraform-provider-ironic_0.2.0_${cliPlatform()}.zip`,
    "0.3.0/plan9_amd64/terraform-provider-ironic_v0.3.0",
    "index.json",
  ].map((name) => join(folder, "terraform.local/local/ironic", name));
  for (const file of files) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, "");
  }
  const found = findInstalled(undefined, [folder, join(folder, "absent")]);
  rmSync(folder, { recursive: true });
  expect(found.map(({ version, path }) => [version, path])).toEqual([
    ["0.1.0", files[0]],
    ["0.2.0", files[1]],
  ]);
});
