# terraform apply -invoke=action.ironic_inspect.worker
action "ironic_inspect" "worker" {
  config {
    node_uuid = "worker-0"
  }
}
