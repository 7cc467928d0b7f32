resource "ironic_node_v1" "master" {
  name      = "master-0"
  driver    = "ipmi"
  inspect   = true
  available = true
  ports     = [{ address = "52:54:00:00:00:01", pxe_enabled = "true" }]

  driver_info = {
    ipmi_address  = "127.0.0.1"
    ipmi_username = "admin"
  }
}
