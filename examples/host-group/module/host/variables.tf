variable "group" { type = string }
variable "index" { type = number }
variable "name" { type = string }

# These are described and checked in ../variables.tf and ../typed.
variable "resource_class" { type = string }
variable "traits" { type = list(string) }
variable "candidate_nodes" { type = list(string) }
variable "owner" { type = string }
variable "exclude_nodes" { type = list(string) }
variable "selector" { type = any }
variable "spread" { type = any }
variable "failover" { type = bool }
variable "image" { type = any }
variable "hostname" { type = string }
variable "ssh_authorized_keys" { type = list(string) }
variable "network" { type = any }
variable "ready" { type = any }
variable "rollout" { type = any }
variable "drain" { type = any }
variable "templates" { type = map(string) }
variable "template_vars" { type = any }
variable "on_change" { type = string }
variable "protected" { type = bool }
