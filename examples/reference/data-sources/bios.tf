data "ironic_bios" "worker" {
  name = "worker-0"
}

output "boot_mode" {
  value = data.ironic_bios.worker.settings["BootMode"]
}
