variable "bmc_password" {
  type      = string
  sensitive = true
}

resource "ironic_node" "master" {
  name           = "master-0"
  resource_class = "baremetal"
  boot_mode      = "uefi"
  inspect        = true
  fast_track     = true

  bmc {
    address  = "redfish-virtualmedia://127.0.0.1:8000/redfish/v1/Systems/1"
    username = "admin"
    password = var.bmc_password
  }

  port {
    address = "52:54:00:00:00:01"
  }

  raid {
    hardware_volume {
      name    = "os"
      level   = "1"
      size_gb = 100
    }
  }

  bios {
    virtualization = true
    settings       = { BootMode = "Uefi" }
  }
}
