import { send } from "../../../server/http";
import { startKeystone } from "../../lab/keystone";
import { apiOf, cleanUp, machine, privateLab, workspace } from "../support";

test("a member of a project boots two nodes of its pool from an ISO, with Keystone and no URL", async () => {
  const keystone = await startKeystone();
  cleanUp(keystone.stop);
  const headers = { "x-auth-token": keystone.token };
  const identity = async (method: string, path: string, body?: object) =>
    JSON.parse((await send(`${keystone.url}/v3${path}`, { method, headers, body })).body.toString() || "{}");
  const [project] = (await identity("GET", "/projects?name=admin")).projects;
  const { user } = await identity("POST", "/users", { user: { name: "dev", password: "dev-s3cret" } });
  const { roles } = await identity("GET", "/roles?name=member");
  await identity("PUT", `/projects/${project.id}/users/${user.id}/roles/${roles[0].id}`);

  // The policy of current releases, under which a project's members use the nodes that its administrator enrols.
  const lab = await privateLab({
    settings: { ...keystone.ironicSettings, oslo_policy: { enforce_new_defaults: true } },
  });
  await keystone.register(lab.url, "one");
  const api = apiOf(lab, headers);
  const machines = await Promise.all([machine({}, lab), machine({}, lab)]);
  const fields = { resource_class: "pool", automated_clean: false };
  const nodes = await Promise.all(
    machines.map(async (host) => {
      const interfaces = { boot_interface: "redfish-virtual-media", deploy_interface: "direct" };
      const { uuid, name, owner } = await api.enroll(host, { ...fields, ...interfaces });
      expect(owner).toBe(project.id);
      for (const verb of ["manage", "provide"]) await api.provision(uuid, verb);
      return name;
    }),
  );

  const ws = workspace(
    `
    resource "ironic_allocation" "a" {
      count          = 2
      resource_class = "pool"
    }
    data "ironic_node" "n" {
      count = 2
      uuid  = ironic_allocation.a[count.index].node_uuid
    }
    resource "ironic_deployment" "d" {
      count         = 2
      node_uuid     = data.ironic_node.n[count.index].uuid
      instance_info = { deploy_interface = "ramdisk", boot_iso = "${lab.image.url}" }
    }
    output "names" { value = sort(data.ironic_node.n[*].name) }`,
    {
      provider: `auth_strategy = "keystone"`,
      env: {
        OS_AUTH_URL: `${keystone.url}/v3`,
        OS_USERNAME: "dev",
        OS_PASSWORD: "dev-s3cret",
        OS_USER_DOMAIN_NAME: "Default",
        OS_PROJECT_NAME: project.name,
        OS_PROJECT_DOMAIN_NAME: "Default",
      },
    },
  );
  await ws.apply();
  expect(ws.output("names")).toEqual(nodes.toSorted());
  for (const host of machines) expect(host).toMatchObject({ power: "On", bootedFrom: "Cd", deployCount: 0 });
  await ws.expectEmptyPlan();

  await ws.destroy();
  for (const node of nodes)
    expect(await api.node(node)).toMatchObject({ provision_state: "available", allocation_uuid: null });
});
