import { randomBytes } from "node:crypto";
import { api, unique } from ".";

export const mac = () => ["52", ...randomBytes(5).toString("hex").match(/../g)!].join(":");

/** A node without hardware, which costs Ironic a fraction of what a Redfish one does. */
export const fakeNode = (name: string, body = "", label = "a") => `
resource "ironic_node" "${label}" {
  name   = "${name}"
  driver = "fake-hardware"
  ${body}
}
`;

/** An allocation of the given node, and a deployment on that. */
export const deployedOn = (name: string, body = "", node = "ironic_node.a.id") => `
resource "ironic_allocation" "a" {
  name            = "${name}"
  resource_class  = "${name}"
  candidate_nodes = [${node}]
}
resource "ironic_deployment" "a" {
  node_uuid = ironic_allocation.a.node_uuid
  ${body}
}
`;

/** A node that no workspace owns, ready to be allocated. */
export async function availableNode(fields: object = {}) {
  const { uuid } = await api.enroll(undefined, { resource_class: unique("class"), ...fields });
  await api.put(`/nodes/${uuid}/states/power`, { target: "power off" });
  await api.settled(uuid);
  await api.provision(uuid, "manage");
  return api.provision(uuid, "provide");
}

/** Changes a node by hand. */
export const edit = (node: string, values: Record<string, unknown>) =>
  api.patch(
    `/nodes/${node}`,
    Object.entries(values).map(([path, value]) =>
      value === undefined ? { op: "remove", path: `/${path}` } : { op: "add", path: `/${path}`, value },
    ),
  );

export const mirror = (sizeGb = 100) => `
  raid {
    hardware_volume {
      level   = "1"
      size_gb = ${sizeGb}
    }
  }
`;
