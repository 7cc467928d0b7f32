# terraform query -generate-config-out=nodes.tf
list "ironic_node" "running" {
  provider = ironic

  config {
    provision_state = "active"
  }
}
