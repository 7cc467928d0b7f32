variable "ironic_url" {
  description = "Ironic's endpoint, such as http://127.0.0.1:6385."
  type        = string
}

variable "name" {
  description = "The workers are NAME-0, NAME-1 and so on."
  type        = string
  default     = "worker"
}

variable "replicas" {
  description = "How many workers."
  type        = number
  default     = 2
}

variable "resource_class" {
  description = "Class of the available nodes to pick from."
  type        = string
  default     = "baremetal"
}

variable "image" {
  description = "A whole-disk image that the hosts can download, and its checksum."
  type        = any
}

variable "ssh_authorized_keys" {
  description = "Public keys for the image's default user."
  type        = list(string)
  default     = []
}

# The module describes and checks the rest. terraform.tfvars.example shows them in use.

variable "exclude_indexes" {
  description = "Workers to leave out."
  type        = set(number)
  default     = null
}

variable "exclude_nodes" {
  description = "Nodes not to pick."
  type        = list(string)
  default     = null
}

variable "selector" {
  description = "What each node must have."
  type        = any
  default     = null
}

variable "spread" {
  description = "The key of the nodes' extra to spread the workers over."
  type        = any
  default     = null
}

variable "failover" {
  description = "Moves a worker off a dead node."
  type        = bool
  default     = null
}

variable "network" {
  description = "The workers' network. Absent: DHCP on the card that boots."
  type        = any
  default     = null
}

variable "ready" {
  description = "When a worker counts as up."
  type        = any
  default     = null
}

variable "rollout" {
  description = "Makes the workers take turns to be reinstalled."
  type        = any
  default     = null
}
