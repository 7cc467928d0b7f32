import { show, type Path } from "../problem";
import { repeats } from "./check-links";
import { cidrText, familyOf, isAlone, isIpv6, reaches, reservedAs, sameIp, subnetOf, type Cidr, type Ip } from "./ip";
import { isGiven, PENDING, type Draft, type Report } from "./parse";

type Address = Draft["address"][number];

const DYNAMIC = ["dhcp", "dhcp6", "slaac"] as const;

export function checkAddresses(network: Draft, report: Report): void {
  const describesSomething = Object.values(network).some((items) => items.length > 0);
  if (describesSomething && network.address.length === 0) {
    report([], "The network has no address, so the machine could not be reached. Add one, with cidr or dhcp = true.");
  }
  const isRepeated = repeats();
  network.address.forEach((address, index) => {
    const { link, cidr, gateway } = address;
    const path = ["address", index];
    checkKind(address, path, report);
    for (const kind of DYNAMIC) {
      if (address[kind] !== true || !isRepeated(link, kind)) continue;
      report([...path, kind], `${show(link)} has ${kind} twice. Remove one of the two addresses.`);
    }
    // cloud-init turns router advertisements off on a link with a static IPv6 address.
    if (address.slaac === true && isGiven(link) && hasStaticIpv6(network, link)) {
      report([...path, "slaac"], `${show(link)} has a static IPv6 address, which turns SLAAC off. Keep one of them.`);
    }
    if (!isGiven(cidr)) return;
    checkStatic(cidr, [...path, "cidr"], report);
    if (isRepeated(cidr.ip.toString())) {
      report([...path, "cidr"], `The address ${cidr.ip.toString()} is given twice. Change or remove one of the two.`);
    }
    if (isGiven(gateway)) checkGateway(cidr, gateway, [...path, "gateway"], report);
  });
}

function hasStaticIpv6({ address }: Draft, name: string): boolean {
  return address.some(({ link, cidr }) => link === name && isGiven(cidr) && isIpv6(cidr.ip));
}

function checkKind(address: Address, path: Path, report: Report): void {
  const kinds = ["cidr", ...DYNAMIC] as const;
  const chosen = kinds.filter((kind) => isGiven(address[kind]) && address[kind] !== false);
  if (chosen.length > 1) {
    report(path, `The address has ${chosen.join(" and ")}. Keep one, and write another address for each other.`);
  } else if (chosen.length === 0 && !kinds.some((kind) => address[kind] === PENDING)) {
    report(path, "The address is neither static nor dynamic. Set cidr, or one of dhcp, dhcp6 and slaac to true.");
  } else if (chosen[0] && chosen[0] !== "cidr" && isGiven(address.gateway)) {
    report([...path, "gateway"], `With ${chosen[0]}, the gateway comes from the network. Remove it, or use cidr.`);
  }
}

function checkStatic(cidr: Cidr, path: Path, report: Report): void {
  if (cidr.prefix === 0) return report(path, "The prefix length is 0. Use that of the machine's subnet.");
  const reserved = reservedAs(cidr.ip, cidr);
  if (reserved) report(path, `${cidr.ip.toString()} is ${reserved}. Use the machine's own address.`);
}

/** Checks a gateway against the address that is to reach it. */
export function checkGateway(cidr: Cidr, gateway: Ip, path: Path, report: Report): void {
  const fault = faultOfGateway(cidr, gateway);
  const advice = "Use the address of the router.";
  if (fault) report(path, `The gateway ${gateway.toString()} is ${fault}. ${advice}`);
}

function faultOfGateway(cidr: Cidr, gateway: Ip): string | undefined {
  if (familyOf(gateway) !== familyOf(cidr.ip)) return `${familyOf(gateway)}, and the address ${familyOf(cidr.ip)}`;

  if (sameIp(gateway, cidr.ip)) return "the machine's own address";
  // In IPv6, the first address of a subnet stands for its routers.
  const isRouters = isIpv6(gateway) && sameIp(gateway, subnetOf(cidr).ip);
  return isRouters ? undefined : reservedAs(gateway, cidr);
}

/** Whether the address has a way to the gateway: it is in its subnet, or is its own gateway, which is then on its link. */
export function leadsTo(address: Address, gateway: Ip): boolean {
  const isOwn = isGiven(address.gateway) && sameIp(address.gateway, gateway);
  return isGiven(address.cidr) && (isOwn || reaches(address.cidr, gateway));
}

/** What works, and is more often a slip than meant. */
export function doubtAddresses({ address, route }: Draft, report: Report): void {
  const mayRouteIpv6 =
    address.some(
      ({ gateway, slaac, dhcp6 }) => gateway === PENDING || (gateway && isIpv6(gateway)) || slaac || dhcp6,
    ) || route.some(({ gateway }) => gateway === PENDING || isIpv6(gateway));
  address.forEach(({ link, cidr, gateway }, index) => {
    if (!isGiven(cidr)) return;
    if (isIpv6(cidr.ip) && cidr.ip.range() !== "linkLocal" && !mayRouteIpv6) {
      const cause = "A static IPv6 address turns router advertisements off, so the system gets no IPv6 default route.";
      report(["address", index], `${cause} To have one, set gateway.`);
    }
    if (!isGiven(gateway) || isAlone(cidr)) return;
    if (address.some((other) => other.link === link && isGiven(other.cidr) && reaches(other.cidr, gateway))) return;
    const fault = `The gateway ${gateway.toString()} is outside the subnet of ${cidrText(cidr)}.`;
    report(
      ["address", index, "gateway"],
      `${fault} It is taken to be on the same link. If it is not, correct one of the two.`,
    );
  });
}
