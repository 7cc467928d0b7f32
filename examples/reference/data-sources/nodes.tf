data "ironic_nodes" "free" {
  resource_class  = "baremetal"
  provision_state = "available"
  traits          = ["CUSTOM_GPU"]
}

output "free" {
  value = data.ironic_nodes.free.names
}
