output "hosts" {
  description = "Each host by name: node_name, node_uuid, mac_addresses and provision_state."
  value       = { for key, host in module.host : "${var.name}-${key}" => host.facts }
}

output "addresses" {
  description = "Each host's static addresses by its name, one from each range of network."
  value       = { for key, host in module.host : "${var.name}-${key}" => host.addresses }
}
