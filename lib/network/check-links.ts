import { parseMac } from "../mac";
import { type Path, show } from "../problem";
import { type Draft, isGiven, PENDING, type Pending, type Report } from "./parse";

export const ETHERNET_MTU = 1500;

/** Checks the cards, bonds and VLANs, and what refers to them. */
export function checkLinks(network: Draft, report: Report): void {
  checkNames(network, report);
  checkBonds(network, report);
  checkNics(network, report);
  checkVlans(network, report);
  for (const kind of ["vlan", "address", "route"] as const) {
    network[kind].forEach(({ link }, index) => checkReference(network, link, [kind, index, "link"], report));
  }
}

/** Returns a function that tells whether it has been given the same known values before. */
export function repeats(): (...values: (string | number | Pending | undefined)[]) => boolean {
  const seen = new Set<string>();
  return (...values) => {
    if (values.includes(PENDING)) return false;
    const key = JSON.stringify(values);
    const repeated = seen.has(key);
    seen.add(key);
    return repeated;
  };
}

function checkNames(network: Draft, report: Report): void {
  const isRepeated = repeats();
  for (const kind of ["bond", "vlan"] as const) {
    network[kind].forEach(({ name }, index) => {
      if (isRepeated(name)) report([kind, index, "name"], `Two links are named ${show(name)}. Rename one of them.`);
    });
  }
}

function checkBonds(network: Draft, report: Report): void {
  const isRepeated = repeats();
  network.bond.forEach(({ mac_addresses, mode, lacp_rate }, index) => {
    const path = ["bond", index, "mac_addresses"];
    if (mac_addresses.length === 0) report(path, "The bond has no cards. List at least one MAC address.");
    mac_addresses.forEach((mac, position) => {
      if (!isRepeated(mac)) return;
      report([...path, position], `The card ${show(mac)} is in a bond already. List it once, in one bond.`);
    });
    if (isGiven(lacp_rate) && isGiven(mode) && mode !== "802.3ad") {
      report(["bond", index, "lacp_rate"], `The mode ${show(mode)} has no LACP. Remove lacp_rate, or use "802.3ad".`);
    }
  });
}

function checkNics(network: Draft, report: Report): void {
  const isRepeated = repeats();
  network.nic.forEach(({ mac_address: mac }, index) => {
    const path = ["nic", index, "mac_address"];
    if (isRepeated(mac)) report(path, `The card ${show(mac)} is described twice. Remove one of the two.`);
    if (isGiven(mac) && bondOf(network, mac)) {
      report(path, `The card ${show(mac)} is in a bond, and gets the bond's MTU. Set mtu on the bond instead.`);
    }
  });
}

function checkVlans(network: Draft, report: Report): void {
  const isRepeated = repeats();
  network.vlan.forEach(({ link, id, mtu }, index) => {
    if (!isGiven(link)) return;
    if (isRepeated(link, id)) {
      report(["vlan", index, "id"], `${show(link)} has VLAN ${show(id)} twice. Remove one, or change its id.`);
    }
    // cloud-init gets the name of such a VLAN's parent wrong.
    if (network.vlan.some(({ name }) => name === link) && !network.bond.some(({ name }) => name === link)) {
      report(["vlan", index, "link"], `${show(link)} is a VLAN, and cannot carry one. Use a MAC address or a bond.`);
    }
    const most = mtuOfParent(network, link);
    if (isGiven(mtu) && isGiven(most) && mtu > most) {
      const advice = `Lower it, or set mtu on the ${parseMac(link) ? "card, with a nic block" : "bond"}.`;
      report(["vlan", index, "mtu"], `The MTU ${mtu} is above that of ${show(link)}, which is ${most}. ${advice}`);
    }
  });
}

function mtuOfParent(network: Draft, link: string): number | Pending {
  const bond = network.bond.find(({ name }) => name === link) ?? bondOf(network, link);
  const parent = bond ?? network.nic.find(({ mac_address }) => mac_address === link);
  if (parent) return parent.mtu ?? ETHERNET_MTU;
  const isPlainCard = parseMac(link) && network.nic.every(({ mac_address }) => isGiven(mac_address));
  return isPlainCard ? ETHERNET_MTU : PENDING;
}

const bondOf = (network: Draft, mac: string) => network.bond.find(({ mac_addresses }) => mac_addresses.includes(mac));

function checkReference(network: Draft, link: string | Pending | undefined, path: Path, report: Report): void {
  if (!isGiven(link)) return;
  const bond = bondOf(network, link);
  if (bond) {
    const instead = isGiven(bond.name) ? show(bond.name) : "the bond's name";
    return report(path, `The card ${show(link)} is in a bond, and carries nothing of its own. Use ${instead}.`);
  }
  const names = [...network.bond, ...network.vlan].map(({ name }) => name);
  if (parseMac(link) || names.includes(link) || names.includes(PENDING)) return;
  const choices = ["a card's MAC address", ...names.map(show)].join(" or ");
  report(path, `No bond or VLAN is named ${show(link)}. Use ${choices}.`);
}
