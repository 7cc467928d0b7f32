import { show, type Path } from "../problem";
import { checkGateway, leadsTo } from "./check-addresses";
import { repeats } from "./check-links";
import { cidrText, everywhere, familyOf, sameIp, subnetOf, type Ip } from "./ip";
import { isGiven, PENDING, type Draft, type Report } from "./parse";

type Route = Draft["route"][number];

export function checkRoutes(network: Draft, report: Report): void {
  network.route.forEach((route, index) => {
    const { destination, gateway } = route;
    const path = ["route", index];
    if (isGiven(destination) && !sameIp(destination.ip, subnetOf(destination).ip)) {
      const advice = `Use "${cidrText(subnetOf(destination))}", or a longer prefix.`;
      report([...path, "destination"], `${cidrText(destination)} is a host within a network. ${advice}`);
    }
    if (!isGiven(gateway)) return;
    if (isGiven(destination) && familyOf(destination.ip) !== familyOf(gateway)) {
      const family = familyOf(destination.ip);
      report([...path, "gateway"], `The gateway is not ${family}, as the destination is. Use an ${family} gateway.`);
    } else {
      checkWayOut(network, route, gateway, path, report);
    }
  });
  checkRivals(network, report);
}

/** A route belongs to a static address, because cloud-init's netplan output leaves out those of a dynamic one. */
function checkWayOut(network: Draft, { link }: Route, gateway: Ip, path: Path, report: Report): void {
  if (
    link === PENDING ||
    network.address.some((address) => [address.cidr, address.link, address.gateway].includes(PENDING))
  )
    return;
  const reaching = network.address.filter((address) => (!link || address.link === link) && leadsTo(address, gateway));
  const links = [...new Set(reaching.map((address) => address.link))];
  const cidr = reaching[0]?.cidr;
  if (!isGiven(cidr)) {
    const fault = `No static address${link ? ` of ${show(link)}` : ""} is in the subnet of ${gateway.toString()}.`;
    report([...path, "gateway"], `${fault} Correct the gateway, or add an address with such a cidr.`);
  } else if (links.length > 1) {
    report(path, `Several links reach ${gateway.toString()}. Set link to ${links.map(show).join(" or ")}.`);
  } else {
    checkGateway(cidr, gateway, [...path, "gateway"], report);
  }
}

/** Two routes to one destination need different metrics. An address's gateway is a default route without one. */
function checkRivals(network: Draft, report: Report): void {
  const [isRival, isSameGateway] = [repeats(), repeats()];
  network.address.forEach(({ link, cidr, gateway }, index) => {
    if (!isGiven(link) || !isGiven(cidr) || !isGiven(gateway) || familyOf(gateway) !== familyOf(cidr.ip)) return;
    if (isSameGateway(link, gateway.toString()) || !isRival(cidrText(everywhere(gateway)), undefined)) return;
    const fault = `Another address has the ${familyOf(gateway)} default gateway already.`;
    report(["address", index, "gateway"], `${fault} Keep one, and write the other as a route with a metric.`);
  });
  network.route.forEach(({ destination, metric }, index) => {
    if (!isGiven(destination) || !isRival(cidrText(destination), metric)) return;
    const fault = `There is a route to ${cidrText(destination)} already.`;
    report(["route", index, "destination"], `${fault} Remove one, or give them different metrics.`);
  });
}
