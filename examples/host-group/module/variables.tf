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
  type = object({
    min_memory_gb = optional(number)
    min_cpus      = optional(number)
    min_disk_gb   = optional(number)
    min_gpus      = optional(number)
    cpu_arch      = optional(string)
    labels        = optional(map(string))
  })
  default = null
}

variable "spread" {
  description = "Spreads the hosts over a key of the nodes' extra, such as rack. The group defaults to name."
  type        = object({ by = string, group = optional(string) })
  default     = null
}

variable "failover" {
  description = "Moves a host off a dead node to a free one that fits."
  type        = bool
  default     = null
}

variable "image" {
  description = "The image that every host gets."
  type        = object({ url = string, checksum = optional(string), format = optional(string) })
  nullable    = false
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
  type = object({
    cards = optional(list(number))
    bond  = optional(object({ mode = string, xmit_hash_policy = optional(string), lacp_rate = optional(string) }))
    vlan  = optional(number)
    mtu   = optional(number)

    ranges = optional(list(object({ subnet = string, first = number, last = number, gateway = optional(string) })), [])
    dhcp   = optional(bool, false)
    dhcp6  = optional(bool, false)
    slaac  = optional(bool, false)
    routes = optional(list(object({ destination = string, gateway = string, metric = optional(number) })), [])
    dns        = optional(list(string))
    dns_search = optional(list(string))
  })
  default = null

  validation {
    condition = var.network == null ? true : alltrue([
      for range in var.network.ranges :
      range.first >= 0 && range.first <= range.last && can(cidrhost(range.subnet, range.first)) && can(cidrhost(range.subnet, range.last))
    ])
    error_message = "A range needs a subnet such as 192.0.2.0/24, and the numbers of its first and last address in that subnet, such as 11 and 50."
  }

  validation {
    condition     = try(var.network.cards == null, true) ? true : length(var.network.cards) == 1 || var.network.bond != null
    error_message = "Without a bond, cards takes one position. Add a bond, or list one card."
  }
}

variable "ready" {
  description = "When a host counts as up: a port on its own address, with a scheme for HTTP, or a template for tcp or url."
  type = object({
    port     = optional(number)
    scheme   = optional(string)
    path     = optional(string)
    tcp      = optional(string)
    url      = optional(string)
    ca_cert  = optional(string)
    insecure = optional(bool)
    timeout  = optional(string)
  })
  default = null

  validation {
    condition     = var.ready == null ? true : length(compact([var.ready.port, var.ready.tcp, var.ready.url])) == 1
    error_message = "Set one of port, tcp and url."
  }

  validation {
    condition     = try(var.ready.scheme == null, true) ? true : var.ready.port != null
    error_message = "A scheme needs a port."
  }

  validation {
    condition     = try(var.ready.path == null, true) ? true : var.ready.scheme != null && startswith(var.ready.path, "/")
    error_message = "A path needs a scheme, and starts with a slash."
  }
}

variable "rollout" {
  description = "Makes the hosts take turns to be reinstalled, serviced or rebooted. The group defaults to name."
  type        = object({ group = optional(string), max_unavailable = optional(number) })
  default     = null
}

variable "drain" {
  description = "Commands to run before a host is stopped, and once it is ready again. Each word is an inline template."
  type        = object({ command = list(string), resume = optional(list(string)), timeout = optional(string) })
  default     = null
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
