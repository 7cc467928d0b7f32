output "hosts" {
  description = "Each host by name: node_name, node_uuid, mac_addresses and provision_state."
  value       = { for key, host in module.host : "${var.name}-${key}" => host.facts }
}
