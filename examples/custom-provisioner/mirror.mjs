// The vendor step in the library: gives an enrolled node one mirrored volume. THIS ERASES ITS DISKS.
//
//   node mirror.mjs http://127.0.0.1:6385 master-0
import console from "node:console";
import process from "node:process";
import { Ironic } from "terraform-provider-ironic/ironic";
import { withVendorStep } from "./vendor-step.mjs";

const [url, name] = process.argv.slice(2);
if (!url || !name) {
  console.error("Usage: node mirror.mjs IRONIC_URL NODE");
  process.exit(2);
}

const ironic = new Ironic({ url, provisioner: withVendorStep });
try {
  const node = await ironic.configure(name, {
    state: "manageable",
    raid: { kind: "hardware", volumes: [{ level: "1", sizeGb: 100 }] },
  });
  console.log(`${name} is ${node.provision_state}.`);
} finally {
  await ironic.close();
}
