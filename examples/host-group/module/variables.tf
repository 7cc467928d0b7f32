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

variable "image" {
  description = "The image that every host gets."
  type        = object({ url = string, checksum = optional(string), format = optional(string) })
  nullable    = false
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
  description = "How a new image or config drive is installed: replace, reinstall or rebuild."
  type        = string
  default     = null
}

variable "protected" {
  description = "Refuse to undeploy or reinstall the hosts."
  type        = bool
  default     = null
}
