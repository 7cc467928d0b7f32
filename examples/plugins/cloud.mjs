// A back end for a small bare-metal cloud, which rents out servers through an HTTP API of its own.
//
//   provider "ironic" {
//     plugin        = "./cloud.mjs"
//     plugin_config = { url = "http://127.0.0.1:8700", token = var.cloud_token }
//   }
//
// The cloud has no RAID controllers, so there is no setRaid, and a raid block is refused at plan.

/* global fetch, URL */

const KINDS = { deploy: "install", sanitize: "wipe" };
const STATES = { queued: "running", working: "running", done: "succeeded", error: "failed" };

/** The cloud's answers for a note that has changed meanwhile, and for a server that is at work. */
const OVERTAKEN = [412, 423];

/** @returns {import("terraform-provider-ironic/ironic").Machine} */
function machineOf({ serial, note, powered, os, last_task: task }) {
  return {
    id: serial,
    record: note || null,
    power: powered ? "on" : "off",
    installed: os !== null,
    job: task && {
      id: String(task.number),
      kind: KINDS[task.action],
      state: STATES[task.status],
      step: task.phase,
      error: task.message,
    },
  };
}

/** The cloud knows a server by the host and port of its BMC. */
function bmcHostOf({ redfish_address, ipmi_address }) {
  const host = redfish_address ? new URL(redfish_address).host : ipmi_address;
  if (!host) throw new Error("The node needs a bmc block with a Redfish or IPMI address.");
  return host;
}

/**
 * @param {import("terraform-provider-ironic/ironic").PluginContext} context
 * @returns {import("terraform-provider-ironic/ironic").Backend}
 */
function backend({ config, log }) {
  if (!config.url || !config.token) throw new Error("plugin_config needs url and token.");

  /** Returns the response, and throws unless it is a success or has one of the `expected` statuses. */
  async function call(method, path, { body, signal, expected = [] }) {
    const response = await fetch(`${config.url}/api${path}`, {
      method,
      headers: { authorization: `Bearer ${config.token}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
      signal,
    });
    log.debug(`${method} ${path}: ${response.status}`);
    if (response.ok || expected.includes(response.status)) return response;
    const error = new Error(`The cloud answered ${response.status} to ${method} ${path}: ${await response.text()}`);
    // The cloud turns a request away like this before it looks at it.
    const retryAfterSeconds = Number(response.headers.get("retry-after")) || 0;
    throw response.status === 429 ? Object.assign(error, { retryAfterSeconds }) : error;
  }

  const server = (id) => `/servers/${encodeURIComponent(id)}`;
  const get = async (path, signal) => (await call("GET", path, { signal })).json();

  /** False if somebody else was quicker. */
  const attempt = async (method, path, body, signal) =>
    (await call(method, path, { body, signal, expected: OVERTAKEN })).ok;

  const swapNote = (id, note, expected, signal) => attempt("PUT", `${server(id)}/note`, { note, expected }, signal);

  return {
    async list(signal) {
      return (await get("/servers", signal)).map(machineOf);
    },

    async read(id, signal) {
      const response = await call("GET", server(id), { signal, expected: [404] });
      return response.ok ? machineOf(await response.json()) : null;
    },

    async register({ bmc, record }, signal) {
      const host = bmcHostOf(bmc);
      const found = (await get("/servers", signal)).find((each) => each.bmc_host === host);
      if (!found) throw new Error(`This account has no server with the BMC ${host}.`);
      if (!(await swapNote(found.serial, record, "", signal))) {
        throw new Error(`Server ${found.serial} already has a node. Import that one.`);
      }
    },

    // The cloud has the BMCs' passwords itself, so only the address matters.
    async changeBmc(id, changes, signal) {
      if (!changes.redfish_address && !changes.ipmi_address) return;
      const { bmc_host } = await get(server(id), signal);
      if (bmcHostOf(changes) !== bmc_host) throw new Error(`The BMC of server ${id} is ${bmc_host}, and stays so.`);
    },

    async forget(id, signal) {
      await call("DELETE", `${server(id)}/note`, { signal });
    },

    store: swapNote,

    async power(id, target, signal) {
      await call("PUT", `${server(id)}/outlet`, { body: { powered: target === "on" }, signal });
    },

    install(id, { image, userData, metadata, networkData, vendorData, rootDevice }, signal) {
      const cloud_init = { user: userData, meta: metadata, network: networkData, vendor: vendorData };
      const task = { action: "deploy", image: image.url, digest: image.checksum, disk: rootDevice, cloud_init };
      return attempt("POST", `${server(id)}/tasks`, task, signal);
    },

    wipe(id, signal) {
      return attempt("POST", `${server(id)}/tasks`, { action: "sanitize" }, signal);
    },

    readBios(id, signal) {
      return get(`${server(id)}/setup`, signal);
    },

    setBios(id, settings, signal) {
      return attempt("PATCH", `${server(id)}/setup`, settings, signal);
    },

    async inventory(id, signal) {
      const { plan } = await get(server(id), signal);
      const disks = plan.drives_gib.map((gib, n) => ({ name: `/dev/nvme${n}n1`, size: gib * 2 ** 30 }));
      return { architecture: plan.arch, cpus: plan.threads, memoryMb: plan.ram_gib * 1024, disks };
    },
  };
}

/** @type {import("terraform-provider-ironic/ironic").BackendPlugin} */
export default { version: 1, backend };
