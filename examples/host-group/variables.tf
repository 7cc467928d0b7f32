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
  type        = object({ url = string, checksum = string })
}

variable "ssh_authorized_keys" {
  description = "Public keys for the image's default user."
  type        = list(string)
  default     = []
}
