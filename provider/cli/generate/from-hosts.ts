import { type BmcIdentity, identitiesOfSettings, isSameMachine, parseMac } from "../../../lib/ironic/model";
import type { Effect } from "../../../lib/ironic/planner";
import { InvalidInputError, show } from "../../../lib/problem";
import type { NodeSchema } from "../../resources/node";
import { counted } from "../command";
import { effectsOfHost, summariseErasures } from "./erasures";
import type { Arguments, HclBlock } from "./hcl";
import type { Host } from "./host";
import { distinct, isNodeName, labelOf, nodeNameLike } from "./names";
import { type Place, placeText, type Report } from "./report";
import { type Generated, type Kind, problemsOf, reference, resourceBlock } from "./resources";
import type { Variables } from "./variables";

/** The resources that enrol these hosts, and deploy those that have an image. */
export function fromHosts(hosts: readonly Host[], variables: Variables, report: Report): Generated {
  refuseRepeats(hosts, report);
  refuseSharedBmcs(hosts, report);
  const nameOf = naming(hosts, report);
  const label = distinct("_");
  const blocks: HclBlock[] = [];
  const effects = new Map<string, Effect[]>();
  const adopted: string[] = [];

  for (const written of hosts) {
    const host = written.running ? adoption(written, report) : written;
    const name = nameOf(host);
    const own = label(labelOf(name));
    const add = (kind: Kind, values: object) => {
      const problems = problemsOf(kind, values);
      for (const { summary, detail = "", path } of problems) {
        const said = path?.[0] === "bmc" ? unquoted(detail) : detail;
        report.fault(host.places?.[path?.[0] ?? ""] ?? host.place, `${summary}. ${said}`.trim());
      }
      blocks.push(resourceBlock(kind, own, values));
      return problems.length === 0;
    };
    const node: Arguments<NodeSchema> = {
      description: isNodeName(host.name) ? null : host.name,
      ...host.node,
      name,
      bmc: { ...host.bmc, password: variables.bmcPassword(name, "required") },
      port: host.macs.map((mac) => ({ address: parseMac(mac) ?? mac })),
    };
    if (!add("node", node)) continue;
    const deployment = host.deployment && { ...host.deployment, node_uuid: reference("node", own, "id") };
    if (deployment && !add("deployment", deployment)) continue;

    if (host.running) adopted.push(name);
    effects.set(name, effectsOfHost(node, deployment));
  }

  const summary = [
    `Generated ${counted(hosts.length, "node")}.`,
    ...(adopted.length > 0 ? [`Adopted as they run, with no cleaning or reboot: ${adopted.join(", ")}`] : []),
    ...summariseErasures(effects),
  ];
  return { blocks, summary };
}

/** A malformed BMC address may hold a password anywhere. Single words, such as its scheme, can stay. */
const unquoted = (detail: string) =>
  detail.replace(/ Got .*/s, "").replace(/"(?:\\.|[^"\\])*"/g, (text) => (/^"[\w+-]*"$/.test(text) ? text : '"..."'));

/** A running machine keeps only what describes it. The rest would erase it, reboot it or turn it off. */
function adoption({ deployment, ...host }: Host, report: Report): Host {
  const { raid, bios, inspect, target_power_state, ...node } = host.node;
  const dropped = Object.entries({ RAID: raid, BIOS: bios, image: deployment, power: target_power_state })
    .flatMap(([what, value]) => (value && value !== "power on" ? [what] : []))
    .join(", ");
  if (dropped) report.note(host.place, `Left out for a host that is adopted because ${host.running}: ${dropped}.`);
  return { ...host, node: { ...node, adopt: true } };
}

function refuseRepeats(hosts: readonly Host[], report: Report): void {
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

function refuseSharedBmcs(hosts: readonly Host[], report: Report): void {
  const byAddress = new Map<string, { identities: BmcIdentity[]; host: Host }[]>();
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

function identitiesOfHost({ bmc: { address } }: Host): BmcIdentity[] {
  try {
    return identitiesOfSettings({ bmc: { address } });
  } catch (error) {
    // The check of the node reports an address that cannot be read.
    if (error instanceof InvalidInputError) return [];
    throw error;
  }
}

/** Names that Ironic accepts are kept, and the others make way for them. */
function naming(hosts: readonly Host[], report: Report): (host: Host) => string {
  const uses = new Map<string, number>();
  for (const { name } of hosts) uses.set(name, (uses.get(name) ?? 0) + 1);
  // Metal3's own spelling of a name within a namespace.
  const full = ({ name, namespace }: Host) => (namespace && uses.get(name) !== 1 ? `${namespace}~${name}` : name);
  const free = distinct("-", hosts.map(full).filter(isNodeName));
  return (host) => {
    if (isNodeName(full(host))) return full(host);
    const name = free(nodeNameLike(full(host)));
    report.note(host.place, `Ironic does not accept the name ${show(host.name)}, so the node is ${show(name)}.`);
    return name;
  };
}
