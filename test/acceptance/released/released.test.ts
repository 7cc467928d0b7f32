import { cpSync } from "node:fs";
import { join } from "node:path";
import { send } from "../../../server/http";
import { projectRoot } from "../../../scripts/setup/project";
import { startCloud } from "../../lab/cloud";
import { api, cleanUp, proxy, until, workspace } from "../support";
import { system } from "../support/systems";
import { emptyFolder, startUp } from "../support/up";
import { interfaceOf } from "./interface";
import { hardwareOf, loadSample, recordsOf, RELEASES, type Sample, type Stamps, stampsOf } from "./sample";
import { cloudProvider, unpackFolder } from "./stores";

/** Sends Ironic what the release once sent, and gives back its workspace. Only the times differ from the sample. */
async function replay(release: string, title: string) {
  const sample: Sample = loadSample(release, title);
  const { host, spare } = await hardwareOf(sample);
  const times = new Map<string, string>();
  const learnTimes = async (then: Stamps) => {
    const now = await stampsOf(sample);
    then.forEach((stamp, index) => stamp && times.set(stamp, now[index]));
  };
  const retimed = (text: string) => [...times].reduce((result, [then, now]) => result.replaceAll(then, now), text);
  const retimedJson = (value: unknown) => value && JSON.parse(retimed(JSON.stringify(value)));

  for (const { method, path, body, stamps } of sample.writes) {
    await learnTimes(stamps);
    // Ironic had put the dead node in maintenance by itself, which is no write.
    if (body?.[0]?.path === "/extra/terraform_failover") await api.put(`${path}/maintenance`, {});
    const reply = await api.request(method, path, retimedJson(body));
    expect([path, reply.status < 300]).toEqual([path, true]);
    if (path === "/allocations") await until(async () => (await api.get(`${path}/${body.uuid}`)).state === "active");
  }
  await learnTimes(sample.stamps);
  expect(await recordsOf(sample)).toEqual(retimedJson(sample.records));

  const wire = await proxy();
  const w = workspace(sample.configuration, { url: wire.url });
  for (const [path, text] of Object.entries(sample.files ?? {})) w.write(text, path);
  for (const instance of sample.state?.resources.flatMap(({ instances }) => instances) ?? []) {
    instance.private &&= btoa(retimed(atob(instance.private)));
  }
  if (sample.state) w.write(JSON.stringify(sample.state), "terraform.tfstate");
  host.faults = {};
  return { w, wire, host, spare, name: sample.name };
}

const edit = (w, from, to) => w.write(w.read("main.tf").replace(from, to));

describe.each(RELEASES)("of %s", (release) => {
  test.concurrent("finished work plans empty, takes changes, gets its allocation back, and is destroyed", async () => {
    const { w, wire, host, name } = await replay(release, "finished");
    await w.expectEmptyPlan();
    const { changes } = await w.plan("-refresh=false");
    // The CLI lists an update that does nothing when it notes that a new argument is sensitive.
    expect(changes.map(({ after }) => after)).toEqual(changes.map(({ before }) => before));

    await edit(w, "inspect ", 'description = "new"\ninspect ').apply("-refresh=false");
    expect(wire.verbs()).toEqual([]);
    await w.expectEmptyPlan();

    // The first release's claim does not name the allocation that its system was deployed under.
    await api.put(`/nodes/${name}/maintenance`, {});
    await api.delete(`/allocations/${name}`);
    await api.delete(`/nodes/${name}/maintenance`);
    await w.apply();
    expect([wire.verbs(), (await api.node(name)).allocation_uuid]).toEqual([[], w.state("ironic_allocation.a").id]);

    await edit(w, '"#cloud-config"', '"new"\non_change = "reinstall"').apply();
    expect([wire.verbs(), host.configDrive.userData]).toEqual([["deleted", "provide", "active"], "new"]);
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
    const { w, host } = await replay(release, "finished-old-types");
    await w.expectEmptyPlan();
    await w.destroy("-refresh=false");
    expect(host.image).toBeUndefined();
  });

  test.concurrent(
    "an import plans empty, is left running by destroy, and is not taken for a later system",
    async () => {
      const { w, wire, host, name } = await replay(release, "imported");
      const asReleased = w.read("terraform.tfstate");
      // The CLI generated this configuration, which therefore takes the changelog's step.
      expect(await w.planFails()).toContain("Invalid value for on_change");
      edit(w, /on_change += "replace"/, "");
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
    },
  );

  test.concurrent.each([
    ["tainted-node", ["manage", "clean", "inspect", "provide", "active"]],
    ["tainted-deployment", ["deleted", "provide", "active"]],
    ["killed-cleaning", ["inspect", "provide", "active"]],
    ["killed-deploying", []],
    ["killed-updating", ["inspect", "provide"]],
  ])("%s is finished with the verbs %j", async (title, verbs) => {
    const { w, wire, host } = await replay(release, title);
    await w.apply();
    expect(wire.verbs()).toEqual(verbs);
    expect(host.volumes).toMatchObject([{ level: "1", sizeGb: title === "killed-updating" ? 200 : 100 }]);
    await w.expectEmptyPlan();
  });

  test.concurrent("a host group plans empty under the present module, outputs included", async () => {
    const { w, wire } = await replay(release, "host-group");
    cpSync(join(projectRoot, "examples/host-group/module"), join(w.dir, "module"), { recursive: true });
    await w.write("", "provider.tf").variables({ ironic_url: wire.url }).run(["get"]);
    expect(w.addresses()).toHaveLength(2);
    for (const cli of ["terraform", "tofu"] as const) {
      w.cli = cli;
      await w.expectEmptyPlan();
    }
  });
});

describe.each(RELEASES.slice(1))("of %s", (release) => {
  test.concurrent("a rollout that was killed in its turn is finished with no further verb", async () => {
    const { w, wire, host, name } = await replay(release, "in-rollout");
    expect((await api.node(name)).extra).toMatchObject({ terraform_member: {}, terraform_turn: { phase: "taken" } });
    await w.apply();
    expect([wire.verbs(), host.configDrive.userData]).toEqual([[], "second"]);
    expect((await api.node(name)).extra.terraform_turn).toBeUndefined();
    await w.expectEmptyPlan();
  });

  test.concurrent("a host that has failed over plans no work, and its destroy spares the dead machine", async () => {
    const { w, host, spare, name } = await replay(release, "failed-over");
    const history = [...host.history];
    // The release stored its default for a rollout, which is another now.
    const { changes } = await w.plan();
    expect(changes).toMatchObject([
      { before: { on_change: "reinstall" }, after: { on_change: null, operations: ["update"] } },
    ]);
    await w.destroy();
    expect([host.history, (await api.node(name)).provision_state]).toEqual([history, "active"]);
    expect(await api.node(spare.id)).toMatchObject({ provision_state: "available" });
  });

  test.concurrent("a back end's record plans empty, and is destroyed", async () => {
    const [cloud, sample] = [await startCloud(), loadSample(release, "back-end")];
    cleanUp(cloud.close);
    const server = Object.assign(cloud.addServer(), sample.server);
    const w = workspace(sample.configuration, { provider: cloudProvider(cloud) });
    await w.write(JSON.stringify(sample.state), "terraform.tfstate").expectEmptyPlan();
    await w.destroy();
    expect([server.os, server.note]).toEqual([null, ""]);
  });

  test.concurrent(
    "the folder of up opens with its running machine, which its image's new address does not reinstall",
    async () => {
      const [dir, sample] = [emptyFolder(), loadSample(release, "up")];
      unpackFolder(dir, sample);
      const up = await startUp(dir);
      expect(await up.api.node("machine-0")).toMatchObject({ provision_state: "active", power_state: "power on" });
      const w = workspace(sample.configuration, { env: up.variables }).write("", "provider.tf");
      await w.write(JSON.stringify(sample.state), "terraform.tfstate").expectEmptyPlan();

      const [before] = /http:\S+\/images(?=\/virtual.raw)/.exec(sample.configuration);
      const { provision_updated_at } = await up.api.node("machine-0");
      await w.write(sample.configuration.replaceAll(before, up.variables.TF_VAR_images_url)).apply();
      expect(await up.api.node("machine-0")).toMatchObject({ provision_updated_at });
      expect((await send(`${before}/virtual.raw`)).status).toBe(404);
      await w.expectEmptyPlan();
      await w.destroy();
      expect((await up.api.get("/nodes")).nodes).toEqual([]);
      await up.interrupt();
    },
  );
});

test.concurrent("no argument, attribute, function, command, flag or export is gone", async () => {
  const current = new Set(await interfaceOf());
  const released: string[] = loadSample(RELEASES.at(-1), "interface");
  expect(released.length).toBeGreaterThan(1000);
  expect(released.filter((line) => !current.has(line))).toEqual([]);
});
