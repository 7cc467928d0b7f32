data "ironic_node" "worker" {
  name = "worker-0"
}

resource "ironic_port_v1" "boot" {
  node_uuid   = data.ironic_node.worker.uuid
  address     = "52:54:00:00:01:01"
  pxe_enabled = true
}
