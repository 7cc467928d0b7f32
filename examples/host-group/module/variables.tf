# Terraform drops the keys that an object's type lacks, so the objects here have none. ./typed has their types.

variable "name" {
  description = "The hosts are NAME-0, NAME-1 and so on, which must be unique in Ironic."
  type        = string
  nullable    = false
}

variable "replicas" {
  description = "How many hosts. Lowering it undeploys the last ones, which erases their disks."
  type        = number
  nullable    = false

  validation {
    condition     = var.replicas >= 0 && var.replicas <= 1024 && floor(var.replicas) == var.replicas
    error_message = "Use a whole number from 0 to 1024."
  }
}

variable "exclude_indexes" {
  description = "Indexes to leave out. Adding one undeploys that host, which erases its disks, and touches no other."
  type        = set(number)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for index in var.exclude_indexes : index >= 0 && floor(index) == index])
    error_message = "Use whole numbers from 0."
  }
}

variable "resource_class" {
  description = "Class of the nodes to pick from."
  type        = string
  nullable    = false
}

variable "traits" {
  description = "Traits that each node must have."
  type        = list(string)
  default     = null
}

variable "candidate_nodes" {
  description = "UUIDs or names of the nodes to pick from. Absent: any node of the class."
  type        = list(string)
  default     = null
}

variable "owner" {
  description = "Project whose nodes to pick from."
  type        = string
  default     = null
}

variable "exclude_nodes" {
  description = "UUIDs or names of nodes not to pick. Adding a host's node moves that host."
  type        = list(string)
  default     = null
}

variable "selector" {
  description = "What each node must have, as on ironic_allocation."
  type        = any
  default     = null

  validation {
    condition     = length(setsubtract(try(keys(var.selector), []), ["min_memory_gb", "min_cpus", "min_disk_gb", "min_gpus", "cpu_arch", "labels"])) == 0
    error_message = "A key is not known. The keys are min_memory_gb, min_cpus, min_disk_gb, min_gpus, cpu_arch and labels."
  }
}

variable "spread" {
  description = "Spreads the hosts over a key of the nodes' extra, such as rack. The group defaults to name."
  type        = any
  default     = null

  validation {
    condition     = length(setsubtract(try(keys(var.spread), []), ["by", "group"])) == 0
    error_message = "A key is not known. The keys are by and group."
  }
}

variable "failover" {
  description = "Moves a host off a dead node to a free one that fits."
  type        = bool
  default     = null
}

variable "image" {
  description = "The image that every host gets."
  type        = any
  nullable    = false

  validation {
    condition     = length(setsubtract(try(keys(var.image), []), ["url", "checksum", "format", "verify"])) == 0
    error_message = "A key is not known. The keys are url, checksum, format and verify."
  }
}

variable "hostname" {
  description = "A template for the host name, which sees what the other templates see, except vars."
  type        = string
  default     = null

  validation {
    condition     = var.hostname == null ? true : length(regexall("[$%][{]", var.hostname)) > 0
    error_message = "Every host would get the same name. Use a template with a doubled dollar sign, which refers to name or index."
  }
}

variable "ssh_authorized_keys" {
  description = "OpenSSH public keys for every host."
  type        = list(string)
  default     = null
}

variable "network" {
  description = "Each host's network: one card or a bond, optionally a VLAN on it, and an address from each range."
  type        = any
  default     = null

  validation {
    condition     = length(setsubtract(try(keys(var.network), []), ["cards", "bond", "vlan", "mtu", "ranges", "dhcp", "dhcp6", "slaac", "routes", "dns", "dns_search"])) == 0
    error_message = "A key is not known. The keys are cards, bond, vlan, mtu, ranges, dhcp, dhcp6, slaac, routes, dns and dns_search."
  }

  validation {
    condition     = length(setsubtract(try(keys(var.network.bond), []), ["mode", "xmit_hash_policy", "lacp_rate"])) == 0
    error_message = "A key is not known. The keys of bond are mode, xmit_hash_policy and lacp_rate."
  }

  validation {
    condition     = length(setsubtract(try(flatten([for range in var.network.ranges : keys(range)]), []), ["subnet", "first", "last", "gateway"])) == 0
    error_message = "A key is not known. The keys of a range are subnet, first, last and gateway."
  }

  validation {
    condition     = length(setsubtract(try(flatten([for route in var.network.routes : keys(route)]), []), ["destination", "gateway", "metric"])) == 0
    error_message = "A key is not known. The keys of a route are destination, gateway and metric."
  }
}

variable "ready" {
  description = "When a host counts as up: a port on its own address, with a scheme for HTTP, or a template for tcp or url."
  type        = any
  default     = null

  validation {
    condition     = length(setsubtract(try(keys(var.ready), []), ["port", "scheme", "path", "tcp", "url", "ca_cert", "insecure", "timeout"])) == 0
    error_message = "A key is not known. The keys are port, scheme, path, tcp, url, ca_cert, insecure and timeout."
  }
}

variable "rollout" {
  description = "Makes the hosts take turns to be reinstalled, serviced or rebooted. The group defaults to name."
  type        = any
  default     = null

  validation {
    condition     = length(setsubtract(try(keys(var.rollout), []), ["group", "max_unavailable"])) == 0
    error_message = "A key is not known. The keys are group and max_unavailable."
  }
}

variable "drain" {
  description = "Commands to run before a host is stopped, and once it is ready again. Each word is an inline template."
  type        = any
  default     = null

  validation {
    condition     = length(setsubtract(try(keys(var.drain), []), ["command", "resume", "timeout"])) == 0
    error_message = "A key is not known. The keys are command, resume and timeout."
  }
}

variable "templates" {
  description = "Paths of the templates for user_data, metadata and network_data. The last two give JSON."
  type        = map(string)
  default     = {}
  nullable    = false

  validation {
    condition     = length(setsubtract(keys(var.templates), ["user_data", "metadata", "network_data"])) == 0
    error_message = "The keys are user_data, metadata and network_data."
  }
}

variable "template_vars" {
  description = "What the templates see as vars."
  type        = any
  default     = {}
}

variable "on_change" {
  description = "What an edit may erase, as on ironic_deployment: rebuild_for_image, rebuild or reinstall."
  type        = string
  default     = null
}

variable "protected" {
  description = "Refuse to undeploy or reinstall the hosts."
  type        = bool
  default     = null
}
