# Takes a rack sheet to a cluster. sheet.tf reads the sheet, and describes its columns.
#
#   cp terraform.tfvars.example terraform.tfvars   # fill it in, and rack.csv too
#   terraform init && terraform apply              # this erases the machines' disks
#   terraform output -raw ansible_inventory > inventory.yml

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

resource "ironic_node" "host" {
  for_each   = local.hosts
  depends_on = [terraform_data.sheet_check]

  name       = each.key
  boot_mode  = "uefi"
  fast_track = true

  # Install to the mirror below, whatever other disks the host has.
  root_device = { size = var.roles[each.value.role].os_volume_gb }

  bmc {
    address  = each.value.bmc_address
    username = var.bmc_username
    password = var.bmc_password
  }

  dynamic "port" {
    for_each = each.value.macs
    content {
      address = port.value
    }
  }

  # This deletes the volumes that the host has now.
  raid {
    hardware_volume {
      name    = "os"
      level   = "1"
      size_gb = var.roles[each.value.role].os_volume_gb
    }
  }

  bios {
    virtualization = true
    smt            = var.roles[each.value.role].smt
  }
}

resource "ironic_deployment" "host" {
  for_each = local.hosts

  node_uuid           = ironic_node.host[each.key].id
  hostname            = each.key
  ssh_authorized_keys = var.ssh_authorized_keys

  image {
    url      = var.image.url
    checksum = var.image.checksum
  }

  network {
    bond {
      name          = "bond0"
      mac_addresses = each.value.macs
      mode          = var.network.bond_mode
    }
    vlan {
      name = "cluster"
      link = "bond0"
      id   = var.network.vlan_id
    }
    address {
      link    = "cluster"
      cidr    = "${each.value.ip}/${var.network.prefix_length}"
      gateway = var.network.gateway
    }
    dns = var.network.dns
  }

  # The machine that runs the apply has to reach this address.
  ready {
    url = each.value.health_url != "" ? each.value.health_url : null
    tcp = each.value.health_url == "" ? "${each.value.ip}:22" : null
  }

  # The hosts of a role take a new image in turns, on their root volumes. The roles do not wait for each other.
  # A new key or network is a plan error, until on_change says what it may erase.
  rollout {
    group           = "${var.cluster_name}-${each.value.role}"
    max_unavailable = var.roles[each.value.role].max_unavailable
  }

  # Inside its turn, a host's pods move to the others before it stops, and may come back once it is ready.
  dynamic "drain" {
    for_each = var.kubeconfig[*]
    content {
      command = ["kubectl", "--kubeconfig", var.kubeconfig, "drain", each.key, "--ignore-daemonsets", "--delete-emptydir-data"]
      resume  = ["kubectl", "--kubeconfig", var.kubeconfig, "uncordon", each.key]
    }
  }
}

output "ansible_inventory" {
  description = "An inventory in Ansible's YAML format, with a group for each role. Save it as a .yml file."
  value = yamlencode({
    all = {
      children = {
        for role in keys(var.roles) : role => {
          hosts = {
            for name, deployment in ironic_deployment.host :
            name => { ansible_host = deployment.addresses[0], ironic_node_uuid = deployment.id }
            if local.hosts[name].role == role
          }
        }
      }
    }
  })
}
