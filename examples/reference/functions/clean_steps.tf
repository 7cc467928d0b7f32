output "steps" {
  value = provider::ironic::clean_steps({
    raid_interface = "redfish"
    raid           = { hardware_volume = [{ level = "1", size_gb = 100 }] }
    bios           = { settings = { BootMode = "Uefi" } }
  }).steps
}
