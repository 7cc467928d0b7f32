// Merely loading the generator runs `terraform version`, and both may then call HashiCorp's Checkpoint service.
process.env.CHECKPOINT_DISABLE = "1";
process.env.TERRAFORM_BINARY_NAME = "no-terraform-is-needed";
