# Gives the group's objects their types and defaults, and checks their values. ../variables.tf describes them.

variable "selector" {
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
  type    = object({ by = string, group = optional(string) })
  default = null
}

variable "image" {
  type     = object({ url = string, checksum = optional(string), format = optional(string), verify = optional(bool) })
  nullable = false
}

variable "network" {
  type = object({
    cards = optional(list(number))
    bond  = optional(object({ mode = string, xmit_hash_policy = optional(string), lacp_rate = optional(string) }))
    vlan  = optional(number)
    mtu   = optional(number)

    ranges     = optional(list(object({ subnet = string, first = number, last = number, gateway = optional(string) })), [])
    dhcp       = optional(bool, false)
    dhcp6      = optional(bool, false)
    slaac      = optional(bool, false)
    routes     = optional(list(object({ destination = string, gateway = string, metric = optional(number) })), [])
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
  type    = object({ group = optional(string), max_unavailable = optional(number) })
  default = null
}

variable "drain" {
  type    = object({ command = list(string), resume = optional(list(string)), timeout = optional(string) })
  default = null
}

output "selector" { value = var.selector }
output "spread" { value = var.spread }
output "image" { value = var.image }
output "network" { value = var.network }
output "ready" { value = var.ready }
output "rollout" { value = var.rollout }
output "drain" { value = var.drain }
