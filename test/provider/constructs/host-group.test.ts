import { App, TerraformStack, TerraformVariable, Testing } from "cdktf";
import { BareMetalHost, HostGroup } from "../../../provider/constructs";
import { releasedHosts } from "../../fixtures/programs/released-hosts";
import released from "../../fixtures/released/01e6a96/constructs.json";

const newStack = () => new TerraformStack(new App(), "test");
const resourcesOf = (stack) => JSON.parse(Testing.synth(stack)).resource;

const image = { url: "https://images.example/os.qcow2" };
const range = { subnet: "192.0.2.0/24", first: 11, last: 13 };
const ranged = (changes) => ({ network: { ranges: [{ ...range, ...changes }] } });
const linked = (changes) => ({ network: { ranges: [range], ...changes } });
const probed = (ready) => ({ ...ranged({}), deployment: { ready } });

function group({ deployment = {}, ...props }, stack = newStack()) {
  const all = { replicas: 3, resourceClass: "small", deployment: { image, ...deployment }, ...props };
  const { hosts } = new HostGroup(stack, "web", all);
  return { hosts, deployments: resourcesOf(stack).ironic_deployment };
}

test("a program written against the first release gives the same resources", () => {
  expect(releasedHosts({ BareMetalHost, HostGroup })).toEqual(released);
});

test.each([
  [{ subnet: "10.0.0.0/16", first: 255, last: 257 }, ["10.0.0.255", "10.0.1.0", "10.0.1.1"]],
  [{ subnet: "192.0.2.128/25", first: 1, last: 9 }, ["192.0.2.129", "192.0.2.130", "192.0.2.131"]],
  [
    { subnet: "2001:DB8:0::/48", first: 0xffffffff, last: 2 ** 40 },
    ["2001:db8::ffff:ffff", "2001:db8::1:0:0", "2001:db8::1:0:1"],
  ],
])("the range %j gives %j", (given, addresses) => {
  expect(group(ranged(given)).hosts.map(({ address }) => address)).toEqual(addresses);
});

test("leaving a host out changes nothing of the others", () => {
  const props = { ...ranged({}), deployment: { userData: ({ index, address }) => `${index} ${address}` } };
  const { "web-1": removed, ...others } = group(props).deployments;
  const { hosts, deployments } = group({ ...props, excludeIndexes: [1, 7] });
  expect([removed.user_data, deployments]).toEqual(["1 192.0.2.12", others]);
  expect(hosts.map(({ index }) => index)).toEqual([0, 2]);
});

test("a group's network may hold tokens, except where synthesis computes with them", () => {
  const stack = newStack();
  const v = new TerraformVariable(stack, "v", {});
  const network = { vlan: v.numberValue, dns: v.listValue, ranges: [{ ...range, gateway: v.stringValue }] };
  expect(group({ network, selector: v.value, spread: v.value }, stack).deployments["web-0"]).toMatchObject({
    network: { vlan: [{ id: "${var.v}" }], dns: "${var.v}", address: [{ gateway: "${var.v}" }] },
  });
  expect(() => group(ranged({ subnet: v.stringValue }))).toThrow(/ranges\[0\]\.subnet: .* cannot be a token/);
  expect(() => group(linked({ dhcp: v.booleanValue }))).toThrow(/network\.dhcp: .* cannot be a token/);
  expect(() => group({ excludeIndexes: [v.numberValue] })).toThrow(/excludeIndexes: .* no tokens/);
});

test("an address from the node reaches the other functions, but gives a port no host", () => {
  const network = ({ macAddress, nodeExtra }) => ({ address: [{ link: macAddress(), cidr: nodeExtra("cidr") }] });
  const { deployments } = group({ deployment: { network, ready: ({ address }) => ({ tcp: `${address}:22` }) } });
  expect(deployments["web-2"].ready.tcp).toBe(
    '${element(split("/", ironic_allocation.web-2.node_extra["cidr"]), 0)}:22',
  );
  expect(() => group({ deployment: { network, ready: { port: 22 } } })).toThrow("The host's address is a token");
});

test("a BareMetalHost is probed on its own address, and has to name its rollout", () => {
  const network = ({ macAddress }) => ({ address: [{ link: macAddress(), cidr: "192.0.2.5/24" }] });
  const host = (deployment, stack = newStack()) => {
    new BareMetalHost(stack, "db", { driver: "fake-hardware", deployment: { image, network, ...deployment } });
    return resourcesOf(stack).ironic_deployment.db;
  };
  expect(host({ ready: { port: 80, scheme: "http" } }).ready).toEqual({ url: "http://192.0.2.5:80/" });
  expect(() => host({ rollout: {} })).toThrow("deployment.rollout.group: A value is required");
});

test.each([
  [ranged({ last: 12 }), /network\.ranges\[0\]: The range is too small: it has no address for host 2/],
  [ranged({ last: 256 }), /ranges\[0\]: Set first and last to the numbers of two addresses in 192\.0\.2\.0\/24/],
  [ranged({ first: "192.0.2.11" }), /Set first and last/],
  [ranged({ first: 14 }), /Set first and last/],
  [ranged({ first: 253, last: 255 }), /network\.ranges\[0\]: 192\.0\.2\.255 is the broadcast address/],
  [ranged({ subnet: "192.0.2.0" }), /ranges\[0\]\.subnet: "192\.0\.2\.0" is not allowed/],
  [ranged({ subnet: undefined }), /ranges\[0\]\.subnet: /],
  [ranged({ gateway: "192.0.2.12" }), /network\.ranges\[0\]\.gateway: .* the machine's own address/],
  [ranged({ gatway: "192.0.2.1" }), /Did you mean gateway\?/],
  [linked({ ranges: range }), /network\.ranges: Use an array/],
  [linked({ ranges: [] }), / network: The network has no address/],
  [linked({ cards: [0, 1] }), /network\.cards: Without a bond/],
  [linked({ cards: [-1] }), /network\.cards: Use an array of whole numbers/],
  [linked({ vlan: 0 }), /network\.vlan: .*from 1 to 4094/],
  [linked({ mtu: 1 }), /network\.mtu: .*from 68/],
  [linked({ bond: { mode: "lacp" } }), /network\.bond\.mode: .*"802\.3ad"/],
  [linked({ routes: [{ destination: "10.0.0.0/8", gateway: "router" }] }), /network\.routes\[0\]\.gateway: /],
  [linked({ dns: ["ns.example"] }), / network\.dns\[0\]: /],
  [{ ...ranged({}), deployment: { network: {} } }, /deployment\.network is set too/],
  [{ ...ranged({}), deployment: { networkData: { links: [{ id: "a" }] } } }, /deployment\.networkData: .* both set/],
  [probed({}), /deployment\.ready: Set one of port, tcp and url/],
  [probed({ port: 22, tcp: "a:22" }), /Set one of port, tcp and url/],
  [probed({ port: 70000 }), /deployment\.ready\.tcp: Use host:port/],
  [probed({ port: 80, path: "/healthz" }), /A path needs a scheme/],
  [probed({ scheme: "http", url: "http://a" }), /A scheme needs a port/],
  [probed({ prot: 22 }), /Did you mean port\?/],
  [{ deployment: { ready: { port: 22 } } }, /static address, and it has none/],
  [{ deployment: { rollout: {}, onChange: "replace" } }, /deployment\.onChange: .*rebuild_for_image/],
  [{ deployment: { sshAuthorizedKeys: ["nonsense"] } }, /deployment\.sshAuthorizedKeys\[0\]: /],
  [{ excludeIndexes: ["web-1"] }, /excludeIndexes: Use an array of whole numbers/],
  [{ spread: {} }, /spread\.by: A value is required/],
  [{ spread: "rack" }, /spread: Use an object/],
  [{ selector: { minCpu: 8 } }, /selector\.minCpu: .* Did you mean minCpus\?/],
])("%j is refused at synthesis", (props, message) => {
  expect(() => group(props)).toThrow(message);
});
