data "ironic_node" "worker" {
  name = "worker-0"
}

data "ironic_introspection" "worker" {
  uuid = data.ironic_node.worker.uuid
}

output "memory_mb" {
  value = data.ironic_introspection.worker.memory_mb
}
