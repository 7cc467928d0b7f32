// Rolls one group with a release and with this build at once. Build that release, and then run:
//
//   RELEASED_EXECUTABLE=PATH npm run test:full -- --testMatch '**/beside.ts'
import { imageBlock, machine, machineBlocks, unique, workspace } from "../support";
import { systemsOn } from "../support/health";
import { imageServer } from "../support/systems";

test.each(["rebuild", "reinstall"])("a release and this build share a group within its limit, by %s", async (how) => {
  const hosts = await Promise.all([0, 1, 2, 3].map(() => machine({ id: unique("host") })));
  const [systems, image, group] = [await systemsOn(hosts), await imageServer(), unique("group")];
  const member = (index: number, file: string) => `
    resource "ironic_node" "m${index}" {
      name           = "${hosts[index].id}"
      resource_class = "${group}"
      root_device    = { serial = "Disk.0" }
      ${machineBlocks(hosts[index])}
    }
    resource "ironic_allocation" "m${index}" {
      resource_class  = "${group}"
      candidate_nodes = [ironic_node.m${index}.id]
    }
    resource "ironic_deployment" "m${index}" {
      node_uuid = ironic_allocation.m${index}.node_uuid
      on_change = "${how}"
      ${imageBlock(image(file))}
      ready { url = "${systems.url}/${index}" }
      rollout { group = "${group}" }
    }`;
  const released = process.env.RELEASED_EXECUTABLE;
  expect(released).toBeDefined();
  const both = [workspace("", { executable: released }), workspace()];
  const applyBoth = (file: string) =>
    Promise.all(both.map((w, n) => w.write(member(n, file) + member(n + 2, file)).spawn().result));

  for (const file of ["/v1.raw", "/v2.raw"]) {
    systems.take();
    expect(await applyBoth(file)).toMatchObject([{ errors: "" }, { errors: "" }]);
  }
  expect(systems.take()).toMatchObject({ mostDown: 1, stopped: { length: 4 } });
  for (const w of both) await w.expectEmptyPlan();
});
