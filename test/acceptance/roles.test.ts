import { imageBlock, ironicError, machine, machineBlocks, mastersVariables, unique } from "./support";
import { invoking } from "./support/actions";
import { cloudWithRoles } from "./support/cloud";
import { newestPython } from "./support/shared";

describe.each([
  ["Debian's own Ironic", ""],
  ["the newest Ironic", newestPython],
])("%s", (_, python) => {
  let cloud;
  beforeAll(async () => void (cloud = await cloudWithRoles(python)));

  /** An available node, as a system admin has enrolled it. */
  async function available(host, fields) {
    const { uuid } = await cloud.api.enroll(host, { resource_class: unique("class"), ...fields });
    await cloud.api.provision(uuid, "manage");
    await cloud.api.put(`/nodes/${uuid}/states/power`, { target: "power off" });
    await cloud.api.settled(uuid);
    return cloud.api.provision(uuid, "provide");
  }

  const allocated = ({ resource_class }, body = "") => `
    resource "ironic_allocation" "a" {
      name           = "${resource_class}"
      resource_class = "${resource_class}"
    }
    resource "ironic_deployment" "a" {
      node_uuid = ironic_allocation.a.node_uuid
      ${body}
    }`;

  async function expectCommandsToWork(user, nodeName, standing) {
    const doctor = await user.run("doctor", "--bmc", "redfish://127.0.0.1:1", "--node", nodeName);
    expect(doctor.stdout).toMatch(standing);
    expect([doctor.code, doctor.stdout]).toEqual([0, expect.stringContaining("No check failed.")]);
    const generated = await user.run("generate", "--from-ironic");
    expect(generated).toEqual(expect.objectContaining({ code: 0, stdout: expect.stringContaining(`"${nodeName}"`) }));
    expect(doctor.stdout + generated.stdout + generated.stderr).not.toMatch(/redacted/i);
  }

  test.concurrent("a project's admin applies and destroys the masters example, and owns its nodes", async () => {
    const [owner, host, name] = [await cloud.tenant("admin"), await machine({}, cloud.lab), unique("master")];
    const variables = { ...mastersVariables(cloud.lab, { [name]: host }), resource_class: unique("class") };
    const w = owner.workspace("", { example: "examples/masters", variables });
    await w.apply();
    expect(await cloud.api.node(name)).toMatchObject({ owner: owner.project, provision_state: "active" });
    await w.expectEmptyPlan();
    await expectCommandsToWork(
      owner,
      name,
      /roles admin, .*may enrol, .*^warning +bmc .*^ok +node .*project owns it/ms,
    );
    await expectCommandsToWork(
      await cloud.systemAdmin(),
      name,
      /system scope.*may do everything.*^ok +bmc .*^ok +node /ms,
    );

    await w.destroy();
    expect([await cloud.api.exists(`/nodes/${name}`), host.image]).toEqual([false, undefined]);
  });

  test.concurrent("a lessee allocates, deploys, reinstalls and destroys", async () => {
    const [lessee, host] = [await cloud.tenant("admin"), await machine({}, cloud.lab)];
    const node = await available(host, { owner: "somebody", lessee: lessee.project });
    const hcl = (word) => `
      ${allocated(node, `on_change = "reinstall"\nuser_data = "${word}"\n${imageBlock(cloud.lab.image)}`)}
      data "ironic_node" "a" { uuid = "${node.uuid}" }
      data "ironic_inventory" "a" { uuid = "${node.uuid}" }`;
    const w = lessee.workspace(hcl("first"));
    await w.apply();
    expect(host.configDrive.userData).toBe("first");
    await w.expectEmptyPlan();
    expect(w.read("terraform.tfstate")).not.toMatch(/redacted/i);
    // Debian's own Ironic is too old to know them.
    expect(w.state("data.ironic_node.a").firmware_versions).toEqual(python ? { bios: "1.0.0", bmc: "1.0.0" } : {});
    await expectCommandsToWork(lessee, node.name, /^ok +node .*may not see which it boots.*project leases it/ms);

    await w.write(hcl("second")).apply();
    expect(host.configDrive.userData).toBe("second");
    await w.destroy();
    expect(await cloud.api.node(node.uuid)).toMatchObject({ provision_state: "available", allocation_uuid: null });
    expect(host.image).toBeUndefined();
  });

  test.concurrent(
    "a lessee's rebuild that Ironic turns away is sent again, and a failure says who can see why",
    async () => {
      const [lessee, host] = [await cloud.tenant("admin"), await machine({}, cloud.lab)];
      const node = await available(host, { owner: "somebody", lessee: lessee.project });
      const hcl = (word) =>
        allocated(node, `on_change = "rebuild"\nuser_data = "${word}"\n${imageBlock(cloud.lab.image)}`);
      const w = lessee.workspace(hcl("first"));
      await w.apply();

      // A conductor without a free worker answers 503, after it has moved the node's stamp.
      let stamp;
      lessee.front.rule = async ({ method, path, body }, forward) => {
        if (body?.target === "rebuild" && !stamp) {
          stamp = "2099-01-01T00:00:00+00:00";
          return ironicError(503, "Requested action cannot be performed due to lack of free conductor workers.");
        }
        if (!stamp || lessee.front.verbs().includes("rebuild") || !path.endsWith(node.uuid)) return undefined;
        const reply = await forward();
        return method === "GET" || reply.status === 200
          ? { ...reply, body: { ...reply.body, provision_updated_at: stamp } }
          : reply;
      };
      await w.write(hcl("second")).apply();
      expect([host.configDrive.userData, host.deployCount]).toEqual(["second", 2]);

      host.faults.failSteps = ["write_image"];
      const errors = await w.write(hcl("third")).applyFails();
      expect(errors).toContain("hidden from these credentials by the policy baremetal:node:get:last_error");
    },
  );

  test.concurrent("an owner's BIOS change ends available, by the cleaning that its plan lists", async () => {
    const [owner, host, name] = [await cloud.tenant("admin"), await machine({}, cloud.lab), unique()];
    const hcl = (smt) =>
      `resource "ironic_node" "a" {\nname = "${name}"\n${machineBlocks(host)}\nbios { smt = ${smt} }\n}`;
    const w = owner.workspace(hcl(true));
    await w.apply();

    const plan = await w.write(hcl(false)).plan();
    expect(plan.warnings).toContain(`Node "${name}" may be erased`);
    await w.apply("tfplan");
    expect(host.bios.LogicalProc).toBe("Disabled");
    expect(await cloud.api.node(name)).toMatchObject({ provision_state: "available", automated_clean: null });
    await w.expectEmptyPlan();

    const admin = (await cloud.systemAdmin())
      .workspace(hcl(true))
      .write(w.read("terraform.tfstate"), "terraform.tfstate");
    expect((await admin.plan()).warnings).toBe("");
  });

  // Debian's own Ironic has no runbooks.
  if (python) {
    test.concurrent(
      "a runbook is refused before any write to a role that may not use it, or would erase the node",
      async () => {
        const [member, manager] = [await cloud.tenant("member"), await cloud.tenant("manager")];
        async function prepare({ project }) {
          const node = await available(undefined, { owner: project });
          const steps = [{ interface: "bios", step: "factory_reset", args: {}, order: 0 }];
          const { uuid } = await cloud.api.post("/runbooks", { name: unique("reset"), steps, owner: project });
          for (const path of [`/runbooks/${uuid}`, `/nodes/${node.uuid}`]) {
            await cloud.api.put(`${path}/traits`, { traits: ["CUSTOM_RESET"] });
          }
          return (body = "") => invoking(["run_runbook", node.uuid, `runbook = "${uuid}"\n${body}`]);
        }
        const options = { cli: "recent terraform" };
        const forbidden = member.workspace((await prepare(member))("allow_erase = true"), options);
        expect(await forbidden.applyFails()).toContain("baremetal:runbook:use");

        const hcl = await prepare(manager);
        const w = manager.workspace(hcl(), options);
        expect(await w.applyFails()).toMatch(/would be erased on its way back to the pool.*Set allow_erase = true/s);
        expect([member.changes(), manager.changes()]).toEqual([[], []]);
        await w.write(hcl("allow_erase = true")).apply();
        expect(manager.changes().flatMap(({ body }) => body?.target ?? [])).toEqual(["manage", "clean", "provide"]);
      },
    );
  }

  test.concurrent("what a role may not do is refused, naming the policy", async () => {
    const member = await cloud.tenant("member");
    const leased = await available(undefined, { owner: "somebody", lessee: member.project });
    const deployment = member.workspace(`resource "ironic_deployment" "a" { node_uuid = "${leased.uuid}" }`);
    expect(await deployment.applyFails()).toContain("baremetal:node:update_instance_info");
    expect(member.changes()).toEqual([]);
    const { stdout } = await member.run("doctor", "--node", leased.name);
    expect(stdout).toMatch(/may not .*deploy a leased node.*^warning +node .*may not be validated/ms);

    // A member of the project that owns a node may change its description, and none of these.
    const { uuid, name } = await available(undefined, { owner: member.project });
    const hcl = (body) => `
      import {
        to = ironic_node.a
        id = "${uuid}"
      }
      resource "ironic_node" "a" {
        name   = "${name}"
        driver = "fake-hardware"
        ${body}
      }`;
    const w = member.workspace(hcl('description = "old"'));
    await w.apply();
    for (const [body, policy] of [
      ['traits = ["CUSTOM_A"]', "baremetal:node:traits:set"],
      ['port { address = "52:54:00:aa:bb:cc" }', "baremetal:port:create"],
      ["automated_clean = false", "baremetal:node:disable_cleaning"],
    ]) {
      expect(await w.write(hcl(`description = "new"\n${body}`)).applyFails()).toContain(policy);
    }
    await w.write(hcl('description = "new"')).apply();
    expect((await cloud.api.node(uuid)).description).toBe("new");
  });
});
