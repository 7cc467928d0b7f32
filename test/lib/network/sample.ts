export const MACS = ["52:54:00:00:00:01", "52:54:00:00:00:02", "52:54:00:00:00:03", "52:54:00:00:00:04"];

/** A network with something of everything. */
export const sample = {
  nic: [{ mac_address: MACS[2], mtu: 4000 }],
  bond: [
    {
      name: "bond0",
      mac_addresses: [MACS[0], MACS[1]],
      mode: "802.3ad",
      mtu: 9000,
      xmit_hash_policy: "layer3+4",
      lacp_rate: "fast",
    },
  ],
  vlan: [{ name: "prod", link: "bond0", id: 110, mtu: 1500 }],
  address: [
    { link: "prod", cidr: "192.0.2.11/24", gateway: "192.0.2.1" },
    { link: "prod", cidr: "2001:db8::11/64", gateway: "fe80::1" },
    { link: MACS[2], dhcp: true },
    { link: MACS[2], dhcp6: true },
    { link: MACS[3], slaac: true },
  ],
  route: [
    { destination: "198.51.100.0/24", gateway: "192.0.2.254", metric: 50 },
    { destination: "2001:db8:1::/48", gateway: "2001:db8::fe" },
  ],
  dns: ["192.0.2.53", "2001:db8::53"],
};
