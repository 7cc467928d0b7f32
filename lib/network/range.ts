import { fromByteArray } from "ipaddr.js";
import { cidrText, parseCidr, subnetOf } from "./ip";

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
