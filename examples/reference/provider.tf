terraform {
  required_providers {
    ironic = {
      source = "terraform.local/local/ironic"
    }
  }
}

provider "ironic" {
  url = "http://127.0.0.1:6385"
}
