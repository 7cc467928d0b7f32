import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { api, imageBlock, lab, machine, machineBlocks, newestLab, unique, until, workspace } from "./support";
import { invoking } from "./support/actions";
import { edit } from "./support/fleet";
import { synthesized, withModule } from "./support/groups";
import { systemsOn } from "./support/health";
import { connect } from "./support/library";
import { runningHosts } from "./support/running";
import { imageServer } from "./support/systems";

/** Logs its verb, its host, and whether that serves. A file named after the verb makes it hang or fail. */
const SCRIPT = `
  const fs = require("node:fs");
  const [verb, url] = process.argv.slice(2);
  const { IRONIC_NODE_NAME, IRONIC_HOSTNAME, IRONIC_ADDRESS } = process.env;
  fetch(url).then(({ status }) => {
    fs.appendFileSync("log", JSON.stringify([verb, IRONIC_NODE_NAME, status, IRONIC_HOSTNAME, IRONIC_ADDRESS]) + "\\n");
    console.log("evicting pod " + verb);
    if (fs.existsSync(verb + ".fails")) process.exit(3);
    if (fs.existsSync(verb + ".hangs")) setInterval(() => {}, 1000);
  });`;

const words = (verb: string, url: string) => [process.execPath, "hook.cjs", verb, url];
const drainBlock = (url: string) =>
  `drain {\ncommand = ${JSON.stringify(words("drain", url))}\nresume = ${JSON.stringify(words("resume", url))}\n}`;

function hooksIn(w) {
  const path = (name: string) => join(w.dir, name);
  w.write(SCRIPT, "hook.cjs");
  const lines = () => (existsSync(path("log")) ? readFileSync(path("log"), "utf8").trim().split("\n") : []);
  const calls = () => lines().map((line) => JSON.parse(line));
  return {
    calls,
    set: (file: string) => writeFileSync(path(file), ""),
    unset: (file: string) => rmSync(path(file)),
    /** The verb, node and status of each call since the last time. */
    take() {
      const taken = calls().map((call) => call.slice(0, 3).join(" "));
      rmSync(path("log"), { force: true });
      return taken;
    },
  };
}

async function drainedHosts(count: number, nodeBody = "") {
  const running = await runningHosts(count, { probes: "2m", nodeBody, body: `rollout { group = "${unique()}" }` });
  const { systems, w, hosts } = running;
  const hcl = (changes = {}) =>
    running.hcl(changes).replace(/ready \{\nurl = "(.*)"/g, (all, url) => `hostname = "h"\n${drainBlock(url)}\n${all}`);
  const hooks = hooksIn(w);
  const options = { body: `rollout { group = "${unique()}" }\non_change = "rebuild_for_image"` };
  await w.write(hcl(options)).apply();
  expect(hooks.take()).toEqual([]);
  const inTurn = (host) => [`drain ${host.id} 200`, `resume ${host.id} 200`];
  return { ...running, hooks, inTurn, hosts, systems, hcl: (changes) => hcl({ ...options, ...changes }) };
}

test.concurrent(
  "each host is drained and resumed inside its turn, also across kill -9, and for a destroy",
  async () => {
    const { w, hcl, hosts, hooks, systems, inTurn, expectUntouched } = await drainedHosts(2);
    hooks.set("drain.hangs");
    const first = w.write(hcl({ file: "/v2.raw" })).spawn();
    await until(() => hooks.calls().length > 0);
    await first.kill();
    hooks.unset("drain.hangs");
    expect(hooks.take()).toHaveLength(1);
    expectUntouched();

    hooks.set("resume.hangs");
    const second = w.spawn();
    await until(() => hooks.calls().length > 1);
    await second.kill();
    hooks.unset("resume.hangs");
    const [one] = systems.take().stopped;
    const other = hosts.find((host) => host !== one);
    expect(hooks.take()).toEqual(inTurn(one));

    await w.apply();
    expect(hooks.calls()[1].slice(3)).toEqual(["", "127.0.0.1"]);
    expect(hooks.take()).toEqual([`resume ${one.id} 200`, ...inTurn(other)]);
    expect(systems.take()).toMatchObject({ mostDown: 1, stopped: [other] });
    await w.expectEmptyPlan();

    systems.hung.add(one);
    await w.destroy();
    expect(hooks.calls()[0].slice(3)).toEqual(["h", "127.0.0.1"]);
    expect(hooks.take()).toEqual([`drain ${other.id} 200`]);
  },
);

test.concurrent("a failed drain stops the rollout and shows its output, and no record of Ironic's is run", async () => {
  const { w, hcl, hosts, hooks, expectUntouched } = await drainedHosts(2);
  const planted = { command: ["touch", "planted"], resume: ["touch", "planted"] };
  for (const { id } of hosts) {
    const { terraform_member: member } = (await api.node(id)).extra;
    await edit(id, {
      "extra/terraform_member": { ...member, drain: { ...planted, hostname: "$(touch planted)" } },
      "extra/terraform_drain": { version: 1, phase: "drained", by: "deployment", ...planted },
    });
  }
  await w.apply();
  expect(hooks.take().sort()).toEqual(hosts.map(({ id }) => `resume ${id} 200`).sort());

  hooks.set("drain.fails");
  Object.assign(w.env, { TF_LOG_PROVIDER: "INFO", TF_LOG_PATH: "provider.log" });
  const errors = await w.write(hcl({ file: "/v2.raw" })).applyFails();
  expect(errors).toMatch(/could not be drained.*ended with status 3\.\s+evicting pod drain/s);
  expect(errors).toContain("was not installed again");
  expect(w.read("provider.log")).toContain("evicting pod drain");
  expect(hooks.take().map((call) => call.split(" ")[0])).toEqual(["drain", "resume"]);
  expectUntouched();
  expect(existsSync(join(w.dir, "planted"))).toBe(false);
});

test.concurrent("a node needs a drain of its own to stop a drained system, and resumes it once it is on", async () => {
  const { w, hcl, hosts, hooks, systems, inTurn, expectUntouched } = await drainedHosts(1);
  const off = 'target_power_state = "power off"';
  expect(await w.write(hcl({ nodeBody: off })).applyFails()).toContain("Give it a drain too");
  expectUntouched();

  const drain = drainBlock(`${systems.url}/0`);
  await w.write(hcl({ nodeBody: `${off}\n${drain}` })).apply();
  await w.expectEmptyPlan();
  await w.write(hcl({ nodeBody: `target_power_state = "power on"\n${drain}` })).apply();
  expect(hooks.take()).toEqual(inTurn(hosts[0]));
});

test.concurrent(
  "a rescue and an action drain too, and a command that cannot run or end leaves the system",
  async () => {
    const { w, hcl, hosts, hooks, systems, inTurn, expectUntouched } = await drainedHosts(
      1,
      'rescue_interface = "agent"',
    );
    const reboot = (drain: string) =>
      invoking(["power", hosts[0].id, `target = "reboot"\nallow_reboot = true\n${drain}`]);
    const acting = workspace("", { cli: "recent terraform" });
    const actingHooks = hooksIn(acting);
    for (const [drain, cause] of [
      ["", "Give it a drain too"],
      ['drain { command = ["no-such-program"] }', '"no-such-program" could not be run'],
      ['drain {\ncommand = ["sleep", "600"]\ntimeout = "1s"\n}', '"sleep" did not end within 1 s'],
    ]) {
      expect(await acting.write(reboot(drain)).applyFails()).toContain(cause);
    }
    expectUntouched();
    await acting.write(reboot(drainBlock(`${systems.url}/0`))).apply();
    expect(actingHooks.take()).toEqual(inTurn(hosts[0]));

    await w.write(hcl().replace("rollout {", 'rescue { password_wo = "secret" }\n$&')).apply();
    expect(hooks.calls()).toHaveLength(1);
    await w.write(hcl()).apply();
    expect(hooks.take()).toEqual(inTurn(hosts[0]));
  },
);

test.concurrent("the library awaits its functions around a reinstall, and stops at one that throws", async () => {
  const [ironic, { uuid }] = [connect(), await api.enroll(await machine())];
  await ironic.configure(uuid, { state: "available" });
  await ironic.deploy(uuid, { image: lab.image });
  const events = [];
  const onProgress = ({ write }) => write?.transition && events.push(write.transition.target);
  const resume = () => void events.push("resume");
  const reinstall = (drain) =>
    ironic.deploy(uuid, { image: lab.image, user_data: "new" }, { reinstall: true, onProgress, drain, resume });
  await expect(reinstall(() => Promise.reject(new Error("A pod is stuck")))).rejects.toThrow(/drained.*pod is stuck/s);
  expect(events.splice(0)).toEqual(["resume"]);
  await reinstall(() => void events.push("drain"));
  expect(events).toEqual(["drain", "deleted", "active", "resume"]);
});

test.concurrent("child nodes take turns like any others", async () => {
  const home = await newestLab();
  const [hosts, image] = [[await machine({}, home), await machine({}, home)], await imageServer()];
  const [systems, parent] = [await systemsOn(hosts), await home.api.post("/nodes", { driver: "fake-hardware" })];
  const hcl = (file: string) =>
    hosts.map(
      (host, n) => `
        resource "ironic_node" "n${n}" {
          name            = "child-${n}"
          automated_clean = false
          root_device     = { serial = "Disk.0" }
          ${machineBlocks(host)}
        }
        resource "ironic_deployment" "n${n}" {
          node_uuid = ironic_node.n${n}.id
          ${imageBlock(image(file))}
          ready { url = "${systems.url}/${n}" }
          rollout { group = "children" }
        }`,
    );
  const w = workspace(hcl("/v1.raw").join(""), { url: home.url });
  await w.apply();
  for (const n of [0, 1]) {
    const ops = [{ op: "add", path: "/parent_node", value: parent.uuid }];
    await home.api.patch(`/nodes/${w.state(`ironic_node.n${n}`).id}`, ops);
  }
  systems.take();
  await w.write(hcl("/v2.raw").join("")).apply();
  expect(systems.take()).toMatchObject({ mostDown: 1, stopped: { length: 2 } });
});

test.concurrent("the module and the constructs give each host its own commands", async () => {
  const name = unique("pool");
  const drain = { command: ["kubectl", "drain", "$${name}"], timeout: "5m" };
  const group = { source: "./module", name, replicas: 1, resource_class: name, image: lab.image, drain };
  const w = await withModule({ module: { group } });
  const planned = (await w.plan()).changes.find(({ address }) => address.includes("ironic_deployment")).after;
  expect(planned.drain).toEqual([{ command: ["kubectl", "drain", `${name}-0`], resume: null, timeout: "5m" }]);

  const deployment = { image: lab.image, drain: (host) => ({ command: ["kubectl", "drain", host.name] }) };
  const { resource } = synthesized({ group: { name, replicas: 1, resourceClass: name, deployment } });
  expect(Object.values(resource.ironic_deployment)).toMatchObject([
    { drain: { command: ["kubectl", "drain", `${name}-0`] } },
  ]);
});
