import { validateDeployment } from "../../../../lib/public/ironic";
import { configDriveOf } from "../../../../lib/ironic/model";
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
  expect(configDriveOf(system)).toEqual({
    meta_data: {
      role: "worker",
      hostname: "worker-0.example",
      public_keys: { "key-0": first.key, "key-1": second.key },
    },
    network_data: networkData(sample),
  });
});

test("a key keeps its options", () => {
  const line = `from="192.0.2.1",command="echo ssh-rsa a" ${second.key}`;
  expect(configDriveOf({ ssh_authorized_keys: [line] }).meta_data.public_keys).toEqual({ "key-0": line });
});

test("empty values make no config drive, and conflict with nothing", () => {
  const empty = { hostname: "", ssh_authorized_keys: [], network: { address: [] } };
  expect(configDriveOf(empty)).toBeUndefined();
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
