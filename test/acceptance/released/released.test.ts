import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "../../../scripts/setup/project";
import { api, proxy, until, workspace } from "../support";
import { system } from "../support/systems";
import { interfaceOf } from "./interface";
import { hardwareOf, recordsOf, type Sample, samplesOf, type Stamps, stampsOf } from "./sample";

const fixture = (name: string) => JSON.parse(readFileSync(join(samplesOf("01e6a96"), `${name}.json`), "utf8"));

/** Sends Ironic what the release once sent, and gives back its workspace. Only the times differ from the sample. */
async function replay(title: string) {
  const sample: Sample = fixture(title);
  const { host } = await hardwareOf(sample);
  const times = new Map<string, string>();
  const learnTimes = async (then: Stamps) => {
    const now = await stampsOf(sample.name);
    then.forEach((stamp, index) => stamp && times.set(stamp, now[index]));
  };
  const retimed = (text: string) => [...times].reduce((result, [then, now]) => result.replaceAll(then, now), text);
  const retimedJson = (value: unknown) => value && JSON.parse(retimed(JSON.stringify(value)));

  for (const { method, path, body, stamps } of sample.writes) {
    await learnTimes(stamps);
    const reply = await api.request(method, path, retimedJson(body));
    expect([path, reply.status < 300]).toEqual([path, true]);
    if (path === "/allocations") await until(async () => (await api.get(`${path}/${body.uuid}`)).state === "active");
  }
  await learnTimes(sample.stamps);
  expect(await recordsOf(sample.name)).toEqual(retimedJson(sample.records));

  const wire = await proxy();
  const w = workspace(sample.configuration, { url: wire.url });
  for (const [path, text] of Object.entries(sample.files ?? {})) w.write(text, path);
  for (const instance of sample.state?.resources.flatMap(({ instances }) => instances) ?? []) {
    instance.private &&= btoa(retimed(atob(instance.private)));
  }
  if (sample.state) w.write(JSON.stringify(sample.state), "terraform.tfstate");
  host.faults = {};
  return { w, wire, host, name: sample.name };
}

const edit = (w, from, to) => w.write(w.read("main.tf").replace(from, to));

test.concurrent("finished work plans empty, takes changes, gets its allocation back, and is destroyed", async () => {
  const { w, wire, host, name } = await replay("finished");
  await w.expectEmptyPlan();
  const { changes } = await w.plan("-refresh=false");
  // The CLI lists an update that does nothing when it notes that a new argument is sensitive.
  expect(changes.map(({ after }) => after)).toEqual(changes.map(({ before }) => before));

  await edit(w, "inspect ", 'description = "new"\ninspect ').apply("-refresh=false");
  expect(wire.verbs()).toEqual([]);
  await w.expectEmptyPlan();

  // The release's claim does not name the allocation that its system was deployed under.
  await api.put(`/nodes/${name}/maintenance`, {});
  await api.delete(`/allocations/${name}`);
  await api.delete(`/nodes/${name}/maintenance`);
  await w.apply();
  expect([wire.verbs(), (await api.node(name)).allocation_uuid]).toEqual([[], w.state("ironic_allocation.a").id]);

  await edit(w, '"#cloud-config"', '"new"\non_change = "reinstall"').apply();
  expect([wire.verbs(), host.configDrive.userData]).toEqual([["deleted", "active"], "new"]);
  await w.expectEmptyPlan();

  wire.clear();
  await w.destroy();
  expect([wire.verbs(), host.image, await api.exists(`/nodes/${name}`)]).toEqual([
    ["deleted", "manage"],
    undefined,
    false,
  ]);
});

test.concurrent("the old provider's types plan empty, and are destroyed without a refresh", async () => {
  const { w, host } = await replay("finished-old-types");
  await w.expectEmptyPlan();
  await w.destroy("-refresh=false");
  expect(host.image).toBeUndefined();
});

test.concurrent("an import plans empty, is left running by destroy, and is not taken for a later system", async () => {
  const { w, wire, host, name } = await replay("imported");
  const asReleased = w.read("terraform.tfstate");
  await w.expectEmptyPlan();
  await w.destroy("-target=ironic_deployment.a");
  expect([wire.verbs(), host.history]).toEqual([[], []]);

  const { uuid } = await api.provision(name, "deleted");
  await workspace(system(uuid, "theirs")).apply();
  w.write(asReleased.replace('"on_destroy":"keep"', '"on_destroy":"undeploy"'), "terraform.tfstate");
  expect(w.state("ironic_deployment.a").on_destroy).toBe("undeploy");
  expect((await w.plan()).warnings).toContain("carries somebody else's deployment");
  await w.destroy();
  expect([wire.verbs(), host.configDrive.userData]).toEqual([[], "theirs"]);
});

test.concurrent.each([
  ["tainted-node", ["manage", "clean", "inspect", "provide", "active"]],
  ["tainted-deployment", ["deleted", "active"]],
  ["killed-cleaning", ["inspect", "provide", "active"]],
  ["killed-deploying", []],
  ["killed-updating", ["inspect", "provide"]],
])("%s is finished with the verbs %j", async (title, verbs) => {
  const { w, wire, host } = await replay(title);
  await w.apply();
  expect(wire.verbs()).toEqual(verbs);
  expect(host.volumes).toMatchObject([{ level: "1", sizeGb: title === "killed-updating" ? 200 : 100 }]);
  await w.expectEmptyPlan();
});

test.concurrent("a host group plans empty under the present module, outputs included", async () => {
  const { w, wire } = await replay("host-group");
  cpSync(join(projectRoot, "examples/host-group/module"), join(w.dir, "module"), { recursive: true });
  await w.write("", "provider.tf").variables({ ironic_url: wire.url }).run(["get"]);
  expect(w.addresses()).toHaveLength(2);
  for (const cli of ["terraform", "tofu"] as const) {
    w.cli = cli;
    await w.expectEmptyPlan();
  }
});

test.concurrent("no argument, attribute, function, command, flag or export is gone", async () => {
  const current = new Set(await interfaceOf());
  const released: string[] = fixture("interface");
  expect(released.length).toBeGreaterThan(1000);
  expect(released.filter((line) => !current.has(line))).toEqual([]);
});
