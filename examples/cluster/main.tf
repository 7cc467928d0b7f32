terraform {
  required_providers {
    ironic = { source = "terraform.local/local/ironic" }
  }
}

# Set url here, or IRONIC_ENDPOINT in the environment.
provider "ironic" {}

variable "bmc_password" {
  description = "Password of each BMC that bmc_passwords does not name."
  type        = string
  sensitive   = true
}

variable "bmc_passwords" {
  description = "BMC passwords by node name."
  type        = map(string)
  default     = {}
  sensitive   = true
}

locals {
  image_url      = "https://images.example/os.qcow2"
  image_checksum = "https://images.example/SHA256SUMS"
}

locals {
  spares = [ironic_node.host["spare-0"].id]

  # A host that moves to a spare gets the card that has the same place in this list.
  cards = {
    "master-0" = ["52:54:00:00:00:00", "52:54:00:00:01:00"]
    "master-1" = ["52:54:00:00:00:01", "52:54:00:00:01:01"]
    "master-2" = ["52:54:00:00:00:02", "52:54:00:00:01:02"]
    "worker-0" = ["52:54:00:00:00:03", "52:54:00:00:01:03"]
    "worker-1" = ["52:54:00:00:00:04", "52:54:00:00:01:04"]
    "spare-0"  = ["52:54:00:00:00:05", "52:54:00:00:01:05"]
  }
}

locals {
  hosts = {
    "master-0" = {
      serial                  = "ABC120"
      extra                   = { rack = "A1", u = "10", service_tag = "ABC120", role = "master" }
      bmc_address             = "idrac-virtualmedia://198.51.100.10"
      bmc_username            = "root"
      ports                   = ["52:54:00:00:00:00", "52:54:00:00:01:00"]
      hardware_volume_size_gb = 100
      bios_smt                = false
      deploy                  = true
      bond_mac_addresses      = ["52:54:00:00:00:00", "52:54:00:00:01:00"]
      address_cidr            = "192.0.2.10/24"
      ready_tcp               = "192.0.2.10:22"
      rollout_group           = "master"
    }
    "master-1" = {
      serial                  = "ABC121"
      extra                   = { rack = "A2", u = "10", service_tag = "ABC121", role = "master" }
      bmc_address             = "idrac-virtualmedia://198.51.100.11"
      bmc_username            = "root"
      ports                   = ["52:54:00:00:00:01", "52:54:00:00:01:01"]
      hardware_volume_size_gb = 100
      bios_smt                = false
      deploy                  = true
      bond_mac_addresses      = ["52:54:00:00:00:01", "52:54:00:00:01:01"]
      address_cidr            = "192.0.2.11/24"
      ready_tcp               = "192.0.2.11:22"
      rollout_group           = "master"
    }
    "master-2" = {
      serial                  = "ABC122"
      extra                   = { rack = "A3", u = "10", service_tag = "ABC122", role = "master" }
      bmc_address             = "idrac-virtualmedia://198.51.100.12"
      bmc_username            = "root"
      ports                   = ["52:54:00:00:00:02", "52:54:00:00:01:02"]
      hardware_volume_size_gb = 100
      bios_smt                = false
      deploy                  = true
      bond_mac_addresses      = ["52:54:00:00:00:02", "52:54:00:00:01:02"]
      address_cidr            = "192.0.2.12/24"
      ready_tcp               = "192.0.2.12:22"
      rollout_group           = "master"
    }
    "worker-0" = {
      serial                  = "ABC123"
      extra                   = { rack = "A1", u = "12", service_tag = "ABC123", role = "worker" }
      bmc_address             = "redfish-virtualmedia://198.51.100.20"
      bmc_username            = "Administrator"
      ports                   = ["52:54:00:00:00:03", "52:54:00:00:01:03"]
      hardware_volume_size_gb = 200
      bios_smt                = true
      deploy                  = true
      bond_mac_addresses      = ["52:54:00:00:00:03", "52:54:00:00:01:03"]
      address_cidr            = "192.0.2.20/24"
      ready_tcp               = "192.0.2.20:22"
      rollout_group           = "worker"
    }
    "worker-1" = {
      serial                  = "ABC124"
      extra                   = { rack = "A2", u = "12", service_tag = "ABC124", role = "worker" }
      bmc_address             = "redfish-virtualmedia://198.51.100.21"
      bmc_username            = "Administrator"
      ports                   = ["52:54:00:00:00:04", "52:54:00:00:01:04"]
      hardware_volume_size_gb = 200
      bios_smt                = true
      deploy                  = true
      bond_mac_addresses      = ["52:54:00:00:00:04", "52:54:00:00:01:04"]
      address_cidr            = "192.0.2.21/24"
      ready_tcp               = "192.0.2.21:22"
      rollout_group           = "worker"
    }
    "spare-0" = {
      serial                  = "ABC125"
      extra                   = { rack = "A3", u = "12", service_tag = "ABC125", role = "spare" }
      bmc_address             = "redfish-virtualmedia://198.51.100.30"
      bmc_username            = "Administrator"
      ports                   = ["52:54:00:00:00:05", "52:54:00:00:01:05"]
      hardware_volume_size_gb = 200
      bios_smt                = true
      deploy                  = false
    }
  }
}

resource "ironic_node" "host" {
  for_each       = local.hosts
  name           = each.key
  serial         = each.value.serial
  inspect        = true
  resource_class = "baremetal"
  extra          = each.value.extra

  bmc {
    address  = each.value.bmc_address
    username = each.value.bmc_username
    password = lookup(var.bmc_passwords, each.key, var.bmc_password)
  }

  dynamic "port" {
    for_each = each.value.ports

    content {
      address = port.value
    }
  }

  raid {
    hardware_volume {
      level   = "1"
      size_gb = each.value.hardware_volume_size_gb
    }
  }

  bios {
    virtualization = true
    smt            = each.value.bios_smt
  }
}

resource "ironic_allocation" "host" {
  for_each        = { for name, host in local.hosts : name => host if host.deploy }
  name            = each.key
  resource_class  = "baremetal"
  candidate_nodes = concat([ironic_node.host[each.key].id], local.spares)
  failover        = true
}

resource "ironic_deployment" "host" {
  for_each  = { for name, host in local.hosts : name => host if host.deploy }
  node_uuid = ironic_allocation.host[each.key].node_uuid
  hostname  = each.key

  image {
    url      = local.image_url
    checksum = local.image_checksum
  }

  network {
    dns = ["192.0.2.53"]

    bond {
      name          = "bond0"
      mac_addresses = [for card in each.value.bond_mac_addresses : try(local.cards[ironic_allocation.host[each.key].node_name][index(local.cards[each.key], card)], card)]
      mode          = "802.3ad"
    }

    vlan {
      name = "vlan110"
      link = "bond0"
      id   = 110
    }

    address {
      link    = "vlan110"
      cidr    = each.value.address_cidr
      gateway = "192.0.2.1"
    }
  }

  ready {
    tcp = each.value.ready_tcp
  }

  rollout {
    group           = each.value.rollout_group
    max_unavailable = 1
  }
}

output "ansible_inventory" {
  description = "An inventory in Ansible's YAML format, with a group for each role."
  value = yamlencode({ all = { children = {
    for group, members in { for system in ironic_deployment.host : replace(system.rollout[0].group, "/\\W/", "_") => system... } :
    group => { hosts = {
      for system in members :
      system.hostname => { ansible_host = try(system.addresses[0], system.hostname), ironic_node_uuid = system.id }
    } }
  } } })
}
