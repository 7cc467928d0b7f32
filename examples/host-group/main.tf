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

module "workers" {
  source = "./module"

  name           = var.name
  replicas       = var.replicas
  resource_class = var.resource_class
  image          = var.image
  on_change      = "reinstall"

  exclude_indexes = var.exclude_indexes
  exclude_nodes   = var.exclude_nodes
  selector        = var.selector
  spread          = var.spread
  failover        = var.failover
  network         = var.network
  ready           = var.ready
  rollout         = var.rollout

  templates = {
    user_data    = "${path.module}/templates/user-data.yaml.tftpl"
    metadata     = "${path.module}/templates/metadata.json.tftpl"
    network_data = var.network == null ? "${path.module}/templates/network-data.json.tftpl" : null
  }
  template_vars = { ssh_authorized_keys = var.ssh_authorized_keys }
}

output "workers" {
  description = "The node, MAC addresses and provision state of each worker."
  value       = module.workers.hosts
}

output "addresses" {
  description = "The static addresses of each worker. Null without a network."
  value       = var.network == null ? null : module.workers.addresses
}
