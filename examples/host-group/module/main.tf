# A module for each host, because Terraform makes every instance of a resource wait for all instances of those that it
# refers to. This way, a host that finds no node holds up no other.
module "host" {
  source   = "./host"
  for_each = toset([for index in range(var.replicas) : tostring(index)])

  name            = "${var.name}-${each.key}"
  resource_class  = var.resource_class
  traits          = var.traits
  candidate_nodes = var.candidate_nodes
  owner           = var.owner
  image           = var.image
  on_change       = var.on_change
  protected       = var.protected
  templates       = merge({ user_data = null, metadata = null, network_data = null }, var.templates)
  template_values = { index = tonumber(each.key), name = "${var.name}-${each.key}", vars = var.template_vars }
}
