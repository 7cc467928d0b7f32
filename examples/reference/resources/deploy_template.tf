resource "ironic_deploy_template" "no_smt" {
  name = "CUSTOM_NO_SMT"

  step {
    interface = "bios"
    step      = "apply_configuration"
    args      = jsonencode({ settings = [{ name = "LogicalProc", value = "Disabled" }] })
    priority  = 150
  }
}
