variable "ironic_url" {
  description = "Ironic's endpoint, such as http://127.0.0.1:6385."
  type        = string
}

variable "hosts" {
  description = "The masters by name. A BMC address looks like redfish://HOST/redfish/v1/Systems/1."
  type        = map(object({ bmc_address = string, mac_address = string }))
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
