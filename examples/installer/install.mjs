// Takes each host of an install-config.yaml from its BMC to a running system. THIS ERASES THE HOSTS' DISKS.
//
//   npm install --install-links
//   node install.mjs [--overwrite] install-config.yaml IRONIC_URL IMAGE_URL CHECKSUM
//
// A host that is powered on may be in use, and is erased only with --overwrite.
// Status 0: every host is up. 1: one failed, or the run was interrupted. 2: the input cannot be used.
// Run it again to carry on. Hosts that are up are left alone.
import console from "node:console";
import process from "node:process";
import { parseArgs } from "node:util";
import { readHosts } from "terraform-provider-ironic/inventory";
import { Ironic, validateDeployment } from "terraform-provider-ironic/ironic";

/** Checks all of the input, before any host is touched. */
async function prepare() {
  const { values, positionals } = parseArgs({ options: { overwrite: { type: "boolean" } }, allowPositionals: true });
  const [file, ironicUrl, url, checksum, ...more] = positionals;
  if (!file || !ironicUrl || !url || !checksum || more.length > 0) {
    throw new Error("Usage: node install.mjs [--overwrite] install-config.yaml IRONIC_URL IMAGE_URL CHECKSUM");
  }
  const image = { url, checksum };
  validateDeployment({ image });
  return { ...(await readHosts(file)), image, overwrite: values.overwrite, ironic: new Ironic({ url: ironicUrl }) };
}

const { hosts, notes, image, overwrite, ironic } = await prepare().catch((error) => {
  console.error(error.message);
  return process.exit(2);
});
for (const note of notes) console.log(note);

// Ctrl-C stops the waiting. Ironic finishes the step that it is in, and the next run starts from there.
const interrupt = new globalThis.AbortController();
process.once("SIGINT", () => interrupt.abort(new Error("Interrupted.")));
const options = { signal: interrupt.signal, onProgress: console.log };

/** @param {import("terraform-provider-ironic/inventory").Host} host */
async function install({ name, request, running }) {
  if (running) return ironic.ensureEnrolled(request, options);
  await ironic.ensureEnrolled(
    {
      ...request,
      overwrite,
      raid: { kind: "hardware", volumes: [{ name: "os", level: "1", sizeGb: 100 }] },
      bios: { virtualization: true, sriov: true },
    },
    options,
  );
  const user_data = `#cloud-config\n${JSON.stringify({ hostname: name })}\n`;
  return ironic.ensureDeployed(name, { image, user_data }, options);
}

// All hosts run at once, and one that fails does not stop the others.
const outcomes = await Promise.allSettled(hosts.map(install));
await ironic.close();

for (const [index, outcome] of outcomes.entries()) {
  if (outcome.status === "rejected") console.error(`${hosts[index]?.name}: FAILED: ${outcome.reason.message}`);
}
const up = outcomes.filter(({ status }) => status === "fulfilled").length;
console.log(`${up} of ${hosts.length} hosts are up.`);
process.exitCode = up === hosts.length ? 0 : 1;
