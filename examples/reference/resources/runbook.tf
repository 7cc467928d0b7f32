resource "ironic_runbook" "no_smt" {
  name   = "CUSTOM_NO_SMT"
  public = true

  step {
    interface = "bios"
    step      = "apply_configuration"
    args      = jsonencode({ settings = [{ name = "LogicalProc", value = "Disabled" }] })
  }
}
