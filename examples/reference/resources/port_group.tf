data "ironic_node" "worker" {
  name = "worker-0"
}

resource "ironic_port_group" "bond" {
  node_uuid  = data.ironic_node.worker.uuid
  name       = "worker-0-bond0"
  mode       = "802.3ad"
  properties = { miimon = "100" }
}

resource "ironic_port" "member" {
  for_each = toset(["52:54:00:00:01:01", "52:54:00:00:01:02"])

  node_uuid       = data.ironic_node.worker.uuid
  address         = each.key
  port_group_uuid = ironic_port_group.bond.id
}
