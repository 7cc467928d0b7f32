import { DEFAULT_CLASS, type HostEntry, type Report } from "../../../lib/inventory/hosts";
import { parseMac } from "../../../lib/mac";
import { show } from "../../../lib/problem";
import { mapValues } from "../../plugin";
import type { AllocationSchema } from "../../resources/allocation";
import { type Arguments, type Body, Expression, literal } from "./hcl";

// With a spare in the files, each system goes on an allocation, which starts on the host's own machine and fails over.

export type AllocationArguments = Arguments<AllocationSchema>;

export const classOf = ({ settings }: HostEntry) => settings.resource_class ?? DEFAULT_CLASS;

/** In the file's order, so that a spare's second card takes the place of a host's second card. */
export const cardsOf = ({ ports }: HostEntry) => ports.map(({ address }) => parseMac(address) ?? address);

/** The allocation has its node's name, which makes it prefer that node to the spares. */
export function allocationArguments(host: HostEntry, name: string, nodeId: Expression): AllocationArguments {
  const candidate_nodes = new Expression(`concat([${nodeId.code}], local.spares)`);
  return { name, resource_class: classOf(host), candidate_nodes, failover: true };
}

/** Reports what would keep a host from moving. */
export function checkSpares(host: HostEntry, hasProbe: boolean, spares: readonly HostEntry[], report: Report): void {
  const { place, network } = host;
  const fitting = spares.filter((spare) => classOf(spare) === classOf(host));
  if (fitting.length === 0)
    report.note(place, `No spare has the class ${show(classOf(host))}, so its hosts cannot move.`);
  else if (!hasProbe)
    report.note(place, "A host without a ready block is never known to be dead, so it does not move.");

  const settings = JSON.stringify(network ?? {});
  const needed = cardsOf(host).findLastIndex((mac) => settings.includes(mac)) + 1;
  for (const spare of fitting.filter((each) => cardsOf(each).length < needed)) {
    const fix = "Add them, or give the spare another class.";
    report.fault(
      spare.place,
      `The spare lacks MAC addresses: the network of a host of its class takes ${needed}. ${fix}`,
    );
  }
}

/** Gives the code that stands for a card, or for a list of them, on whichever machine the allocation holds. */
export type Translation = (value: unknown, isList: boolean) => unknown;

/** A deployment whose network names the cards of the machine that it is on. */
export function onHeldCards<B extends Body>(deployment: B, translate: Translation): B {
  const translated = (value: unknown, name: string) =>
    value && /^(link|mac_address|mac_addresses)$/.test(name) ? translate(value, name === "mac_addresses") : value;
  const { attributes = {}, blocks = [] } = deployment;
  return {
    ...deployment,
    attributes: mapValues(attributes, translated),
    blocks: blocks.map((block) => onHeldCards(block, translate)),
  };
}

const heldCards = (allocation: string) => `local.cards[${allocation}.node_name]`;

/** For a host with resources of its own, where the place of each card is known. */
export function byPosition(allocation: string, own: readonly string[]): Translation {
  const one = (value: unknown) => {
    const position = own.indexOf(value as string);
    return position < 0 ? value : new Expression(`${heldCards(allocation)}[${position}]`);
  };
  return (value) => (Array.isArray(value) ? value.map(one) : one(value));
}

/** For a table, whose cell may also name a bond or a VLAN. */
export function byLookup(allocation: string): Translation {
  const one = (code: string) => `try(${heldCards(allocation)}[index(local.cards[each.key], ${code})], ${code})`;
  return (value, isList) => {
    if (typeof value === "string" && !parseMac(value)) return value;
    return new Expression(isList ? `[for card in ${literal(value)} : ${one("card")}]` : one(literal(value)));
  };
}
