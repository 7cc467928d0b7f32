import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { checkPlugin } from "../../../../provider/cli/doctor/plugin";
import { cliPlatform, DEFAULT_SOURCE } from "../../../../provider/cli/install-locations";

let home: string;
beforeEach(() => (home = mkdtempSync(join(tmpdir(), "doctor-"))));
afterEach(() => rmSync(home, { recursive: true }));

function put(path: string, text = "", mode = 0o755) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), text, { mode });
}
const plugin = (folder: string) => `${folder}/${DEFAULT_SOURCE}/0.1.0/${cliPlatform()}/terraform-provider-ironic`;
const USUAL = plugin(".terraform.d/plugins");

function check(...clis: string[]) {
  for (const cli of clis) put(`bin/${cli}`);
  const env = { PATH: join(home, "bin"), XDG_DATA_DIRS: home };
  return checkPlugin(DEFAULT_SOURCE, { env, home, cwd: home, platform: "linux" });
}

test("a missing plugin fails with the command that installs it", () => {
  expect(check("tofu")).toMatchObject({ status: "failed", fix: 'Run "terraform-provider-ironic install".' });
});

test("an installed plugin is found, with a warning while there is no CLI", () => {
  put(USUAL);
  expect(check()).toMatchObject({ status: "warning", fix: "Install OpenTofu or Terraform." });
  expect(check("terraform")).toEqual({ status: "ok", message: `terraform finds ${join(home, USUAL)}` });
});

test("a plugin that is not executable fails", () => {
  put(USUAL, "", 0o644);
  expect(check("tofu")).toMatchObject({ status: "failed", message: expect.stringContaining("cannot be run") });
});

test("a provider_installation block hides the usual folders from the CLI that reads it", () => {
  put(USUAL);
  put(".tofurc", `provider_installation {\n filesystem_mirror {\n path = "${home}/mirror"\n }\n # direct {}\n}`);
  expect(check("terraform").status).toBe("ok");
  expect(check("tofu")).toMatchObject({ status: "failed", fix: expect.stringContaining(`--dir ${home}/mirror`) });
  put(plugin("mirror"));
  expect(check().status).toBe("ok");
});

test("a direct block must exclude the local host name", () => {
  put(plugin("mirror"));
  const config = (direct: string) =>
    `provider_installation {\n filesystem_mirror { path = "${home}/mirror" }\n direct { ${direct} }\n}`;
  put(".terraformrc", config(""));
  expect(check("terraform")).toMatchObject({ status: "failed", fix: expect.stringContaining("exclude") });
  put(".terraformrc", config('exclude = ["terraform.local/*/*"]'));
  expect(check().status).toBe("ok");
});

test("a development override wins over what is installed", () => {
  put(USUAL);
  put(
    ".terraformrc",
    `provider_installation {\n dev_overrides { "${DEFAULT_SOURCE}" = "${home}/dist" }\n direct {}\n}`,
  );
  expect(check("tofu")).toMatchObject({ status: "failed", message: expect.stringContaining("dev_overrides") });
  put("dist/terraform-provider-ironic");
  expect(check().message).toBe(`tofu finds ${home}/dist/terraform-provider-ironic`);
});
