variable "ironic_url" {
  description = "Ironic's endpoint, such as http://127.0.0.1:6385."
  type        = string
}

variable "hosts" {
  description = <<-EOT
    The masters by name. A BMC address looks like redfish://HOST/redfish/v1/Systems/1.
    `ready` says where the installed system answers once it is in service: at `tcp` (HOST:PORT) or at `url`.
  EOT
  # An object type would drop a misspelt key, and the host would lose its probe unseen.
  type = any

  validation {
    condition     = alltrue([for host in var.hosts : length(setsubtract(keys(host), ["bmc_address", "mac_address", "ready"])) == 0])
    error_message = "A key is not known. The keys of a host are bmc_address, mac_address and ready."
  }

  validation {
    condition     = alltrue([for host in var.hosts : length(setsubtract(try(keys(host.ready), []), ["tcp", "url", "ca_cert"])) == 0])
    error_message = "A key is not known. The keys of ready are tcp, url and ca_cert."
  }
}

variable "bmc_username" {
  description = "The user name for every BMC."
  type        = string
}

variable "bmc_password" {
  description = "The password for every BMC."
  type        = string
  sensitive   = true
}

variable "image" {
  description = "A whole-disk image that the hosts can download, and its checksum."
  type        = object({ url = string, checksum = string })
}

variable "resource_class" {
  description = "The resource class that the nodes get and the allocations ask for."
  type        = string
  default     = "baremetal"
}

variable "ssh_authorized_keys" {
  description = "Public keys for the image's default user."
  type        = list(string)
  default     = []
}

variable "rollout_group" {
  description = "The group in which the masters take turns. Each cluster on one Ironic needs its own. By default RESOURCE_CLASS-masters."
  type        = string
  default     = null
}
