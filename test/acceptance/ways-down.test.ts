import { NodeNotFoundError } from "../../lib/public/ironic";
import { api, lab, machine, proxy, reviewOf, unique, workspace } from "./support";
import { nodeFor } from "./support/bmc";
import { mirror } from "./support/fleet";
import { connect } from "./support/library";
import { runningHosts } from "./support/running";
import { availableMachine, deployByHand, imageServer, system } from "./support/systems";

// Every way in which a running system goes down is checked first, and paced.

const REBUILD = 'on_change = "rebuild"\n';
const installed = (hosts) => hosts.map((host) => /(\w+)\.raw/.exec(host.image.url)[1]).sort();

describe("without a rollout", () => {
  test.concurrent(
    "three hosts go down one at a time, and a broken image costs one however often it is applied",
    async () => {
      const { hosts, systems, w, hcl } = await runningHosts(3, { body: REBUILD, probes: "2m" });
      w.write(hcl({ file: "/broken.raw", probes: "3s" }));
      for (const flag of ["-parallelism=10", "-parallelism=1"]) {
        expect((await w.applyFails(flag)).match(/was not installed again, because/g)).toHaveLength(2);
        expect(installed(hosts)).toEqual(["broken", "v1", "v1"]);
      }
      systems.take();
      await w.write(hcl({ file: "/v2.raw" })).apply();
      expect(installed(hosts)).toEqual(["v2", "v2", "v2"]);
      systems.take();
      await w.write(hcl({ file: "/v3.raw" })).apply();
      expect([systems.take().mostDown, installed(hosts)]).toEqual([1, ["v3", "v3", "v3"]]);
    },
  );

  test.concurrent(
    "a new host with a wrong BMC leaves no other without a system, and the plan asks for probes",
    async () => {
      const { hosts, w, hcl } = await runningHosts(2, { body: 'on_change = "reinstall"' });
      const added = nodeFor(await machine(), "", {
        label: "new",
        address: "redfish+http://127.0.0.1:1/redfish/v1/Systems/1",
      });
      const plan = await w.write(hcl({ file: "/v2.raw" }) + added + system("${ironic_node.new.id}", "new")).plan();
      expect(plan.warnings.match(/Nothing tells whether a system has come back/g)).toHaveLength(1);
      expect(await w.applyFails("tfplan")).toContain("failed verification");
      expect(installed(hosts)).toEqual(["v2", "v2"]);
    },
  );
});

describe("a replacement", () => {
  test.concurrent("takes one running system, or as many as its group can spare", async () => {
    const { systems, hosts, w, hcl, expectUntouched } = await runningHosts(2, { probes: "2m" });
    const both = ["-replace=ironic_deployment.h0", "-replace=ironic_deployment.h1"];
    expect(await w.planFails(...both)).toMatch(/together with too many others.*-target/s);
    await w.write(hcl({ body: `rollout {\ngroup = "${unique("group")}"\nmax_unavailable = 1\n}` })).apply();
    expect(await w.planFails(...both)).toContain("may have 1 unavailable");
    systems.hung.add(hosts[1]);
    expect(await w.planFails(both[0])).toContain("and has 1 now");
    await w.plan(both[1]);
    expectUntouched();
  });

  test.concurrent("with create_before_destroy is refused, and leaves the state as it was", async () => {
    const { w, expectUntouched } = await runningHosts(1, { body: "lifecycle { create_before_destroy = true }" });
    const errors = await w.applyFails("-replace=ironic_deployment.h0");
    expect(errors).toMatch(/is already deployed.*create_before_destroy/s);
    expect(errors).not.toContain("inconsistent");
    await w.expectEmptyPlan();
    expectUntouched();
  });
});

test.concurrent("a rename is a plan error that names moved, and with that block changes nothing", async () => {
  const { w, hcl, expectUntouched } = await runningHosts(1);
  const moved = (type) => `moved {\nfrom = ironic_${type}.h0\nto = ironic_${type}.x0\n}\n`;
  for (const names of [{ label: "x" }, { label: "x", nodeLabel: "h" }, { nodeLabel: "x", body: REBUILD }]) {
    expect(await w.write(hcl(names)).planFails()).toMatch(/and creates another.*moved \{/s);
  }
  await w.write(hcl({ label: "x" }) + moved("node") + moved("deployment")).apply();
  expectUntouched();
});

describe("a new node", () => {
  test.concurrent("needs on_change, and the old one is undeployed only when the new one is up", async () => {
    const [a, b, p] = [await availableMachine(), await availableMachine(), await proxy()];
    const w = workspace(system(a.uuid, "ours"), { url: p.url });
    await w.apply();
    expect(await w.write(system(b.uuid, "ours")).planFails()).toMatch(/would erase the system.*node_uuid/s);

    b.host.faults.failSteps = ["write_image"];
    const plan = await w.write(system(b.uuid, "ours", REBUILD)).plan();
    expect(plan.actions).toEqual({ "ironic_deployment.a": "update" });
    expect(JSON.parse((await reviewOf(plan.json, "--json")).text).erases).toBe(2);
    await w.applyFails("tfplan");
    expect([w.state("ironic_deployment.a").id, a.host.power, a.host.eraseCount]).toEqual([a.uuid, "On", 0]);

    b.host.faults.failSteps = [];
    a.host.faults.failSteps = ["erase_devices_metadata"];
    await w.applyFails();
    expect([w.state("ironic_deployment.a").id, b.host.configDrive.userData]).toEqual([b.uuid, "ours"]);
    a.host.faults.failSteps = [];
    // The audit of an apply knows only one node for each deployment.
    expect((await w.spawn().result).errors).toBe("");
    expect([(await api.node(a.uuid)).provision_state, a.host.image, b.host.deployCount]).toEqual([
      "available",
      undefined,
      1,
    ]);
    await w.expectEmptyPlan();
  });

  test.concurrent("that failed is undeployed when the move is reverted", async () => {
    const [a, b] = [await availableMachine(), await availableMachine()];
    const w = workspace(system(a.uuid, "ours", REBUILD));
    await w.apply();
    b.host.faults.failSteps = ["write_image"];
    await w.write(system(b.uuid, "ours", REBUILD)).applyFails();
    expect((await w.write(system(a.uuid, "ours", REBUILD)).spawn().result).errors).toBe("");
    expect([(await api.node(b.uuid)).provision_state, a.host.deployCount]).toEqual(["available", 1]);
    await w.expectEmptyPlan();
  });

  test.concurrent("that no allocation can find leaves the old system, and its allocation", async () => {
    const { host, uuid, resource_class } = await availableMachine();
    const hcl = (excluded, body = REBUILD) => `
      resource "ironic_allocation" "a" {
        resource_class = "${resource_class}"
        exclude_nodes  = ${JSON.stringify(excluded)}
      }
      ${system("${ironic_allocation.a.node_uuid}", "ours", body)}`;
    const w = workspace(hcl([]));
    await w.apply();
    expect(await w.write(hcl([uuid], "")).planFails()).toContain("would erase the system");
    expect((await w.write(hcl([uuid])).plan()).warnings).toContain("No other node fits");
    expect(await w.applyFails("tfplan")).toContain("No node could be allocated");
    expect([host.power, host.eraseCount]).toEqual(["On", 0]);
    await w.write(hcl([])).expectEmptyPlan();

    const spare = await availableMachine({ resource_class });
    await w.write(hcl([uuid])).apply();
    expect([spare.host.configDrive.userData, host.image]).toEqual(["ours", undefined]);
    await w.expectEmptyPlan();
  });
});

test.concurrent("a node whose creation failed carries on without untaint, and builds no RAID again", async () => {
  const host = await machine({ faults: { failSteps: ["erase_devices_metadata"] } });
  const w = workspace(nodeFor(host, `automated_clean = true\n${mirror()}`));
  await w.applyFails();
  const { id } = w.state("ironic_node.a");
  host.faults.failSteps = [];
  const plan = await w.plan();
  expect(plan.changes[0].after.operations.join()).not.toContain("raid");
  await w.apply("tfplan");
  expect(w.state("ironic_node.a")).toMatchObject({ id, provision_state: "available" });
  expect(host.history.filter((event) => event === "create volume")).toHaveLength(1);
  await w.expectEmptyPlan();
});

describe("the library", () => {
  test.concurrent(
    "erases a system that it did not install only with force, and says when there is no node",
    async () => {
      const [{ host, uuid }, ironic] = [await availableMachine(), connect()];
      await deployByHand(uuid);
      await expect(ironic.undeploy(uuid)).rejects.toThrow(/adopted, or installed by another tool.*"force"/s);
      await expect(ironic.deploy(uuid, { image: lab.image }, { rebuild: true })).rejects.toThrow('"force"');
      expect([(await ironic.preview.undeploy(uuid)).refusal.field, host.configDrive.userData]).toEqual([
        "force",
        "by hand",
      ]);
      await ironic.undeploy(uuid, { force: true });
      expect(host.image).toBeUndefined();
      await expect(ironic.undeploy(unique("typo"))).rejects.toThrow(NodeNotFoundError);
      expect(await ironic.remove(unique("typo"))).toBe(false);
    },
  );

  test.concurrent("checks a reinstall first, and undeploys the members of a rollout in turns", async () => {
    const [members, image, ironic] = [
      [await availableMachine(), await availableMachine()],
      await imageServer(),
      connect(),
    ];
    const [{ host, uuid }] = members;
    const rollout = { group: unique("group") };
    await Promise.all(members.map(({ uuid }) => ironic.deploy(uuid, { image: lab.image, rollout })));
    const reinstall = (image) => ironic.deploy(uuid, { image, rollout }, { reinstall: true });
    await expect(reinstall(image("/v2.raw", lab.image.checksum))).rejects.toThrow("has the sha256 digest");
    expect(host.eraseCount).toBe(0);
    await reinstall(image("/v2.raw"));
    expect([host.eraseCount, installed([host])]).toEqual([1, ["v2"]]);

    const states = [];
    const onProgress = ({ kind, node }) => kind === "state" && states.push([node.uuid, node.provision_state]);
    await Promise.all(members.map(({ uuid }) => ironic.undeploy(uuid, { onProgress })));
    const down = states.filter(([, state]) => state !== "active").map(([uuid]) => uuid);
    expect(down.filter((uuid, index) => uuid !== down[index - 1]).sort()).toEqual(
      members.map(({ uuid }) => uuid).sort(),
    );
  });
});
