resource "ironic_allocation" "worker" {
  name           = "worker-0"
  resource_class = "baremetal"
  traits         = ["CUSTOM_GPU"]
}
