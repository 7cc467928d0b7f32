output "hints" {
  value = provider::ironic::root_device({ minSizeGigabytes = 100, rotational = false })
}
