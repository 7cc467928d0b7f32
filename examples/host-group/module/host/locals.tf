# No local value may refer to the allocation: Terraform would make each host wait for the allocations of all others.
locals {
  ranges    = var.network == null ? [] : var.network.ranges
  card      = try(var.network.cards[0], 0)
  bond_name = var.network == null ? null : var.network.bond == null ? null : "bond0"
  vlan_name = var.network == null ? null : var.network.vlan == null ? null : "vlan"

  # An index beyond the subnet is left to the allocation's precondition, which says what to do.
  addresses = [for range in local.ranges : try(cidrhost(range.subnet, range.first + var.index), "")]
  address   = length(local.addresses) == 0 ? null : local.addresses[0]

  # The probe on the host's own address. An IPv6 address stands in brackets before a port.
  ready    = merge({ port = null, scheme = null, path = null }, var.ready)
  own_port = local.ready.port == null || local.address == null ? null : "${replace(local.address, "/.*:.*/", "[$0]")}:${local.ready.port}"
  own_tcp  = local.ready.scheme == null ? local.own_port : null
  own_url  = local.ready.scheme == null || local.own_port == null ? null : "${local.ready.scheme}://${local.own_port}${coalesce(local.ready.path, "/")}"

  # Templates see these and the allocation's attributes, which keep the node's facts. A data source would be unknown in
  # some plans, and so reinstall the host.
  host_values = { index = var.index, address = local.address, addresses = local.addresses }
  file_values = merge(local.host_values, { vars = var.template_vars })
}
