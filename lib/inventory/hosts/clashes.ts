import { type BmcIdentity, identitiesOfSettings, isSameMachine, parseMac } from "../../ironic/model";
import { InvalidInputError, show } from "../../problem";
import type { HostEntry } from "./host";
import { type Place, placeText, type Report } from "./report";

/** Each host needs a name, MAC addresses and a BMC of its own. */
export function refuseClashes(hosts: readonly HostEntry[], report: Report): void {
  refuseRepeats(hosts, report);
  refuseSharedBmcs(hosts, report);
}

function refuseRepeats(hosts: readonly HostEntry[], report: Report): void {
  const first = new Map<string, Place>();
  for (const { name, namespace = "", macs, place, places } of hosts) {
    const claim = (key: string, what: string, at: Place) => {
      const earlier = first.get(key);
      if (earlier) report.fault(at, `${what} is also at ${placeText(earlier)}. Each host needs its own.`);
      else first.set(key, at);
    };
    claim(`${namespace}/${name}`, `The name ${show(name)}`, place);
    for (const mac of new Set(macs.map(parseMac))) if (mac) claim(mac, `The MAC address ${mac}`, places?.port ?? place);
  }
}

function refuseSharedBmcs(hosts: readonly HostEntry[], report: Report): void {
  const byAddress = new Map<string, { identities: BmcIdentity[]; host: HostEntry }[]>();
  for (const host of hosts) {
    const identities = identitiesOfHost(host);
    if (!identities[0]) continue;
    const key = `${identities[0].host} ${identities[0].port}`;
    const neighbours = byAddress.get(key) ?? [];
    const earlier = neighbours.find((other) => isSameMachine(identities, other.identities))?.host;
    if (earlier) {
      const twin = `${show(earlier.name)} at ${placeText(earlier.place)}`;
      report.fault(
        host.places?.bmc ?? host.place,
        `${show(host.name)} has the same BMC as ${twin}. Each host needs its own.`,
      );
    } else {
      neighbours.push({ identities, host });
      byAddress.set(key, neighbours);
    }
  }
}

function identitiesOfHost({ bmc: { address } }: HostEntry): BmcIdentity[] {
  try {
    return identitiesOfSettings({ bmc: { address } });
  } catch (error) {
    // The check of the node reports an address that cannot be read.
    if (error instanceof InvalidInputError) return [];
    throw error;
  }
}
