import {
  networkData,
  networkDataProblems,
  networkDoubts,
  networkProblems,
  staticAddresses,
} from "../../../lib/network";
import { only, problemsOf } from "../problems";
import { MACS, sample } from "./sample";

const [A, B, C] = MACS;
const UNKNOWN = Symbol("unknown");
const bond = { name: "bond0", mac_addresses: [A, B], mode: "active-backup" };
const vlan = { name: "prod", link: "bond0", id: 110 };
const address = { link: "prod", cidr: "192.0.2.11/24", gateway: "192.0.2.1" };
const route = { destination: "198.51.100.0/24", gateway: "192.0.2.254" };
const base = { bond: [bond], vlan: [vlan], address: [address] };

const texts = (problems) => problems.map(({ path, message }) => `${path.join(".")}: ${message}`);
const withBond = (change) => ({ bond: [{ ...bond, ...change }] });
const withVlan = (change) => ({ vlan: [{ ...vlan, ...change }] });
const withAddress = (change) => ({ address: [{ ...address, ...change }] });
const withRoute = (change) => ({ route: [{ ...route, ...change }] });
const plus = (...more) => ({ address: [address, ...more] });

test("a bond, a VLAN and an address become OpenStack's network data", () => {
  expect(networkData({ ...base, route: [route], dns: ["192.0.2.53"] })).toEqual({
    links: [
      { id: "525400000001", type: "phy", ethernet_mac_address: A },
      { id: "525400000002", type: "phy", ethernet_mac_address: B },
      {
        id: "bond0",
        type: "bond",
        ethernet_mac_address: A,
        bond_links: ["525400000001", "525400000002"],
        bond_mode: "active-backup",
        bond_miimon: "100",
      },
      { id: "prod", type: "vlan", vlan_link: "bond0", vlan_id: 110, vlan_mac_address: A },
    ],
    networks: [
      {
        id: "network0",
        network_id: "network0",
        type: "ipv4",
        link: "prod",
        ip_address: "192.0.2.11",
        netmask: "255.255.255.0",
        dns_nameservers: ["192.0.2.53"],
        routes: [
          { network: "0.0.0.0", netmask: "0.0.0.0", gateway: "192.0.2.1" },
          { network: "198.51.100.0", netmask: "255.255.255.0", gateway: "192.0.2.254" },
        ],
      },
    ],
    services: [{ type: "dns", address: "192.0.2.53" }],
  });
});

test("a bond's own address goes to its VLANs too", () => {
  const { links } = networkData({ ...base, ...withBond({ mac_address: B }) });
  expect(links.slice(2)).toMatchObject([{ ethernet_mac_address: B }, { vlan_mac_address: B }]);
});

test.each([undefined, null, {}, { bond: [], dns: null }])("%j describes nothing", (network) => {
  expect(networkData(network)).toBeUndefined();
});

test("spelling and order make no difference", () => {
  const respelt = {
    ...sample,
    bond: [{ ...sample.bond[0], mac_addresses: ["5254.0000.0002", " 52-54-00-00-00-01\n"], mode: "802.3AD" }],
    address: [
      ...sample.address.slice(2).reverse(),
      { link: "prod", cidr: "2001:DB8:0:0::0011/64", gateway: "FE80::1", dhcp: false },
      { link: "prod", cidr: "192.0.2.11/24", gateway: "" },
    ],
    route: [...sample.route.toReversed(), { destination: "0.0.0.0/0", gateway: "192.0.2.1" }],
  };
  expect(JSON.stringify(networkData(respelt))).toBe(JSON.stringify(networkData(sample)));
  expect(staticAddresses(respelt)).toEqual(["2001:db8::11", "192.0.2.11"]);
});

const linkLocal = (link, cidr) => ({ link, cidr });
const twoLinks = plus(linkLocal("prod", "2001:db8::1/64"), linkLocal(C, "2001:db8:1::1/64"));
const viaLinkLocal = { destination: "2001:db8:2::/48", gateway: "fe80::1" };

test.each([
  [/^address.0.link: No bond or VLAN is named "prd".*"prod"/, withAddress({ link: "prd" })],
  [/^address.0.link: .*Use a MAC address/, withAddress({ link: "52:54:00:00:00" })],
  [/^address.0.link: .* is in a bond.*Use "bond0"/, withAddress({ link: "5254.0000.0001" })],
  [/^vlan.0.link: .* is in a bond/, withVlan({ link: A })],
  [/^vlan.1.link: "prod" is a VLAN/, { vlan: [vlan, { name: "inner", link: "prod", id: 2 }] }],
  [/^vlan.1.name: Two links/, { vlan: [vlan, { ...vlan, id: 2 }] }],
  [/^vlan.1.id: .*twice/, { vlan: [vlan, { ...vlan, name: "other" }] }],
  [/^vlan.0.id: 0 is not/, withVlan({ id: 0 })],
  [/^vlan.0.id: 4095 is not/, withVlan({ id: 4095 })],
  [/^vlan.0.mtu: .*which is 1500.*on the bond/, withVlan({ mtu: 9000 })],
  [/^vlan.0.mtu: .*is 4000.*nic/, { ...withVlan({ link: C, mtu: 9000 }), nic: [{ mac_address: C, mtu: 4000 }] }],
  [/^bond.0.name: /, withBond({ name: "a-very-long-name" })],
  [/^bond.0.name: /, withBond({ name: "abcdefabcdef" })],
  [/^bond.0.mode: "lacp" is not allowed.*802.3ad/, withBond({ mode: "lacp" })],
  [/^bond.0.lacp_rate: /, withBond({ lacp_rate: "fast" })],
  [/^bond.0.mac_addresses: The bond has no cards/, withBond({ mac_addresses: [] })],
  [/^bond.1.mac_addresses.0: .*in a bond already/, { bond: [bond, { ...bond, name: "b", mac_addresses: [B] }] }],
  [/^bond.0: Unknown key "macs"/, withBond({ macs: [] })],
  [/^nic.0.mac_address: .*on the bond/, { nic: [{ mac_address: A, mtu: 9000 }] }],
  [/^nic.1.mac_address: .*twice/, { nic: [{ mac_address: C }, { mac_address: C }] }],
  [/^address.0.cidr: .*prefix length/, withAddress({ cidr: "192.0.2.11" })],
  [/^address.0.cidr: .*not allowed/, withAddress({ cidr: "192.0.2.011/24" })],
  [/^address.0.cidr: .*not allowed/, withAddress({ cidr: "192.0.2.11/33" })],
  [/^address.0.cidr: .*the network address/, withAddress({ cidr: "192.0.2.0/24" })],
  [/^address.0.cidr: .*the broadcast address/, withAddress({ cidr: "192.0.2.255/24" })],
  [/^address.1.cidr: .*twice/, plus({ link: C, cidr: "192.0.2.11/25" })],
  [/^address.0.gateway: .*is IPv6/, withAddress({ gateway: "2001:db8::1" })],
  [/^address.0.gateway: .*own address/, withAddress({ gateway: "192.0.2.11" })],
  [/^address.0.gateway: .*broadcast/, withAddress({ gateway: "192.0.2.255" })],
  [/^address.0.gateway: With dhcp/, withAddress({ cidr: null, dhcp: true })],
  [/^address.1.gateway: Another address/, plus({ link: C, cidr: "203.0.113.2/24", gateway: "203.0.113.1" })],
  [/^address.0: .*cidr and dhcp/, withAddress({ dhcp: true })],
  [/^address.1: .*neither/, plus({ link: C, dhcp: false })],
  [/^address.2.dhcp: .*twice/, plus({ link: C, dhcp: true }, { link: C, dhcp: true })],
  [/^address.1.slaac: /, plus({ link: C, slaac: true }, { link: C, cidr: "2001:db8::1/64" })],
  [/^: The network has no address/, { address: [] }],
  [/^route.0.destination: .*Use "198.51.100.0\/24"/, withRoute({ destination: "198.51.100.1/24" })],
  [/^route.0.destination: .*already/, withRoute({ destination: "0.0.0.0/0" })],
  [/^route.0.gateway: .*not IPv4/, withRoute({ gateway: "fe80::1" })],
  [/^route.0.gateway: No static address/, withRoute({ gateway: "203.0.113.1" })],
  [/^route.0: Several links/, { ...twoLinks, route: [viaLinkLocal] }],
  [/^dns.0: /, { dns: ["ns.example"] }],
  [/^dns_search.0: /, { dns_search: ["a'; reboot"] }],
  [/^dns: .*a list/, { dns: "192.0.2.53" }],
])("refuses with %s", (pattern, change) => {
  expect(problemsOf(() => networkData({ ...base, ...change }))).toEqual(only(pattern));
});

test.each([
  ["both ends of a /31", withAddress({ cidr: "192.0.2.0/31" })],
  ["one gateway on two addresses", plus({ ...address, cidr: "192.0.2.12/24" })],
  ["a second default route with a metric", withRoute({ destination: "0.0.0.0/0", metric: 200 })],
  ["a link-local gateway on a named link", { ...twoLinks, route: [{ ...viaLinkLocal, link: C }] }],
])("takes %s", (_what, change) => {
  expect(problemsOf(() => networkData({ ...base, ...change }))).toEqual([]);
});

test.each([
  [[/^address.0.gateway: .*outside the subnet/], withAddress({ gateway: "192.0.3.1" })],
  [[], withAddress({ cidr: "192.0.2.11/32" })],
  [[/^address.1: .*no IPv6 default route/], plus({ link: "prod", cidr: "2001:db8::11/64" })],
  [[], plus({ link: "prod", cidr: "2001:db8::11/64", gateway: "fe80::1" })],
  [[], plus({ link: "prod", cidr: "2001:db8::11/64", gateway: UNKNOWN })],
])("takes a network with the doubts %s", (patterns, change) => {
  expect(networkProblems({ ...base, ...change })).toEqual([]);
  expect(texts(networkDoubts({ ...base, ...change }))).toEqual(patterns.map((each) => expect.stringMatching(each)));
});

/** Copies of a value, each with one part unknown. */
function withOneUnknown(value) {
  const parts = typeof value === "object" ? Object.keys(value) : [];
  const replaced = (key, part) => Object.assign(structuredClone(value), { [key]: part });
  return [UNKNOWN, ...parts.flatMap((key) => withOneUnknown(value[key]).map((part) => replaced(key, part)))];
}

test("an unknown value is no fault, wherever it is, and gives no data", () => {
  for (const draft of withOneUnknown(sample)) {
    expect(networkProblems(draft)).toEqual([]);
    expect(problemsOf(() => networkData(draft))).toEqual(only(/not known yet/));
  }
  for (const draft of withOneUnknown(networkData(sample))) expect(networkDataProblems(draft)).toEqual([]);
});

test("neither an unknown value nor one fault hides another", () => {
  const draft = {
    ...withBond({ mac_addresses: UNKNOWN, mode: "lacp" }),
    ...withVlan({ mtu: 9000 }),
    ...withAddress({ link: "prd", gateway: "192.0.2.11" }),
  };
  const paths = networkProblems(draft).map(({ path }) => path.join("."));
  expect(paths).toEqual(["bond.0.mode", "vlan.0.mtu", "address.0.link", "address.0.gateway"]);
});

const card = { id: "a", type: "phy", ethernet_mac_address: A };

test.each([
  [/^: It has no links/, { version: 2, ethernets: {} }],
  [/^links: This is not a list/, { links: "[]" }],
  [/^links.0: This is not an object/, { links: ["a"] }],
  [/^links.0: It lacks ethernet_mac_address/, { links: [{ id: "a", type: "phy" }] }],
  [/^links.1.bond_links.0: No link/, { links: [card, { id: "b", type: "bond", bond_links: ["c"] }] }],
  [/^links.1: .*vlan_mac_address/, { links: [card, { id: "v", type: "vlan", vlan_link: "a", vlan_id: 2 }] }],
  [/^networks.0.link: No link/, { links: [card], networks: [{ type: "ipv4_dhcp", link: "b" }] }],
  [/^networks.0.ip_address: /, { links: [card], networks: [{ type: "ipv4", link: "a", ip_address: "192.0.2" }] }],
])("raw network data is faulted with %s", (pattern, data) => {
  expect(texts(networkDataProblems(data))).toEqual(only(pattern));
});

test.each([null, {}, { links: [] }, { links: [{ id: "a", type: "phy", name: "eth0" }] }])("raw %j passes", (data) => {
  expect(networkDataProblems(data)).toEqual([]);
});
