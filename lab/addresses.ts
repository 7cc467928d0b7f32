import { isIPv4 } from "node:net";
import { networkInterfaces } from "node:os";

export function isLoopback(address: string): boolean {
  return ["localhost", "::1"].includes(address) || (isIPv4(address) && address.startsWith("127."));
}

export function ownAddresses(): string[] {
  return Object.values(networkInterfaces()).flatMap((addresses = []) => addresses.map(({ address }) => address));
}

export const isOwnAddress = (address: string) => isLoopback(address) || ownAddresses().includes(address);
