# terraform apply -invoke=action.ironic_clean.wipe
action "ironic_clean" "wipe" {
  config {
    node_uuid = "worker-0"

    step {
      interface = "deploy"
      step      = "erase_devices_metadata"
    }
  }
}
