import { dirname } from "node:path";
import { api, clis, executable, imageBlock, reviewOf, workspace } from "../acceptance/support";
import { invoking, setBios } from "../acceptance/support/actions";
import { startCommand } from "../acceptance/support/command";
import { availableNode } from "../acceptance/support/fleet";
import { emptyFolder, startUp } from "../acceptance/support/up";

test.concurrent("up, doctor, generate and review take a machine from a sheet to a system, and away again", async () => {
  const up = await startUp(emptyFolder(), ["--virtual", "1"]);
  const w = workspace("", { env: up.variables }).write("", "provider.tf");
  const run = (...args: string[]) =>
    startCommand(executable, args, w.dir, { ...w.env, PATH: dirname(clis.tofu) }).result;
  expect(await run("doctor")).toMatchObject({ code: 0 });

  const url = `${up.variables.TF_VAR_images_url}/virtual.raw`;
  w.write((await run("generate", `${up.dir}/machines.csv`)).stdout);
  const image = imageBlock({ url, checksum: `${url}.sha256` });
  w.write(`resource "ironic_deployment" "d" {\nnode_uuid = ironic_node.machine_0.id\n${image}}`, "deployment.tf");
  expect(await reviewOf((await w.plan()).json, "--max-erases", "0")).toMatchObject({ code: 1 });

  await w.apply("tfplan");
  expect(await up.api.node("machine-0")).toMatchObject({ provision_state: "active" });
  await w.expectEmptyPlan();
  await w.destroy();
  expect((await up.api.get("/nodes")).nodes).toEqual([]);
  expect(await up.interrupt()).toMatchObject({ code: 0 });
});

test.concurrent("actions inspect, clean and power a node that no workspace manages", async () => {
  const { uuid } = await availableNode({ automated_clean: false });
  const hcl = invoking(
    ["inspect", uuid],
    ["clean", uuid, setBios("Fan", "Loud")],
    ["power", uuid, 'target = "power on"'],
  );
  await workspace(hcl, { cli: "recent terraform" }).apply();
  expect(await api.node(uuid)).toMatchObject({ provision_state: "available", power_state: "power on" });
  expect((await api.get(`/nodes/${uuid}/bios`)).bios).toMatchObject([{ name: "Fan", value: "Loud" }]);
});
