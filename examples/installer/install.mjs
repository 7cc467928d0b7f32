// Takes each host of a rack sheet or an install-config.yaml from its BMC to a running system. THIS ERASES THEIR DISKS.
/* global console, process */
import { parseArgs } from "node:util";
import { readHosts } from "terraform-provider-ironic/inventory";
import { describeEffect, Ironic } from "terraform-provider-ironic/ironic";

process.on("uncaughtException", ({ message }) => (console.error(message), process.exit(1)));
const options = /** @type {const} */ ({ overwrite: { type: "boolean" }, preview: { type: "boolean" } });
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [file, url, checksum = `${url}.sha256`] = positionals;
if (!file || !url) throw new Error("Usage: node install.mjs [--preview] [--overwrite] HOSTS_FILE IMAGE_URL [CHECKSUM]");

const { hosts, notes } = await readHosts(file);
for (const note of notes) console.log(note);
for (const host of hosts) {
  const { request } = host;
  host.hostname ??= host.name;
  if (request.settings.bmc) request.settings.bmc.password ??= process.env.IRONIC_BMC_PASSWORD;
  if (host.running) continue;
  request.raid ??= { kind: "hardware", volumes: [{ name: "os", level: "1", sizeGb: 100 }] };
  request.bios ??= { virtualization: true, sriov: true };
  request.overwrite ??= values.overwrite;
}

const [ironic, system] = [new Ironic(), { image: { url, checksum } }];
const previews = await ironic.preview.install(hosts, system);
for (const { name, effects, refusal } of previews)
  console.log(`${name}: ${refusal?.reason ?? (effects.map(describeEffect).join(", ") || "nothing to do")}`);
if (!values.preview) await ironic.install(hosts, system, { previews, onProgress: console.log });
await ironic.close();
