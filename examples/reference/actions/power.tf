# terraform apply -invoke=action.ironic_power.off
action "ironic_power" "off" {
  config {
    node_uuid = "worker-0"
    target    = "power off"
  }
}
