// Takes each host of an inventory from its BMC to a running system. THIS ERASES THE HOSTS' DISKS.
//
//   npm install --install-links
//   node install.mjs inventory.yaml
//
// Status 0: every host is up. 1: one failed, or the run was interrupted. 2: the inventory cannot be used.
// Run it again to carry on. Hosts that are up are left alone.
import console from "node:console";
import process from "node:process";
import { Ironic, NameTakenError } from "terraform-provider-ironic/ironic";
import { readInventory } from "./inventory.mjs";

function inventoryOrExit() {
  const [file, ...more] = process.argv.slice(2);
  try {
    if (file && more.length === 0) return readInventory(file);
    console.error("Usage: node install.mjs INVENTORY");
  } catch (error) {
    console.error(`Cannot use ${file}: ${error instanceof Error ? error.message : error}`);
  }
  return process.exit(2);
}

const { cluster, ironic_url: url, image, hosts } = inventoryOrExit();
const ironic = new Ironic({ url });

// Ctrl-C stops the waiting. Ironic finishes the step that it is in, and the next run starts from there.
const interrupt = new globalThis.AbortController();
process.once("SIGINT", () => interrupt.abort(new Error("Interrupted.")));

/** @param {import("./inventory.mjs").Host} host */
async function install({ name, mac, bmc }) {
  /** @type {import("terraform-provider-ironic/ironic").RunOptions} */
  const options = {
    signal: interrupt.signal,
    onProgress(event) {
      if (event.kind === "state") console.log(`${name}: ${event.node.provision_state} ${event.step ?? ""}`.trim());
      if (event.kind === "warning") console.log(`${name}: warning: ${event.message}`);
    },
  };

  try {
    await ironic.enrol(
      {
        settings: {
          name,
          bmc,
          ports: [{ address: mac }],
          boot_mode: "uefi",
          root_device: { size: 100 },
          extra: { cluster },
        },
        raid: { kind: "hardware", volumes: [{ name: "os", level: "1", sizeGb: 100 }] },
        bios: { virtualization: true, sriov: true },
      },
      options,
    );
  } catch (error) {
    // An earlier run enrolled it. A node of that name that is not this cluster's must not be touched.
    const node = error instanceof NameTakenError ? await ironic.find(name, options) : undefined;
    if (node?.extra.cluster !== cluster) throw error;
    if (node.provision_state === "active") return;
  }
  await ironic.deploy(name, { image, user_data: `#cloud-config\n${JSON.stringify({ hostname: name })}\n` }, options);
}

// All hosts run at once, and one that fails does not stop the others.
const outcomes = await Promise.all(
  hosts.map((host) =>
    install(host).then(
      () => (console.log(`${host.name}: up`), true),
      (error) => (console.error(`${host.name}: FAILED: ${error.message}`), false),
    ),
  ),
);
await ironic.close();

const up = outcomes.filter(Boolean).length;
console.log(`${up} of ${hosts.length} hosts are up.`);
process.exitCode = up === hosts.length ? 0 : 1;
