import { isIPv4, isIPv6 } from "node:net";
import { fromByteArray, parse } from "ipaddr.js";
import { show } from "../../../lib/problem";
import { UsageError } from "../command";

export const MOST_ADDRESSES = 4096;

export interface Target {
  /** Such as `https://192.0.2.1`. */
  origin: string;
  /** The path of the one system that its URL names. */
  system?: string | undefined;
  /** It was given by itself, so its silence is worth a word. */
  isNamed: boolean;
}

/** An address as a number, and how many bytes it has. */
interface Address {
  value: bigint;
  bytes: number;
}

const FORMS = "Give an address, a URL, a range such as 192.0.2.10-40, or a subnet such as 192.0.2.0/24.";

/** Each address of these arguments, once. `port` is for those that name none. Throws `UsageError`. */
export function parseTargets(args: readonly string[], port?: number): Target[] {
  const targets = new Map<string, Target>();
  for (const text of args.flatMap((arg) => arg.replace(/\s*[–-]\s*(?=\d)/g, "-").split(/[\s,]+/)).filter(Boolean)) {
    // Checked first, so that no later message can quote a password.
    if (text.includes("@")) throw new UsageError("A target holds credentials. Use --user, and IRONIC_BMC_PASSWORD.");
    const span = spanOf(text);
    const found = span
      ? addressesIn(...span).map((host) => ({ ...urlOf(host, port), isNamed: false }))
      : [urlOf(text, port)];
    for (const target of found) targets.set(target.origin + (target.system ?? ""), target);
    if (targets.size > MOST_ADDRESSES) throw tooMany();
  }
  if (targets.size === 0) throw new UsageError(FORMS);
  return [...targets.values()];
}

const tooMany = () => new UsageError(`That is more than ${MOST_ADDRESSES} addresses. Give smaller ranges.`);

/** The first and the last address of a range or a subnet. */
function spanOf(text: string): [Address, Address] | undefined {
  const [, start = "", mark, rest = ""] = /^([\da-f:.]+)([/-])(.+)$/i.exec(text) ?? [];
  const first = addressOf(start);
  if (!first) return undefined;
  if (mark === "/") return subnetOf(text, first, rest);
  const last = addressOf(/^\d+$/.test(rest) && first.bytes === 4 ? start.replace(/\d+$/, rest) : rest);
  if (last?.bytes === first.bytes && last.value >= first.value) return [first, last];
  throw new UsageError(`${show(text)} is no range from a lower address to a higher one. ${FORMS}`);
}

function subnetOf(text: string, { value, bytes }: Address, length: string): [Address, Address] | undefined {
  if (/^redfish/i.test(length)) return undefined;
  if (!/^\d+$/.test(length) || Number(length) > bytes * 8) throw new UsageError(`${show(text)} is no subnet. ${FORMS}`);
  const size = 1n << BigInt(bytes * 8 - Number(length));
  if (value % size !== 0n) {
    const [one, all] = [textOf({ value, bytes }), `${textOf({ value: value - (value % size), bytes })}/${length}`];
    throw new UsageError(`${text} may mean one address or its whole subnet. Give ${one} or ${all}.`);
  }
  // An IPv4 subnet's first and last address belong to no machine.
  const ends = bytes === 4 && size > 2n ? 1n : 0n;
  return [
    { value: value + ends, bytes },
    { value: value + size - 1n - ends, bytes },
  ];
}

function addressOf(text: string): Address | undefined {
  if (!isIPv4(text) && !isIPv6(text)) return undefined;
  const bytes = Buffer.from(parse(text).toByteArray());
  return { value: BigInt(`0x${bytes.toString("hex")}`), bytes: bytes.length };
}

const textOf = ({ value, bytes }: Address) =>
  fromByteArray([...Buffer.from(value.toString(16).padStart(bytes * 2, "0"), "hex")]).toString();

function addressesIn({ value, bytes }: Address, last: Address): string[] {
  const length = Number(last.value - value) + 1;
  if (length > MOST_ADDRESSES) throw tooMany();
  return Array.from({ length }, (_, index) => textOf({ value: value + BigInt(index), bytes }));
}

/** It also takes the addresses of a `bmc` block. Only `http://` itself, at the start or after a plus, is plain HTTP. */
function urlOf(text: string, port: number | undefined): Target {
  const [, scheme = "https", rest = ""] = /^(?:([\w+-]+):\/\/)?(.*)$/s.exec(text) ?? [];
  const isRedfish = /^https?$|redfish|virtualmedia/i.test(scheme);
  const location = isIPv6(rest) ? `[${rest}]` : rest;
  const url = URL.parse(`${/(^|\+)http$/i.test(scheme) ? "http" : "https"}://${location}`);
  // URL would make an address out of 192.0.2 or 010.0.2.1, and it would be another than was meant.
  const isAsWritten =
    url &&
    (isIPv4(url.hostname)
      ? location.split(/[:/]/)[0] === url.hostname
      : /^(\[.*\]|[\w.-]*[a-z][\w.-]*)$/.test(url.hostname));
  const path = url?.pathname.replace(/\/$/, "") ?? "";
  if (!isRedfish || !url || !isAsWritten || !/^(\/redfish(\/.*)?)?$/i.test(path)) {
    throw new UsageError(`${show(text.split("?")[0])} is not a target. ${FORMS}`);
  }
  if (port && !/^(\[.*\]|[^:/]*):\d/.test(location)) url.port = String(port);
  return { origin: url.origin, system: /\/Systems\/./i.test(path) ? path : undefined, isNamed: true };
}
