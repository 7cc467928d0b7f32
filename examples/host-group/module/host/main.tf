# One host of the group. The variables are described in ../variables.tf.

terraform {
  required_providers {
    ironic = {
      source = "terraform.local/local/ironic"
    }
  }
}

variable "name" { type = string }
variable "resource_class" { type = string }
variable "traits" { type = list(string) }
variable "candidate_nodes" { type = list(string) }
variable "owner" { type = string }
variable "image" { type = object({ url = string, checksum = string, format = string }) }
variable "on_change" { type = string }
variable "protected" { type = bool }
variable "templates" { type = map(string) }
variable "template_values" { type = any }

resource "ironic_allocation" "this" {
  # A name lets the next apply find an allocation that a crash left behind.
  name            = var.name
  resource_class  = var.resource_class
  traits          = var.traits
  candidate_nodes = var.candidate_nodes
  owner           = var.owner

  lifecycle {
    precondition {
      condition     = var.candidate_nodes == null ? true : length(var.candidate_nodes) > 0
      error_message = "Ironic would read an empty candidate_nodes as any node of the class. List the candidates, or leave it out."
    }
  }
}

resource "ironic_deployment" "this" {
  name      = var.name
  node_uuid = ironic_allocation.this.node_uuid
  on_change = var.on_change
  protected = var.protected

  image {
    url      = var.image.url
    checksum = var.image.checksum
    format   = var.image.format
  }

  # The node's facts come straight from the allocation. A data source would be unknown in some plans, and so reinstall
  # the host, and a local value would tie it to the other hosts. An editor's byte order mark and line endings are
  # dropped, so that they never count as a new system.
  user_data = var.templates.user_data == null ? null : replace(trimprefix(templatefile(var.templates.user_data, merge(
    var.template_values,
    { node_name = ironic_allocation.this.node_name, node_uuid = ironic_allocation.this.node_uuid },
    { mac_addresses = ironic_allocation.this.mac_addresses },
  )), "\uFEFF"), "\r\n", "\n")

  metadata = var.templates.metadata == null ? null : jsondecode(trimprefix(templatefile(var.templates.metadata, merge(
    var.template_values,
    { node_name = ironic_allocation.this.node_name, node_uuid = ironic_allocation.this.node_uuid },
    { mac_addresses = ironic_allocation.this.mac_addresses },
  )), "\uFEFF"))

  network_data = var.templates.network_data == null ? null : jsondecode(trimprefix(templatefile(var.templates.network_data, merge(
    var.template_values,
    { node_name = ironic_allocation.this.node_name, node_uuid = ironic_allocation.this.node_uuid },
    { mac_addresses = ironic_allocation.this.mac_addresses },
  )), "\uFEFF"))
}

output "facts" {
  value = {
    node_name       = ironic_allocation.this.node_name
    node_uuid       = ironic_allocation.this.node_uuid
    mac_addresses   = ironic_allocation.this.mac_addresses
    provision_state = ironic_deployment.this.provision_state
  }
}
