import { launchedByCli, serve } from "./plugin/serve";
import ironic from "./provider";

function fail(message: string): void {
  console.error(message);
  process.exit(1);
}

if (launchedByCli()) {
  serve(ironic).catch((error: Error) => fail(error.message));
} else {
  fail(
    "This is a plugin, which Terraform and OpenTofu start by themselves.\n" +
      'Name it in a required_providers block, then run "terraform init" or "tofu init".',
  );
}
