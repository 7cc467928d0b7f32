terraform {
  required_providers {
    ironic = {
      source = "terraform.local/local/ironic"
    }
  }
}

provider "ironic" {
  url = var.ironic_url
}

resource "ironic_node" "master" {
  for_each = var.hosts

  name           = each.key
  resource_class = var.resource_class
  boot_mode      = "uefi"
  inspect        = true
  fast_track     = true

  # Install to the mirror below, whatever other disks the host has.
  root_device = { size = 100 }

  bmc {
    address  = each.value.bmc_address
    username = var.bmc_username
    password = var.bmc_password
  }

  port {
    address = each.value.mac_address
  }

  # This deletes the volumes that the host has now.
  raid {
    hardware_volume {
      name    = "os"
      level   = "1"
      size_gb = 100
    }
  }

  bios {
    virtualization = true
    sriov          = true
    smt            = false
  }
}

resource "ironic_allocation" "master" {
  for_each = var.hosts

  name            = each.key
  resource_class  = var.resource_class
  candidate_nodes = [ironic_node.master[each.key].id]
}

resource "ironic_deployment" "master" {
  for_each = var.hosts

  node_uuid = ironic_allocation.master[each.key].node_uuid

  # Lets a new image clean the disks and install again, one master at a time. Without it, that is a plan error.
  on_change = "reinstall"

  image {
    url      = var.image.url
    checksum = var.image.checksum
  }

  user_data = "#cloud-config\n${yamlencode({ hostname = each.key, ssh_authorized_keys = var.ssh_authorized_keys })}"

  # The masters take a new image one at a time, and a failure stops the rest.
  rollout {
    group = coalesce(var.rollout_group, "${var.resource_class}-masters")
  }

  # Without a probe, the next master goes down as soon as Ironic has powered this one on.
  dynamic "ready" {
    for_each = try(each.value.ready[*], [])
    content {
      tcp     = try(ready.value.tcp, null)
      url     = try(ready.value.url, null)
      ca_cert = try(ready.value.ca_cert, null)
    }
  }
}

output "masters" {
  description = "The node UUID and provision state of each master."
  value = {
    for name, deployment in ironic_deployment.master : name => {
      node_uuid = deployment.node_uuid
      state     = deployment.provision_state
    }
  }
}
