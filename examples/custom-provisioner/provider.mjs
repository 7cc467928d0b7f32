#!/usr/bin/env node
// The whole provider, with the vendor step.
//
//   npm install --install-links && npm run build
//   node dist/provider.cjs install --source terraform.local/acme/ironic
import { runProvider } from "terraform-provider-ironic/provider";
import { withVendorStep } from "./vendor-step.mjs";

runProvider({ provisioner: withVendorStep });
