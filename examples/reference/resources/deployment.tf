resource "ironic_allocation" "worker" {
  name           = "worker-0"
  resource_class = "baremetal"
}

resource "ironic_deployment" "worker" {
  node_uuid = ironic_allocation.worker.node_uuid
  on_change = "reinstall"

  image {
    url      = "http://127.0.0.1:8080/os.qcow2"
    checksum = "http://127.0.0.1:8080/SHA256SUMS"
  }

  user_data = "#cloud-config\n${yamlencode({ hostname = ironic_allocation.worker.node_name })}"
}
