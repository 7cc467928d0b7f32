import { fromByteArray, IPv4, IPv6 } from "ipaddr.js";

export type Ip = IPv4 | IPv6;

export interface Cidr {
  ip: Ip;
  prefix: number;
}

export const isIpv6 = (ip: Ip) => ip.kind() === "ipv6";
export const familyOf = (ip: Ip) => (isIpv6(ip) ? "IPv6" : "IPv4");
export const sameIp = (a: Ip, b: Ip) => a.toString() === b.toString();
export const cidrText = ({ ip, prefix }: Cidr) => `${ip.toString()}/${prefix}`;

const classOf = (ip: Ip) => (isIpv6(ip) ? IPv6 : IPv4);
const bitsOf = (ip: Ip) => (isIpv6(ip) ? 128 : 32);

/** Refuses short and octal forms such as 10.1 and 010.0.0.1, which programs read differently, and a zone. */
export function parseIp(text: string): Ip | undefined {
  if (IPv4.isValidFourPartDecimal(text)) return IPv4.parse(text);
  return IPv6.isValid(text) && !text.includes("%") ? IPv6.parse(text) : undefined;
}

export function parseCidr(text: string): Cidr | undefined {
  const [, address = "", length] = /^(.*)\/(\d{1,3})$/.exec(text) ?? [];
  const [ip, prefix] = [parseIp(address), Number(length)];
  return ip && prefix <= bitsOf(ip) ? { ip, prefix } : undefined;
}

export function netmaskOf({ ip, prefix }: Cidr): string {
  return classOf(ip).subnetMaskFromPrefixLength(prefix).toString();
}

export function subnetOf(cidr: Cidr): Cidr {
  return { ...cidr, ip: classOf(cidr.ip).networkAddressFromCIDR(cidrText(cidr)) };
}

/** The subnet of this one address. */
export const only = (ip: Ip): Cidr => ({ ip, prefix: bitsOf(ip) });
export const isAlone = ({ ip, prefix }: Cidr) => prefix === bitsOf(ip);

/** The destination of the default route of an address's family. */
export const everywhere = (ip: Ip): Cidr => subnetOf({ ip, prefix: 0 });

/** Whether a host with this address can send to the gateway directly. Any IPv6 host can to a link-local one. */
export function reaches({ ip, prefix }: Cidr, gateway: Ip): boolean {
  if (ip.kind() !== gateway.kind()) return false;
  return gateway.match(ip, prefix) || (isIpv6(gateway) && gateway.range() === "linkLocal");
}

/** Why no host of the subnet can have this address, if none can. */
export function reservedAs(ip: Ip, subnet: Cidr): string | undefined {
  if (["unspecified", "multicast", "loopback"].includes(ip.range())) return `in the ${ip.range()} range`;
  // A subnet of one or two addresses has none to spare.
  if (subnet.prefix >= bitsOf(ip) - 1) return undefined;
  const name = cidrText(subnetOf(subnet));
  if (sameIp(ip, subnetOf(subnet).ip)) return `the network address of ${name}`;
  const isBroadcast = !isIpv6(subnet.ip) && sameIp(ip, IPv4.broadcastAddressFromCIDR(name));
  return isBroadcast ? `the broadcast address of ${name}` : undefined;
}

/**
 * The address with this number in a subnet, counted from 0 as Terraform's `cidrhost` does, with its prefix length.
 * Undefined if the text is no subnet, or the subnet has no such address.
 */
export function hostCidr(subnet: string, number: number): string | undefined {
  const cidr = parseCidr(subnet);
  if (!cidr || !Number.isSafeInteger(number) || number < 0) return undefined;
  const base = subnetOf(cidr).ip.toByteArray();
  const offset = BigInt(number);
  if (offset >> BigInt(base.length * 8 - cidr.prefix) > 0n) return undefined;
  const bytes = base.map((byte, index) => byte | Number((offset >> BigInt((base.length - 1 - index) * 8)) & 0xffn));
  return cidrText({ ip: fromByteArray(bytes), prefix: cidr.prefix });
}

/** A name in DNS, in lower case and without a final dot. */
export function parseDomain(text: string): string | undefined {
  const name = text.toLowerCase().replace(/\.$/, "");
  const isLabel = (label: string) => /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(label);
  return name.length <= 253 && name.split(".").every(isLabel) ? name : undefined;
}
