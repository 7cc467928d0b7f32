import { serve } from "../../lab/http";
import { leaksIn } from "../lib/printed";
import { cleanUp, ironicError, lab, proxy, unique } from "./support";
import { connect } from "./support/library";

const MARKER = "hushhushhush";
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g;

const quoting = ({ headers, body }) => `Cannot take ${JSON.stringify(body)} from ${headers.authorization}`;

/** The two ways of the fault sweep, and the two refusals that end a call. Each says all that it was told. */
const FAULTS = {
  unseen: (request) => ironicError(503, quoting(request)),
  "reply lost": () => "lose reply",
  refused: (request) => ironicError(400, quoting(request)),
  broken: (request) => ({ status: 500, body: Buffer.from(`<html>${quoting(request)}</html>`) }),
};

/** These give Ironic's record as it is, so only their errors count. */
const UNMASKED = ["find", "list"];
/** The node was never inspected and is not dead. */
const REFUSED = ["inventory", "failOver"];

async function site() {
  const [name, wire, outputs] = [unique(), await proxy(), []];
  const auth = { strategy: "http_basic", username: "me", password: `api-${MARKER}` };
  const ironic = connect({ url: wire.url, auth, log: (line) => outputs.push(line) });
  const answering = await serve(() => ({ status: 200 }));
  cleanUp(answering.close);

  const request = {
    settings: {
      name,
      driver: "fake-hardware",
      resource_class: name,
      automated_clean: false,
      driver_info: {
        fake_password: `bmc-${MARKER}`,
        snmp_community: `snmp-${MARKER}`,
        deploy_iso: `http://me:${MARKER}@127.0.0.1:1/a`,
      },
    },
    bios: { settings: { AdminPassword: `bios-${MARKER}` } },
  };
  const system = (user_data) => ({
    image: { url: `${lab.image.url}?ticket=${MARKER}`, checksum: lab.image.checksum },
    user_data,
    ready: { url: `${answering.url}/?key=${MARKER}`, timeout_seconds: 1 },
  });
  const allocation = { name, resource_class: name };
  const first = system(`#cloud-config\npassword: ${MARKER}\n`);
  const calls = [
    ["ensureEnrolled", request],
    ["ensureAllocated", allocation],
    ["ensureDeployed", name, first],
    ["install", [{ request }], first],
    ["deploy", name, system({ ignition: { version: "3.4.0" }, passwd: { users: [{ gecos: MARKER }] } })],
    ["rescue", name, { password: `rescue-${MARKER}` }],
    ["unrescue", name],
    ["reboot", name],
    ["undeploy", name],
    ["release", name],
    ["remove", name],
    ["enrol", request],
    ["configure", name, { settings: { driver_info: { fake_password: `new-${MARKER}` } } }],
    ["allocate", allocation],
    ["find", name],
    ["list", { resource_class: name }],
    ["inventory", name],
    ["bios", name],
    ["findAllocation", name],
    ["listAllocations", { node: name }],
    ["failOver", name, allocation, first],
    ["adopt", { settings: { ...request.settings, name: `${name}-adopted` } }],
  ];
  const keep = (value) => void outputs.push(value);
  /** Makes a call or its preview, and keeps all that comes of it. Returns whether it succeeded. */
  const attempt = (of, [call, ...args], more = {}) =>
    of[call](...args, {
      onProgress: keep,
      drain: keep,
      resume: keep,
      ...(call === "deploy" && { rebuild: true }),
      ...more,
    }).then(
      (result) => (UNMASKED.includes(call) || keep(result), true),
      (error) => (keep(error), false),
    );
  return { name, wire, outputs, ironic, calls, attempt, request, first, allocation, answering };
}

test.concurrent.each(Object.keys(FAULTS))("no secret shows when each request of each call is %s", async (fault) => {
  const { wire, outputs, ironic, calls, attempt } = await site();
  const failed = new Set();
  for (const call of calls) {
    wire.rule = (request) => {
      const { method, path, body } = request;
      const kind = [call[0], method, path, body?.target, Array.isArray(body) && body.map((op) => op.path)]
        .join()
        .replace(UUID, "");
      return failed.has(kind) ? undefined : (failed.add(kind), FAULTS[fault](request));
    };
    if (call[0] in ironic.preview) await attempt(ironic.preview, call);
    // A call that fails has met a fault that the next one does not meet.
    for (let before; !(await attempt(ironic, call)); before = failed.size) {
      if (failed.size !== before) continue;
      if (REFUSED.includes(call[0])) break;
      throw outputs.findLast((output) => output instanceof Error);
    }
  }
  expect(failed.size).toBeGreaterThan(40);
  expect(JSON.stringify(wire.writes())).toContain(`rescue-${MARKER}`);
  expect(leaksIn(outputs, MARKER)).toEqual([]);
});

test.concurrent("no secret shows in a refusal, a timeout or a complaint about the input", async () => {
  const { name, wire, outputs, ironic, attempt, request, first, allocation, answering } = await site();
  await ironic.install([{ request }], first);
  const wrong = [
    ["enrol", { settings: { ...request.settings, driver_info: {} } }],
    ["enrol", { settings: { bmc: { address: `redfish://me:${MARKER}@127.0.0.1:1` } } }],
    ["enrol", { settings: { bmc: { address: "redfish://127.0.0.1:1", password: [MARKER] } } }],
    ["configure", name, { bios: { settings: { AdminPassword: [MARKER] } } }],
    ["configure", name, { firmware: [{ component: "bios", url: `htp://127.0.0.1/a?ticket=${MARKER}` }] }],
    ["ensureDeployed", name, { ...first, user_data: `other ${MARKER}` }],
    ["ensureDeployed", name, { ...first, user_data: Buffer.from(MARKER) }],
    ["ensureDeployed", name, { image: { ...first.image, checksum: `htp://127.0.0.1/a?ticket=${MARKER}` } }],
    ["ensureDeployed", name, { ready: { url: `htp://me:${MARKER}@127.0.0.1/?key=${MARKER}` } }],
    ["deploy", name, { ...first, image: { ...first.image, url: `${lab.image.url}.gone?ticket=${MARKER}` } }],
    ["install", [{ request }], { ...first, user_data: `other ${MARKER}` }],
    ["rescue", name, MARKER],
    ["failOver", name, allocation, first],
    ["remove", name],
  ];
  for (const call of wrong) expect([call, await attempt(ironic, call)]).toEqual([call, false]);
  await answering.close();
  expect(await attempt(ironic, ["reboot", name])).toBe(false);
  wire.rule = (sent) => (sent.method === "GET" ? undefined : FAULTS.unseen(sent));
  expect(await attempt(ironic, ["deploy", name, { ...first, user_data: `new ${MARKER}` }], { timeoutSeconds: 1 })).toBe(
    false,
  );
  expect(leaksIn(outputs, MARKER)).toEqual([]);
});
