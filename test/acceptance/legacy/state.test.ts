import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { projectRoot } from "../../../scripts/setup/project";
import { defaultSource, writeCliConfig } from "../../../scripts/setup/provider";
import { api, clis, executable, type Workspace, workspace } from "../support";
import { system } from "../support/systems";
import { raidAndBios, taintedPort, three } from "./old-state";

const [guide] = readFileSync(join(projectRoot, "docs/guides/migrating.md"), "utf8").split(
  "\n## From `metal3-community",
);
const snippets = (language: string) =>
  [...guide.matchAll(new RegExp("```" + language + "\\n([^]*?)```", "g"))].map(([, code]) => code!);

const edit = (ws: Workspace, from: string | RegExp, to: string, file = "main.tf") => {
  expect(ws.read(file)).toMatch(from);
  ws.write(ws.read(file).replace(from, to), file);
};
const moved = (type: string, name: string) => `moved {\n from = ${type}_v1.${name}\n to = ${type}.${name}\n}\n`;

/** Plans only updates in place that do nothing to a machine, applies them, and then plans nothing. */
async function expectHarmless(ws: Workspace, ...args: string[]) {
  const plan = await ws.plan(...args);
  expect(new Set(Object.values(plan.actions).filter((action) => action !== "read"))).toEqual(new Set(["update"]));
  expect(new Set(plan.changes.flatMap(({ after }) => after.operations ?? []))).toEqual(new Set(["update"]));
  expect(plan.warnings).not.toMatch(/on trust|differs/);
  await ws.apply("tfplan");
  await ws.expectEmptyPlan();
}

function moveThree(ws: Workspace) {
  edit(ws, /ironic_(node|allocation)_v1/g, "ironic_$1");
  edit(ws, /available += true/, "");
  edit(ws, /ports += \[(.*), (.*) }\]/, "port $1\n $2\n}");
  edit(ws, "port {", "port {\n");
  ws.write(moved("ironic_node", "n") + moved("ironic_allocation", "a"), "moved.tf");
}

function moveRaidAndBios(ws: Workspace) {
  edit(ws, "ironic_node_v1", "ironic_node");
  const blocks = /^ {2}raid \{[^]*^ {2}\}/m.exec(snippets("hcl").at(-1)!)![0];
  edit(ws, /clean += true[^]*bios_settings.*/, blocks);
  ws.write(moved("ironic_node", "n"), "moved.tf");
}

test.concurrent.each(["tofu", "recent terraform"] as const)(
  "the guide's commands take three deployed nodes over under %s",
  async (cli) => {
    const { ws, via, nodes } = await three({ cli, unchanged: true });
    if (cli !== "tofu") edit(ws, /registry\.opentofu\.org/g, "registry.terraform.io", "terraform.tfstate");
    edit(ws, /ironic = \{.*\}/, /ironic = \{.*\}/.exec(snippets("hcl")[0]!)![0], "provider.tf");

    const home = ws.env.HOME!;
    mkdirSync(join(home, "bin"));
    symlinkSync(clis[cli], join(home, "bin/terraform"));
    symlinkSync(executable, join(home, "bin/terraform-provider-ironic"));
    // The folder that the CLIs search by default, but with no registry to fall back on.
    Object.assign(ws.env, writeCliConfig(join(home, "guide.tfrc"), join(home, ".terraform.d/plugins"), {}));
    const env = { ...ws.env, PATH: join(home, "bin") + delimiter + ws.env.PATH };
    const { stdout } = await promisify(execFile)("sh", ["-ec", snippets("sh").join("")], { cwd: ws.dir, env });

    expect(stdout).toMatch(/0 added, \d changed, 0 destroyed/);
    expect(ws.read("terraform.tfstate")).toContain(defaultSource);
    await ws.expectEmptyPlan();
    expect(via.sentVerbs()).toEqual([]);
    for (const node of nodes) expect(await api.node(node)).toMatchObject({ provision_state: "active" });
  },
);

test.concurrent("upgraded deployments are kept through a move, follow a later change, and undeploy", async () => {
  const { ws, via, nodes } = await three();
  // The update of the nodes defers this data source, which leaves the metadata unknown.
  edit(ws, 'role = "worker"', 'role = data.ironic_introspection.i.finished ? "spare" : "worker"');
  ws.write(`data "ironic_introspection" "i" { uuid = ironic_node_v1.n[0].id }`, "data.tf");
  expect((await ws.apply()).warnings).toContain("A migration never reinstalls, so metadata is recorded");
  edit(ws, /role = .*"worker"/, "role = terraform_data.role.output");
  ws.write(`resource "terraform_data" "role" { input = "spare" }`, "data.tf");
  await ws.apply();
  await ws.expectEmptyPlan();
  expect(new Set(via.writes().flatMap(({ body }) => body.map(({ path }: { path: string }) => path)))).toEqual(
    new Set(["/driver_info/ipmi_password"]),
  );

  moveThree(ws);
  await expectHarmless(ws);
  expect(via.sentVerbs()).toEqual([]);
  expect(ws.state("ironic_allocation.a[0]")).toMatchObject({ node_name: expect.stringMatching(/node-2$/) });

  edit(ws, "secure_boot:true", "secure_boot:false");
  expect((await ws.planFails()).match(/The change to instance_info needs a new installation/g)).toHaveLength(3);
  edit(ws, "secure_boot:false", "secure_boot:true");
  await ws.destroy();
  expect(via.verbs().filter((verb) => verb === "deleted")).toHaveLength(3);
  for (const node of nodes) expect(await api.exists(`/nodes/${node}`)).toBe(false);
});

test.concurrent.each([
  ["before", false],
  ["after", true],
])("a node that another workspace deploys %s the first apply is no longer ours", async (_when, applied) => {
  const { ws, via, nodes } = await three();
  if (applied) await ws.apply();
  await api.provision(nodes[0], "deleted");
  const theirs = workspace(system(nodes[0], "theirs"));
  await theirs.apply();

  expect((await ws.plan()).warnings).toContain("carries somebody else's deployment");
  await ws.destroy("-target=ironic_deployment.d");
  expect(via.sentVerbs()).toEqual(["deleted", "deleted"]);
  await theirs.expectEmptyPlan();
});

test.concurrent("deployed nodes move to the new types straight from old state, even without a refresh", async () => {
  const { ws, via } = await three({ cli: "recent terraform" });
  moveThree(ws);
  await expectHarmless(ws, "-refresh=false");
  expect(via.sentVerbs()).toEqual([]);
});

test.concurrent("RAID and BIOS of old state count as applied, until they are changed", async () => {
  const { ws, via, host, node } = await raidAndBios();
  await expectHarmless(ws);
  expect(via.sentVerbs()).toEqual([]);
  // The old state held this inspected property, which the configuration does not name.
  expect((await api.node(node)).properties).toHaveProperty("vendor");

  edit(ws, "sizeGibibytes = 100", "sizeGibibytes = 200");
  await ws.apply();
  expect(ws.state("ironic_node_v1.n").operations).toContain("raid.delete_configuration (erases all disks)");
  expect(via.cleanSteps()).toEqual(["raid.delete_configuration", "raid.create_configuration"]);
  expect((await api.node(node)).raid_config.logical_disks).toMatchObject([{ size_gb: 200 }]);
  expect(host.volumes).toHaveLength(1);
});

test.concurrent("RAID and BIOS move to the guide's blocks untouched, and a later change takes effect", async () => {
  const { ws, via, node } = await raidAndBios();
  moveRaidAndBios(ws);
  await expectHarmless(ws);
  expect(via.sentVerbs()).toEqual([]);
  expect(await api.node(node)).toMatchObject({ provision_state: "manageable" });

  edit(ws, "size_gb = 100", "size_gb = 200");
  await ws.apply();
  expect(via.cleanSteps()).toEqual(["raid.delete_configuration", "raid.create_configuration"]);
});

test.concurrent("a port that the old provider left tainted is replaced, changed and destroyed", async () => {
  const { ws, node, port } = await taintedPort();
  expect((await ws.plan()).actions).toEqual({ "ironic_node_v1.n": "update", "ironic_port_v1.p": "delete, create" });
  await ws.apply("tfplan");
  expect(await api.ports(node)).toMatchObject([{ uuid: ws.state("ironic_port_v1.p").id, pxe_enabled: true }]);
  expect(await api.exists(`/ports/${port}`)).toBe(false);

  edit(ws, "pxe_enabled = true", "pxe_enabled = false");
  await ws.apply();
  expect(await api.ports(node)).toMatchObject([{ pxe_enabled: false }]);
  await ws.destroy("-target=ironic_port_v1.p");
  expect(await api.ports(node)).toEqual([]);
});

test.concurrent("a port moves to ironic_port as it is", async () => {
  const { ws, node, port } = await taintedPort();
  edit(ws, '"status": "tainted",', "", "terraform.tfstate");
  edit(ws, /ironic_(node|port)_v1/g, "ironic_$1");
  ws.write(moved("ironic_node", "n") + moved("ironic_port", "p"), "moved.tf");
  await ws.apply();
  await ws.expectEmptyPlan();
  expect(await api.ports(node)).toMatchObject([{ uuid: port }]);
  expect(await api.node(node)).toMatchObject({ provision_state: "enroll" });
});
