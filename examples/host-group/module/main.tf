module "typed" {
  source = "./typed"

  selector = var.selector
  spread   = var.spread
  image    = var.image
  network  = var.network
  ready    = var.ready
  rollout  = var.rollout
  drain    = var.drain
}

# A module for each host, because every instance of a resource waits for all instances of those that it refers to.
# Under OpenTofu, a host that finds no node then holds up no other. Terraform waits across the modules too.
module "host" {
  source   = "./host"
  for_each = { for index in range(var.replicas) : index => index if !contains(var.exclude_indexes, index) }

  group = var.name
  index = each.value
  name  = "${var.name}-${each.key}"

  resource_class  = var.resource_class
  traits          = var.traits
  candidate_nodes = var.candidate_nodes
  owner           = var.owner
  exclude_nodes   = var.exclude_nodes
  selector        = module.typed.selector
  spread          = module.typed.spread
  failover        = var.failover

  image               = module.typed.image
  hostname            = var.hostname
  ssh_authorized_keys = var.ssh_authorized_keys
  network             = module.typed.network
  ready               = module.typed.ready
  rollout             = module.typed.rollout
  drain               = module.typed.drain
  templates           = merge({ user_data = null, metadata = null, network_data = null }, var.templates)
  template_vars       = var.template_vars
  on_change           = var.on_change
  protected           = var.protected
}
