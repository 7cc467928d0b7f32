import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectionOptions } from "../../../../lib/ironic/cloud";

const [given, old, stored, identity] = [1, 2, 3, 4].map((port) => `http://127.0.0.1:${port}`);
const folder = mkdtempSync(join(tmpdir(), "settings-"));
afterAll(() => rmSync(folder, { recursive: true }));
const files = { HOME: folder, OS_CLIENT_CONFIG_FILE: join(folder, "clouds.json") };
const bifrost = { auth_type: "http_basic", auth: { endpoint: stored, username: "file", password: "file" } };
writeFileSync(files.OS_CLIENT_CONFIG_FILE, JSON.stringify({ clouds: { bifrost: { ...bifrost, verify: false } } }));
const openrc = { OS_AUTH_URL: identity, OS_USERNAME: "me", OS_PASSWORD: "word" };

test("OS_* credentials go to a URL from the block or IRONIC_ENDPOINT only when keystone is asked for", () => {
  const env = { ...openrc, OS_INSECURE: "true" };
  const plain = { auth: { strategy: "noauth" }, tls: { insecure: false } };
  expect(connectionOptions({ url: given }, env)).toMatchObject({ url: given, ...plain });
  expect(connectionOptions({}, { OS_CLOUD: "absent", IRONIC_ENDPOINT: old })).toMatchObject({ url: old, ...plain });
  const keystone = { auth: { strategy: "keystone", authUrl: identity } };
  expect(connectionOptions({ url: given, auth_strategy: "keystone" }, env)).toMatchObject({ url: given, ...keystone });
  expect(connectionOptions({ url: "", cloud: "" }, env)).toMatchObject({ url: undefined, ...keystone });
});

test("a cloud in the block wins over IRONIC_* variables, and the block's other arguments win over the cloud", () => {
  const env = { ...files, IRONIC_ENDPOINT: old, IRONIC_AUTH_STRATEGY: "noauth" };
  expect(connectionOptions({ cloud: "bifrost" }, env)).toMatchObject({
    url: stored,
    auth: { strategy: "http_basic", username: "file", password: "file" },
    tls: { insecure: true },
  });
  expect(
    connectionOptions({ cloud: "bifrost", url: given, ironic_password: "block", insecure: false }, env),
  ).toMatchObject({
    url: given,
    auth: { username: "file", password: "block" },
    tls: { insecure: false },
  });
});

test("the IRONIC_* variables describe a whole connection", () => {
  const basic = { IRONIC_HTTP_BASIC_USERNAME: "me", IRONIC_HTTP_BASIC_PASSWORD: "word" };
  expect(connectionOptions({}, { IRONIC_ENDPOINT: old, IRONIC_MICROVERSION: "1.60", ...basic })).toMatchObject({
    url: old,
    microversion: "1.60",
    auth: { strategy: "http_basic", username: "me", password: "word" },
  });
});

test.each([
  [{}, {}, "Ironic's URL is not set"],
  [{ auth_strategy: "noauth" }, openrc, "Ironic's URL is not set"],
  [{ auth_strategy: "keystone" }, {}, "keystone needs cloud, OS_CLOUD, or OS_AUTH_URL"],
  [{ auth_strategy: "keystone", cloud: "bifrost" }, files, 'the cloud "bifrost" does not use Keystone'],
  [{ auth_strategy: "http_basic" }, { ...openrc, OS_ENDPOINT: old }, "http_basic needs ironic_username"],
  [{ url: given }, { IRONIC_AUTH_STRATEGY: "basic" }, '"basic" is not noauth, http_basic or keystone'],
])("incomplete settings %j say what is missing", (settings, env, message) => {
  expect(() => connectionOptions(settings, env)).toThrow(message);
});
