import * as z from "zod";
import { expecting, fields, flag, orDigits } from "../input";
import { parseMac } from "../mac";
import type { Path, Problem } from "../problem";
import { BOND_MODES, HASH_POLICIES } from "./description";
import { parseCidr, parseDomain, parseIp, type Ip } from "./ip";

/** Stands for a value that is not known yet, or is invalid. Either way no further check can use it. */
export const PENDING = Symbol("pending");
export type Pending = typeof PENDING;

/** Whether a value is there, and can be used. */
export const isGiven = <T>(value: T | Pending | undefined): value is T => value !== PENDING && value !== undefined;

export type Report = (path: Path, message: string) => void;

/** Text that `parse` makes sense of. */
function parsed<T>(parse: (text: string) => T | undefined, allowed: string) {
  const takes = (value: unknown) => typeof value === "string" && parse(value.trim()) !== undefined;
  return z.custom<string>(takes, expecting(allowed)).transform((text) => parse(text.trim()) as T);
}

function wholeNumber(least: number, most: number) {
  const allowed = expecting(`a whole number from ${least} to ${most}`);
  return orDigits(z.int(allowed).min(least, allowed).max(most, allowed));
}

function oneOf<Word extends string>(words: readonly Word[]) {
  const allowed = `one of ${words.map((word) => `"${word}"`).join(", ")}`;
  return parsed((text) => words.find((word) => word === text.toLowerCase()), allowed);
}

// Linux allows 15 characters. A name must not look like a MAC address, because a link may be either.
const parseName = (text: string) => (/^[a-z][\w.-]{0,14}$/i.test(text) && !parseMac(text) ? text : undefined);

const name = parsed(parseName, 'a letter and up to 14 more letters, digits, "_", "-" or ".", unlike a MAC address');
const domain = parsed(parseDomain, 'a domain, such as "example.com"');
const mac = parsed(parseMac, 'a MAC address, such as "52:54:00:12:34:56"');
const link = parsed((text) => parseMac(text) ?? parseName(text), "a MAC address, or the name of a bond or VLAN");
const ip = parsed(parseIp, 'an IP address without a prefix length, such as "192.0.2.1"');
const cidr = parsed(parseCidr, 'an address with its prefix length, such as "192.0.2.11/24" or "2001:db8::11/64"');
const subnet = parsed(parseCidr, 'a network with its prefix length, such as "198.51.100.0/24"');

const mtu = wholeNumber(68, 65535);

/** Reads one value. A fault in it is reported, and does not keep the others from being checked. */
type Reader<T> = (input: unknown, path: Path, report: Report) => T;

function required<T>(schema: z.ZodType<T>): Reader<T | Pending> {
  return (input, path, report) => {
    if (typeof input === "symbol") return PENDING;
    const result = schema.safeParse(input);
    if (result.success) return result.data;
    report(path, result.error.issues[0]?.message ?? "");
    return PENDING;
  };
}

const optional = <T>(schema: z.ZodType<T>) => required(schema.optional());

/** A list that cannot be read counts as one pending item. */
function listOf<T>(item: Reader<T>): Reader<T[]> {
  const list = required(z.array(z.unknown(), expecting("a list")).default([]));
  return (input, path, report) => {
    const items = list(input, path, report);
    return (items === PENDING ? [PENDING] : items).map((value, index) => item(value, [...path, index], report));
  };
}

/** An object that cannot be read counts as one whose values are all pending. */
function objectOf<T extends object>(readers: { [Key in keyof T]: Reader<T[Key]> }): Reader<T> {
  const entries = Object.entries<Reader<unknown>>(readers);
  const object = required(fields(Object.fromEntries(entries.map(([key]) => [key, z.unknown().optional()]))));
  return (input, path, report) => {
    const values = object(input, path, report);
    const valueOf = (key: string) => (values === PENDING ? PENDING : values[key]);
    return Object.fromEntries(entries.map(([key, read]) => [key, read(valueOf(key), [...path, key], report)])) as T;
  };
}

const readNetwork = objectOf({
  nic: listOf(objectOf({ mac_address: required(mac), mtu: optional(mtu) })),
  bond: listOf(
    objectOf({
      name: required(name),
      mac_addresses: listOf(required(mac)),
      mac_address: optional(mac),
      mode: required(oneOf(BOND_MODES)),
      mtu: optional(mtu),
      xmit_hash_policy: optional(oneOf(HASH_POLICIES)),
      lacp_rate: optional(oneOf(["slow", "fast"])),
    }),
  ),
  vlan: listOf(
    objectOf({ name: required(name), link: required(link), id: required(wholeNumber(1, 4094)), mtu: optional(mtu) }),
  ),
  address: listOf(
    objectOf({
      link: required(link),
      cidr: optional(cidr),
      gateway: optional(ip),
      dhcp: optional(flag),
      dhcp6: optional(flag),
      slaac: optional(flag),
    }),
  ),
  route: listOf(
    objectOf({
      destination: required(subnet),
      gateway: required(ip),
      link: optional(link),
      metric: optional(wholeNumber(1, 2 ** 32 - 1)),
    }),
  ),
  dns: listOf(required(ip)),
  dns_search: listOf(required(domain)),
});

/** A network with each value in its one spelling, or pending. */
export type Draft = ReturnType<typeof readNetwork>;

type WithoutPending<T> = T extends Pending
  ? never
  : T extends Ip | string | number | boolean | undefined
    ? T
    : { [Key in keyof T]: WithoutPending<T[Key]> };

/** The same once nothing is pending. */
export type Settled = WithoutPending<Draft>;

/** Any symbol in the input stands for a value that is not known yet. */
export function parseNetwork(input: unknown): { draft: Draft; problems: Problem[] } {
  const problems: Problem[] = [];
  const draft = readNetwork(input ?? {}, [], (path, message) => problems.push({ path, message }));
  return { draft, problems };
}
