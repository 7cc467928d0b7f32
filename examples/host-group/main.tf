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

  templates = {
    user_data    = "${path.module}/templates/user-data.yaml.tftpl"
    metadata     = "${path.module}/templates/metadata.json.tftpl"
    network_data = "${path.module}/templates/network-data.json.tftpl"
  }
  template_vars = { ssh_authorized_keys = var.ssh_authorized_keys }
}

output "workers" {
  description = "The node, MAC addresses and provision state of each worker."
  value       = module.workers.hosts
}
