output "driver_info" {
  value = provider::ironic::bmc("redfish://127.0.0.1:8000/redfish/v1/Systems/1").driver_info
}
