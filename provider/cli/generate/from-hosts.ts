import {
  distinct,
  type HostEntry,
  labelOf,
  naming,
  refuseClashes,
  type Report,
  sparingSystem,
  withoutQuotations,
} from "../../../lib/inventory/hosts";
import type { Effect } from "../../../lib/ironic/planner";
import { counted } from "../command";
import { effectsOfHost, summariseErasures } from "./erasures";
import type { HclBlock } from "./hcl";
import { deploymentArguments, nodeArguments } from "./host-arguments";
import { type Generated, type Kind, problemsOf, reference, resourceBlock } from "./resources";
import type { Variables } from "./variables";

/** The resources that enrol these hosts, and deploy those that have an image. */
export function fromHosts(hosts: readonly HostEntry[], variables: Variables, report: Report): Generated {
  refuseClashes(hosts, report);
  const nameOf = naming(hosts, report);
  const label = distinct("_");
  const blocks: HclBlock[] = [];
  const effects = new Map<string, Effect[]>();
  const adopted: string[] = [];

  for (const written of hosts) {
    const host = sparingSystem(written, report);
    const name = nameOf(host);
    const own = label(labelOf(name));
    const add = (kind: Kind, values: object) => {
      const problems = problemsOf(kind, values);
      for (const { summary, detail = "", path } of problems) {
        const said = path?.[0] === "bmc" ? withoutQuotations(detail) : detail;
        report.fault(host.places?.[path?.[0] ?? ""] ?? host.place, `${summary}. ${said}`.trim());
      }
      blocks.push(resourceBlock(kind, own, values));
      return problems.length === 0;
    };
    const node = nodeArguments(host, name, variables, report);
    if (!add("node", node)) continue;
    const deployment = deploymentArguments(host, reference("node", own, "id"), variables);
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
