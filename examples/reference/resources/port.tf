data "ironic_node" "worker" {
  name = "worker-0"
}

resource "ironic_port" "storage" {
  node_uuid        = data.ironic_node.worker.uuid
  address          = "52:54:00:00:01:01"
  pxe_enabled      = false
  physical_network = "storage"

  local_link_connection = {
    switch_id = "00:00:5e:00:53:01"
    port_id   = "Ethernet1/7"
  }
}
