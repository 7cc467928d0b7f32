import { cloudOptions, InvalidInputError, Ironic } from "../../../lib/public/ironic";
import { serve } from "../../../lab/http";

const requests = [];
let server, ironic;
beforeAll(async () => {
  server = await serve((request) => (requests.push(request), { status: 400 }));
  ironic = new Ironic({ url: server.url, timeoutSeconds: 1 });
});
afterAll(() => Promise.all([ironic.close(), server.close()]));

const settings = { name: "a", driver: "fake-hardware" };
const enrol = (more, rest = {}) => ironic.enrol({ settings: { ...settings, ...more }, ...rest });
const image = { url: "http://127.0.0.1/os.qcow2" };
const loop = {};
loop.self = loop;

test.each([
  [/^user_data: .*Buffer.*utf8/, () => ironic.deploy("a", { image, user_data: Buffer.from("s3cret") })],
  [/^user_data: .*Promise/, () => ironic.ensureDeployed("a", { image, user_data: Promise.resolve("") })],
  [/^user_data: .*Number/, () => ironic.preview.deploy("a", { image, user_data: 1 })],
  [/^metadata.keys\[0\]: .*Buffer/, () => ironic.deploy("a", { metadata: { keys: [Buffer.from("s3cret")] } })],
  [/^network_data: .*String/, () => ironic.deploy("a", { network_data: '{"s3cret":1}' })],
  [/^vendor_data: .*Map/, () => ironic.deploy("a", { vendor_data: new Map() })],
  [/^instance_info.self: This holds itself/, () => ironic.deploy("a", { instance_info: loop })],
  [/^image.checksum: A checksum is/, () => ironic.deploy("a", { image: { ...image, checksum: "banana" } })],
  [/^image: .*String/, () => ironic.deploy("a", { image: "http://s3cret" })],
  [/^deploy_steps\[0\].args: .*priority/s, () => ironic.deploy("a", { deploy_steps: [{ interface: "a", step: "b" }] })],
  [/^This is of type Promise/, () => ironic.deploy("a", Promise.resolve({ image }))],
  [/^options.rebuild: "false" is not allowed/, () => ironic.deploy("a", { image }, { rebuild: "false" })],
  [/^options: Unknown key "rebuild"/, () => ironic.ensureDeployed("a", { image }, { rebuild: true })],
  [/^options.detach: "false"/, () => ironic.remove("a", { detach: "false" })],
  [/^options: Unknown key "timeout"/, () => ironic.undeploy("a", { timeout: 5 })],
  [/^options.timeoutSeconds: "5m"/, () => ironic.undeploy("a", { timeoutSeconds: "5m" })],
  [/^options.timeoutSeconds: NaN/, () => ironic.release("a", { timeoutSeconds: NaN })],
  [/^options.signal: .*AbortController/, () => ironic.find("a", { signal: new AbortController() })],
  [/^options: .*AbortSignal/, () => ironic.undeploy("a", new AbortController().signal)],
  [/^options.onProgress: .*a function/, () => ironic.undeploy("a", { onProgress: true })],
  [/^options.effects: .*a list/, () => ironic.undeploy("a", { effects: { effects: [] } })],
  [/^settings.ports\[0\]: .*address/, () => enrol({ ports: ["52:54:00:00:00:01"] })],
  [/^settings.ports\[0\].address: .*not a MAC/, () => enrol({ ports: [{ address: "52:54" }] })],
  [/^settings.traits: .*a list/, () => enrol({ traits: "CUSTOM_A" })],
  [/^settings.automated_clean: "false"/, () => enrol({ automated_clean: "false" })],
  [/^settings.description: 1 /, () => enrol({ description: 1n })],
  [/^settings.root_device.sise: /, () => enrol({ root_device: { sise: 100 } })],
  [/^settings.bmc: .*String/, () => enrol({ bmc: "ipmi://admin:s3cret@127.0.0.1" })],
  [/^settings.bmc.password: .*Buffer/, () => enrol({ bmc: { address: "127.0.0.1", password: Buffer.from("s3cret") } })],
  [/^settings.bmc.address: .*not a BMC scheme/, () => enrol({ bmc: { address: "redfsh://127.0.0.1" } })],
  [/^settings: A node needs a BMC/, () => ironic.enrol({})],
  [
    /^raid.volumes\[0\].level: "banana"/,
    () => enrol({}, { raid: { kind: "hardware", volumes: [{ level: "banana" }] } }),
  ],
  [/^bios.smt: "off"/, () => ironic.configure("a", { bios: { smt: "off" } })],
  [/^firmware: /, () => ironic.configure("a", { firmware: { bios: "x" } })],
  [/^steps\[0\]: /, () => ironic.configure("a", { steps: ["deploy.erase_devices"] })],
  [/^settings.name: A name is required/, () => ironic.ensureEnrolled({ settings: { driver: "fake-hardware" } })],
  [/^steps: .*at each call/, () => ironic.ensureEnrolled({ settings, steps: [{ interface: "a", step: "b" }] })],
  [/^inspect: .*at each call/, () => ironic.ensureEnrolled({ settings, inspect: "again" })],
  [/^candidate_nodes: .*a list/, () => ironic.allocate({ resource_class: "a", candidate_nodes: "a" })],
  [/^resource_class: A class is required/, () => ironic.allocate({})],
  [/^name: A value is required/, () => ironic.ensureAllocated({ resource_class: "a" })],
  [/^provision_state: "actve"/, () => ironic.list({ provision_state: "actve" })],
  [/^Unknown key "node_uuid"/, () => ironic.listAllocations({ node_uuid: "a" })],
  [/^Expected a UUID or name/, () => ironic.find("")],
])("a call is refused before anything is sent: %s", async (cause, call) => {
  const error = await call().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InvalidInputError);
  expect(error.message).toMatch(cause);
  expect(error.message).not.toContain("s3cret");
  expect(requests).toEqual([]);
});

test.each([
  [/^This is of type String/, "http://127.0.0.1"],
  [/^Unknown key "endpoint"/, { endpoint: "http://127.0.0.1" }],
  [/^tls.insecure: "false"/, { tls: { insecure: "false" } }],
  [/^auth.strategy: .*http_basic/, { auth: { strategy: "basic" } }],
  [/^auth.password: A value is required/, { auth: { strategy: "http_basic", username: "a" } }],
  [/^auth.credentials: .*method/, { auth: { strategy: "keystone", authUrl: "http://127.0.0.1" } }],
  [/^microversion: 1.8 /, { microversion: 1.8 }],
])("the constructor refuses its options: %s", (cause, options) => {
  expect(() => new Ironic(options)).toThrow(InvalidInputError);
  expect(() => new Ironic(options)).toThrow(cause);
});

const user = { OS_USERNAME: "a", OS_PASSWORD: "b", OS_USER_DOMAIN_NAME: "c" };
const keystone = { OS_AUTH_URL: "http://127.0.0.1/identity", OS_REGION_NAME: "east" };

test.each([
  { OS_AUTH_TYPE: "none", OS_ENDPOINT: "http://127.0.0.1" },
  { OS_AUTH_TYPE: "http_basic", OS_ENDPOINT: "http://127.0.0.1", ...user },
  { ...keystone, ...user, OS_SYSTEM_SCOPE: "all", OS_INSECURE: "true" },
  { ...keystone, OS_AUTH_TYPE: "token", OS_TOKEN: "a", OS_PROJECT_ID: "b" },
  {
    ...keystone,
    OS_AUTH_TYPE: "v3applicationcredential",
    OS_APPLICATION_CREDENTIAL_ID: "a",
    OS_APPLICATION_CREDENTIAL_SECRET: "b",
  },
])("the constructor takes what cloudOptions gives: %j", (env) => {
  expect(() => new Ironic(cloudOptions({ env }))).not.toThrow();
});

test("blank values, JSON as user data, and one set of options for every call are taken", async () => {
  const plugin = { version: 1, hook: () => ({ observe: async () => null }) };
  const offline = new Ironic({ url: server.url, timeoutSeconds: "1", tls: undefined, plugin });
  const options = { effects: null, timeoutSeconds: Infinity, signal: undefined };
  const request = { settings: { ...settings, bmc: null, extra: { a: undefined } }, raid: null, state: null };
  expect((await offline.preview.enrol(request, options)).effects.at(-1).step).toBe("provide");
  const system = { image, user_data: { ignition: { version: "3.4.0" } }, metadata: { at: new Date() } };
  await expect(offline.deploy("a", system, options)).rejects.toThrow("Ironic has no node");
});

test("a call refuses an option that it would ignore", async () => {
  const offline = new Ironic({ url: server.url });
  await expect(offline.undeploy("a", { detach: true })).rejects.toThrow('Unknown key "detach"');
});
