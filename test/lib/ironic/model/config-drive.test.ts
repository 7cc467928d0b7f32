import { gzipSync } from "node:zlib";
import { validateDeployment } from "../../../../lib/public/ironic";
import { driveToSend } from "../../../../lib/ironic/model";
import { networkData } from "../../../../lib/network";
import { sshKeyPair } from "../../network/keys";
import { sample } from "../../network/sample";
import { only, problemsOf } from "../../problems";

const [first, second] = [sshKeyPair("a b", "ecdsa"), sshKeyPair("c")];

test("the host name, keys and network join the rest of the config drive", () => {
  const system = {
    hostname: "Worker-0.example.",
    ssh_authorized_keys: [`${second.key}\n`, `\uFEFF# team\r\n${first.key}\r\n\r\n${second.key.replace(" ", "\t")}`],
    metadata: { role: "worker" },
    network: sample,
  };
  validateDeployment(system);
  expect(driveToSend(system)).toEqual({
    meta_data: {
      role: "worker",
      hostname: "worker-0.example",
      name: "worker-0.example",
      public_keys: { "key-0": first.key, "key-1": second.key },
    },
    network_data: networkData(sample),
  });
});

test("a key keeps its options", () => {
  const line = `from="192.0.2.1",command="echo ssh-rsa a" ${second.key}`;
  expect(driveToSend({ ssh_authorized_keys: [line] }).meta_data.public_keys).toEqual({ "key-0": line });
});

test("empty values make no config drive, and conflict with nothing", () => {
  const empty = { hostname: "", ssh_authorized_keys: [], network: { address: [] } };
  expect(driveToSend(empty)).toBeUndefined();
  validateDeployment({ ...empty, network_data: networkData(sample), metadata: { hostname: "a", public_keys: ["b"] } });
});

test.each([
  [/^hostname: "worker_0" is not a host name/, { hostname: "worker_0" }],
  [/^ssh_authorized_keys.0: This is a private key\. [^/+]*$/, { ssh_authorized_keys: [second.secret] }],
  [/^ssh_authorized_keys.0: Line 1 /, { ssh_authorized_keys: ["~/.ssh/id.pub"] }],
  [/^ssh_authorized_keys.0: Line 2 /, { ssh_authorized_keys: [`${first.key}\n${second.key.slice(0, 60)}`] }],
  [/^ssh_authorized_keys.0: This holds no key/, { ssh_authorized_keys: ["\n"] }],
  [/^ssh_authorized_keys: .*a list/, { ssh_authorized_keys: second.key }],
  [/^network.address.0.link: /, { network: { address: [{ link: "eth0", dhcp: true }] } }],
  [/^network: .*Map/, { network: new Map() }],
  [/^network_data: .*both set/, { network: sample, network_data: networkData(sample) }],
  [/^hostname: .*metadata.hostname/, { hostname: "a", metadata: { hostname: "a" } }],
  [/metadata.public_keys/, { ssh_authorized_keys: [second.key], metadata: { public_keys: { a: first.key } } }],
])("refuses with %s", (pattern, system) => {
  expect(problemsOf(() => validateDeployment(system))).toEqual(only(pattern));
});

const base64 = (bytes) => Buffer.from(bytes).toString("base64");
const CLOUD_CONFIG = "#cloud-config\nfqdn: caf\u00e9.example\n";
const IGNITION = '{ "ignition": { "version": "3.4.0" } }';

test.each([
  ["base64", base64],
  ["base64 in lines", (text) => base64(text).replace(/.{16}/g, "$&\r\n")],
  ["gzip in base64", (text) => base64(gzipSync(text))],
  ["that in base64 again", (text) => base64(base64(gzipSync(text)))],
  ["a JSON string", JSON.stringify],
  ["a byte order mark", (text) => `\uFEFF${text}`],
])("user data is sent without %s", (_name, pack) => {
  for (const text of [CLOUD_CONFIG, IGNITION]) expect(driveToSend({ user_data: pack(text) }).user_data).toBe(text);
});

test.each([
  "test",
  "ignition",
  "version: v1alpha1\nmachine: {}\n",
  "#!/bin/sh\ncat <<E\nvariant: fcos\nE\n",
  '{"a":1}',
])("the user data %j is sent as it is", (user_data) =>
  expect(driveToSend({ user_data, hostname: "a", network: sample }).user_data).toBe(user_data),
);

test.each([
  [/^user_data: .*cut short/, { user_data: base64(gzipSync(CLOUD_CONFIG).subarray(0, 24)) }],
  [/^user_data: .*over 16 MiB/, { user_data: base64(gzipSync(Buffer.alloc(2 ** 24 + 1, "#"))) }],
  [/^user_data: .*not UTF-8/, { user_data: base64(gzipSync(Buffer.from([0xff, 0, 1]))) }],
  [/^user_data: .*Butane/, { user_data: "variant: fcos\nversion: 1.5.0\n" }],
  [/^user_data: .*not valid JSON/, { user_data: IGNITION.slice(0, -1) }],
  [/^user_data: .*no ignition.version/, { user_data: '{"ignition": {}}' }],
  [/^user_data: .*version 3/, { user_data: IGNITION.replace("3.4", "2.2"), network: sample }],
  [/^hostname: .*75 characters/, { hostname: `${"a".repeat(60)}.${"b".repeat(14)}` }],
])("no drive is made with %s", (pattern, system) => {
  expect(problemsOf(() => driveToSend(system))).toEqual(only(pattern));
});

test("an Ignition config is merged byte for byte over ours, which leaves out the files that it has itself", () => {
  const user_data = IGNITION.replace(
    /}$/,
    ', "storage": { "links": [{ "path": "/etc/hostname", "target": "/name" }] } }',
  );
  const sent = JSON.parse(driveToSend({ user_data, hostname: "a", ssh_authorized_keys: [second.key] }).user_data);
  expect(sent).toEqual({
    ignition: { version: "3.0.0", config: { merge: [{ source: `data:;base64,${base64(user_data)}` }] } },
    passwd: { users: [{ name: "core", sshAuthorizedKeys: [second.key] }] },
  });
});
