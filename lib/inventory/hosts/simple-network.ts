import { IPv4, IPv6 } from "ipaddr.js";
import type { BondMode, NetworkAddress } from "../../network";
import { unlessEmpty, type HostNetwork } from "./host";

/** One address of a machine, as people write it down. */
export interface Addressing {
  /** It may have a prefix length, or be `dhcp`. */
  ip: string;
  /** Dotted, a prefix length, or the subnet with its prefix length. */
  netmask?: string | undefined;
  gateway?: string | undefined;
}

/** A machine with one link, which is a card or a bond, and may carry a tagged VLAN. */
interface Wiring {
  addresses: Addressing[];
  /** The card, or all the cards of the bond. */
  macs: [string, ...string[]];
  bond?: string | undefined;
  vlan?: number | undefined;
  mtu?: number | undefined;
  dns: string[];
}

const BOND = "bond0";

export function simpleNetwork({ addresses, macs, bond, vlan, mtu, dns }: Wiring): HostNetwork {
  const carrier = bond ? BOND : macs[0];
  const link = vlan === undefined ? carrier : `vlan${vlan}`;
  const address: NetworkAddress[] = [];
  for (const addressing of addresses) {
    const found = addressOn(link, addressing);
    if (typeof found === "string") return { problem: found };
    address.push(found);
  }
  return {
    settings: {
      nic: mtu && !bond ? [{ mac_address: carrier, mtu }] : undefined,
      // The check of the network holds the mode to its words.
      bond: bond ? [{ name: BOND, mac_addresses: macs, mode: bond as BondMode, mtu }] : undefined,
      vlan: vlan === undefined ? undefined : [{ name: link, link: carrier, id: vlan, mtu }],
      address,
      dns: unlessEmpty(dns),
    },
  };
}

/** The address, or what is wrong with it. No message quotes a value, which in a row that has slipped may be a password. */
function addressOn(link: string, { ip: written, netmask, gateway }: Addressing): NetworkAddress | string {
  if (/^dhcp$/i.test(written)) return { link, dhcp: true };
  const [, ip = "", own] = /^(.*?)(?:\s*\/\s*(.*))?$/s.exec(written) ?? [];
  if (!IPv4.isValidFourPartDecimal(ip) && !IPv6.isValid(ip)) {
    return "The IP address is not valid. Write one address, such as 192.0.2.11, or dhcp.";
  }
  const lengths = new Set([own, netmask].flatMap((mask) => (mask ? [prefixLengthOf(mask)] : [])));
  if (lengths.has(null)) return "The netmask is not valid. Write it like 255.255.255.0 or 24.";
  if (lengths.size > 1) return "The IP address has a prefix length that differs from its netmask. Correct one of them.";
  const [length] = lengths;
  if (length === undefined) return "The IP address has no netmask. Add one, or write it like 192.0.2.11/24.";
  return { link, cidr: `${ip}/${length}`, gateway };
}

function prefixLengthOf(mask: string): number | null {
  const length = /^(?:.*\/\s*)?(\d{1,3})$/.exec(mask)?.[1];
  if (length) return Number(length);
  return IPv4.isValidFourPartDecimal(mask) ? IPv4.parse(mask).prefixLengthFromSubnetMask() : null;
}
