data "ironic_node" "worker" {
  name = "worker-0"
}

output "state" {
  value = data.ironic_node.worker.provision_state
}
