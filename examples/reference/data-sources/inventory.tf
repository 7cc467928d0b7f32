data "ironic_inventory" "worker" {
  name = "worker-0"
}

output "disks" {
  value = data.ironic_inventory.worker.disks[*].name
}
