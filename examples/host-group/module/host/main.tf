# One host of the group. For a value that may be null, `value[*]` is a list of none or one, and so an optional block.

terraform {
  required_providers {
    ironic = {
      source = "terraform.local/local/ironic"
    }
  }
}

resource "ironic_allocation" "this" {
  # A name lets the next apply find an allocation that a crash left behind.
  name            = var.name
  resource_class  = var.resource_class
  traits          = var.traits
  candidate_nodes = var.candidate_nodes
  owner           = var.owner
  exclude_nodes   = var.exclude_nodes
  failover        = var.failover

  dynamic "selector" {
    for_each = var.selector[*]
    content {
      min_memory_gb = selector.value.min_memory_gb
      min_cpus      = selector.value.min_cpus
      min_disk_gb   = selector.value.min_disk_gb
      min_gpus      = selector.value.min_gpus
      cpu_arch      = selector.value.cpu_arch
      labels        = selector.value.labels
    }
  }

  dynamic "spread" {
    for_each = var.spread[*]
    content {
      group = coalesce(spread.value.group, var.group)
      by    = spread.value.by
    }
  }

  lifecycle {
    precondition {
      condition     = var.candidate_nodes == null ? true : length(var.candidate_nodes) > 0
      error_message = "Ironic would read an empty candidate_nodes as any node of the class. List the candidates, or leave it out."
    }
    precondition {
      condition     = alltrue([for range in local.ranges : range.first + var.index <= range.last])
      error_message = "A range of the network is too small: it has no address for ${var.name}. Raise its last, or lower replicas."
    }
    precondition {
      condition     = var.ready == null ? true : var.ready.port == null || length(local.ranges) > 0
      error_message = "ready.port is asked on the host's static address, and it has none. Add a range to network, or use ready.tcp or ready.url."
    }
  }
}

resource "ironic_deployment" "this" {
  name      = var.name
  node_uuid = ironic_allocation.this.node_uuid
  protected = var.protected
  on_change = var.on_change

  image {
    url      = var.image.url
    checksum = var.image.checksum
    format   = var.image.format
    verify   = var.image.verify
  }

  hostname            = var.hostname == null ? null : templatestring(var.hostname, merge(ironic_allocation.this, local.host_values))
  ssh_authorized_keys = var.ssh_authorized_keys

  # An editor's byte order mark and line endings are dropped, so that they never count as a new system.
  user_data = var.templates.user_data == null ? null : replace(trimprefix(
    templatefile(var.templates.user_data, merge(ironic_allocation.this, local.file_values)),
  "\uFEFF"), "\r\n", "\n")

  metadata = var.templates.metadata == null ? null : jsondecode(trimprefix(
    templatefile(var.templates.metadata, merge(ironic_allocation.this, local.file_values)),
  "\uFEFF"))

  network_data = var.templates.network_data == null ? null : jsondecode(trimprefix(
    templatefile(var.templates.network_data, merge(ironic_allocation.this, local.file_values)),
  "\uFEFF"))

  dynamic "network" {
    for_each = var.network[*]
    content {
      dns        = var.network.dns
      dns_search = var.network.dns_search

      dynamic "nic" {
        for_each = var.network.bond == null ? [local.card] : []
        content {
          mac_address = ironic_allocation.this.mac_addresses[nic.value]
          mtu         = var.network.mtu
        }
      }

      dynamic "bond" {
        for_each = var.network.bond[*]
        content {
          name = local.bond_name
          mac_addresses = var.network.cards == null ? ironic_allocation.this.mac_addresses : [
            for card in var.network.cards : ironic_allocation.this.mac_addresses[card]
          ]
          mode             = bond.value.mode
          xmit_hash_policy = bond.value.xmit_hash_policy
          lacp_rate        = bond.value.lacp_rate
          mtu              = var.network.mtu
        }
      }

      dynamic "vlan" {
        for_each = var.network.vlan[*]
        content {
          name = local.vlan_name
          link = coalesce(local.bond_name, ironic_allocation.this.mac_addresses[local.card])
          id   = vlan.value
          mtu  = var.network.mtu
        }
      }

      dynamic "address" {
        for_each = local.ranges
        content {
          link    = coalesce(local.vlan_name, local.bond_name, ironic_allocation.this.mac_addresses[local.card])
          cidr    = "${local.addresses[address.key]}/${split("/", address.value.subnet)[1]}"
          gateway = address.value.gateway
        }
      }

      dynamic "address" {
        for_each = [for kind in ["dhcp", "dhcp6", "slaac"] : { (kind) = true } if var.network[kind]]
        content {
          link  = coalesce(local.vlan_name, local.bond_name, ironic_allocation.this.mac_addresses[local.card])
          dhcp  = lookup(address.value, "dhcp", null)
          dhcp6 = lookup(address.value, "dhcp6", null)
          slaac = lookup(address.value, "slaac", null)
        }
      }

      dynamic "route" {
        for_each = var.network.routes
        content {
          destination = route.value.destination
          gateway     = route.value.gateway
          metric      = route.value.metric
        }
      }
    }
  }

  dynamic "ready" {
    for_each = var.ready[*]
    content {
      tcp      = var.ready.tcp == null ? local.own_tcp : templatestring(var.ready.tcp, merge(ironic_allocation.this, local.host_values))
      url      = var.ready.url == null ? local.own_url : templatestring(var.ready.url, merge(ironic_allocation.this, local.host_values))
      ca_cert  = var.ready.ca_cert
      insecure = var.ready.insecure
      timeout  = var.ready.timeout
    }
  }

  dynamic "rollout" {
    for_each = var.rollout[*]
    content {
      group           = coalesce(rollout.value.group, var.group)
      max_unavailable = rollout.value.max_unavailable
    }
  }

  dynamic "drain" {
    for_each = var.drain[*]
    content {
      command = [for word in var.drain.command : templatestring(word, merge(ironic_allocation.this, local.host_values))]
      resume  = var.drain.resume == null ? null : [for word in var.drain.resume : templatestring(word, merge(ironic_allocation.this, local.host_values))]
      timeout = var.drain.timeout
    }
  }
}

output "facts" {
  value = {
    node_name       = ironic_allocation.this.node_name
    node_uuid       = ironic_allocation.this.node_uuid
    mac_addresses   = ironic_allocation.this.mac_addresses
    provision_state = ironic_deployment.this.provision_state
  }
}

output "addresses" {
  value = local.addresses
}
