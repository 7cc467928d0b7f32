# terraform apply -invoke=action.ironic_service.no_smt
action "ironic_service" "no_smt" {
  config {
    node_uuid    = "worker-0"
    allow_reboot = true

    step {
      interface = "bios"
      step      = "apply_configuration"
      args      = jsonencode({ settings = [{ name = "LogicalProc", value = "Disabled" }] })
    }
  }
}
