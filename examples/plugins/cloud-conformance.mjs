// Runs the conformance suite against cloud.mjs. THIS ERASES THE ACCOUNT'S SERVERS that have no node and no system.
//
//   CLOUD_URL=... CLOUD_TOKEN=... IMAGE_URL=... IMAGE_CHECKSUM=... node cloud-conformance.mjs
/* global fetch */
import process from "node:process";
import { test } from "node:test";
import { conformanceChecks } from "terraform-provider-ironic/conformance";
import cloud from "./cloud.mjs";

const { CLOUD_URL: url, CLOUD_TOKEN: token, IMAGE_URL, IMAGE_CHECKSUM } = process.env;
const quiet = () => {};
const log = { debug: quiet, info: quiet, warn: quiet, error: quiet };

async function get(path) {
  const response = await fetch(`${url}/api${path}`, { headers: { authorization: `Bearer ${token}` } });
  return response.json();
}

async function machine() {
  const { serial, bmc_host } = (await get("/servers")).find(({ note, os }) => !note && !os);
  return {
    settings: { bmc: { address: `redfish://${bmc_host}` } },
    biosChoice: { name: "LogicalProc", values: ["Disabled", "Enabled"] },
    async facts() {
      const [{ os, powered, plan }, tasks, bios] = await Promise.all(
        ["", "/tasks", "/setup"].map((part) => get(`/servers/${serial}${part}`)),
      );
      const count = (action) => tasks.filter((task) => task.action === action).length;
      const { user: userData = null, meta: metadata = null, network: networkData = null } = os?.cloud_init ?? {};
      const system = { imageUrl: os?.image ?? null, userData, metadata, networkData };
      return {
        ...system,
        poweredOn: powered,
        wipes: count("sanitize"),
        installations: count("deploy"),
        bios,
        cpus: plan.threads,
      };
    },
  };
}

const checks = conformanceChecks({
  options: { backend: cloud.backend({ config: { url, token }, log }) },
  image: { url: IMAGE_URL, checksum: IMAGE_CHECKSUM },
  machine,
});
for (const { name, run } of checks) test(name, run);
