variable "ironic_url" {
  description = "Ironic's endpoint, such as http://127.0.0.1:6385."
  type        = string
}

variable "cluster_name" {
  description = "It starts the names of the rollout groups, so each cluster on one Ironic needs its own."
  type        = string
}

variable "sheet" {
  description = "The path of the rack sheet, a CSV file in UTF-8."
  type        = string
  default     = "rack.csv"
}

variable "roles" {
  description = "For each role: the size of its mirror, whether its CPUs use SMT, and how many hosts may be down at once."
  type = map(object({
    os_volume_gb    = optional(number, 100)
    smt             = optional(bool, true)
    max_unavailable = optional(number, 1)
  }))
  default = {
    master = { smt = false }
    worker = { os_volume_gb = 200 }
  }

  validation {
    condition     = alltrue([for role in keys(var.roles) : can(regex("^[a-z][a-z0-9_]*$", role))])
    error_message = "A role becomes an Ansible group. Use lower-case letters, digits and underscores, with a letter first."
  }
}

variable "network" {
  description = "The tagged VLAN that holds the sheet's addresses, and the mode of the bond beneath it."
  type = object({
    vlan_id       = number
    prefix_length = number
    gateway       = string
    dns           = optional(list(string))
    bond_mode     = optional(string, "802.3ad")
  })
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
  description = "A whole-disk image with cloud-init that the hosts can download, and its checksum."
  type        = object({ url = string, checksum = string })
}

variable "ssh_authorized_keys" {
  description = "Public keys for the image's default user."
  type        = list(string)
  default     = []
}

variable "kubeconfig" {
  description = "Set it once the hosts run Kubernetes, to have each drained before it stops. Apply without it before a destroy."
  type        = string
  default     = null
}
