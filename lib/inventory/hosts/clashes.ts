import { getOrMake } from "../../cache";
import { identitiesOfSettings, isSameMachine, parseMac, type BmcIdentity } from "../../ironic/model";
import { ifInvalid, show } from "../../problem";
import type { HostEntry, ListedHost } from "./host";
import { placeText, type Place, type Report } from "./report";

/** Gives each key to the first place that claims it. Any later claim is a fault. */
export function claiming(report: Report): (key: string, what: string, at: Place) => void {
  const first = new Map<string, Place>();
  return (key, what, at) => {
    const earlier = first.get(key);
    if (earlier) report.fault(at, `${what} is also at ${placeText(earlier)}. Each host needs its own.`);
    else first.set(key, at);
  };
}

/** Each host needs a name, MAC addresses and a BMC of its own. */
export function refuseClashes(hosts: readonly ListedHost[], report: Report): void {
  const claim = claiming(report);
  const bmcs = new Bmcs();
  for (const host of hosts) {
    const entry = host.entry();
    const { name, namespace = "", ports, place, places } = entry;
    claim(`${namespace}/${name}`, `The name ${show(name)}`, place);
    const earlier = bmcs.claim(host, identitiesOfHost(entry));
    if (earlier) {
      const twin = `${show(earlier.name)} at ${placeText(earlier.place)}`;
      report.fault(places?.bmc ?? place, `${show(name)} has the same BMC as ${twin}. Each host needs its own.`);
    }
    for (const mac of new Set(ports.map(({ address }) => parseMac(address)))) {
      if (mac) claim(mac, `The MAC address ${mac}`, places?.port ?? place);
    }
  }
}

/** One address may serve thousands of systems, so each host is kept under its system as well as under its address. */
class Bmcs {
  readonly #byAddress = new Map<string, ListedHost[]>();
  readonly #bySystem = new Map<string, ListedHost[]>();

  /** Returns the host that has this BMC already, if one does. */
  claim(host: ListedHost, identities: BmcIdentity[]): ListedHost | undefined {
    if (!identities[0]) return undefined;
    const { host: name, port, route, system = "" } = identities[0];
    const address = `${name} ${port} ${route} `;
    const candidates = system
      ? [this.#bySystem.get(address + system), this.#bySystem.get(address)]
      : [this.#byAddress.get(address)];
    const isSame = (other: ListedHost) => isSameMachine(identities, identitiesOfHost(other.entry()));
    const earlier = candidates.map((others) => others?.find(isSame)).find(Boolean);
    if (earlier) return earlier;
    getOrMake(this.#byAddress, address, () => []).push(host);
    getOrMake(this.#bySystem, address + system, () => []).push(host);
    return undefined;
  }
}

function identitiesOfHost({ bmc, settings }: HostEntry): BmcIdentity[] {
  const { driver, driver_info, conductor_group } = settings;
  const find = () =>
    identitiesOfSettings({ bmc: bmc && { address: bmc.address }, driver, driver_info, conductor_group });
  // The check of the node reports an address that cannot be read.
  return ifInvalid(find, () => []);
}
