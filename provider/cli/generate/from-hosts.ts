import { readTextFile, type InputFile } from "../../../lib/input-file";
import { INVENTORY_LIMIT, readEntries } from "../../../lib/inventory/formats";
import {
  distinct,
  labelOf,
  naming,
  refuseClashes,
  Report,
  sparingSystem,
  type HostEntry,
  type ListedHost,
} from "../../../lib/inventory/hosts";
import { CommandError } from "../command";
import { deploymentArguments, nodeArguments, type DeploymentArguments, type NodeArguments } from "./arguments";
import { checkHosts } from "./check-hosts";
import { writeBlocks } from "./hcl";
import { SEPARATE, TABLE, writeSpares, type Layout } from "./layouts";
import { optionsFrom, type FileFlags, type FileOptions } from "./options";
import type { Generated } from "./resources";
import { allocationArguments, checkSpares, classOf, type AllocationArguments } from "./spares";
import { systemArguments, systemLocals, withSystem } from "./system";
import { Variables } from "./variables";

export async function readFiles(paths: string[], flags: FileFlags, report: Report): Promise<Generated> {
  const options = await optionsFrom(flags);
  const inventories = await Promise.all([...new Set(paths)].map((path) => readTextFile(path, INVENTORY_LIMIT)));
  return fromFiles(inventories, options, report);
}

/**
 * The resources that enrol the hosts in these files, whichever format each has, and deploy those that have an image.
 * Throws with every fault that it finds.
 */
export function fromFiles(inventories: readonly InputFile[], options: FileOptions, report: Report): Generated {
  const listed = readEntries(inventories, options, report);
  stopOnFaults(report);
  refuseClashes(listed, report);
  const hosts = named(listed, report);
  const { system, forEach } = options;
  const variables = new Variables();
  const locals = system && systemLocals(system, variables);
  const spares = system ? listed.filter(({ spare }) => spare).map((host) => host.entry()) : [];
  const context = { ...options, layout: forEach ? TABLE : SEPARATE, variables, spares };

  // A large fleet's resources would not fit in memory, so they are made again for each use, and reported on once.
  function* all(notes = new Report()) {
    for (const host of hosts) yield resourcesOf(host, context, notes);
  }
  const summary = checkHosts(all(report), report);
  if (system?.sshKeys.length === 0)
    report.note(undefined, "No key is installed on the systems. Give --ssh-key for one.");
  stopOnFaults(report);

  function* text() {
    if (locals) yield `${writeBlocks([locals])}\n`;
    if (spares.length > 0) yield* writeSpares(all, context.layout);
    yield* context.layout.write(all, system !== undefined);
  }
  return { variables: variables.declarations, text: text(), summary };
}

function stopOnFaults(report: Report): void {
  if (report.failed) throw new CommandError([...report.faults, "Nothing was generated."].join("\n"));
}

/** A host with the name of its node, and the label that its resources have if they are its own. */
interface NamedHost {
  listed: ListedHost;
  name: string;
  label: string;
}

function named(hosts: readonly ListedHost[], report: Report): NamedHost[] {
  const [nameOf, label] = [naming(hosts, report), distinct("_")];
  return hosts.map((listed) => {
    const name = nameOf(listed);
    return { listed, name, label: label(labelOf(name)) };
  });
}

/** The arguments of a host's resources. */
export interface HostResources extends NamedHost {
  entry: HostEntry;
  node: NodeArguments;
  allocation?: AllocationArguments | undefined;
  deployment?: DeploymentArguments;
}

/** What is the same for all hosts. */
interface Context extends FileOptions {
  layout: Layout;
  variables: Variables;
  spares: HostEntry[];
}

function resourcesOf(host: NamedHost, context: Context, report: Report): HostResources {
  const { adopt, system, layout, variables, spares } = context;
  const { name, label } = host;
  const spared = sparingSystem(host.listed.entry(), adopt ? "of --adopt" : undefined, report);
  const entry = system ? withSystem(spared, report) : spared;
  const node = { ...nodeArguments(entry, layout.key(name), variables, report), name };
  if (!entry.deployment) {
    const why = entry.spare ? "a spare gets that of the host that moves to it" : "it is written only with --image";
    if (entry.network) report.note(entry.places?.network ?? entry.place, `The network belongs to a system, so ${why}.`);
    return { ...host, entry, node };
  }
  const nodeId = layout.refer("node", label, "id");
  const deployment = {
    node_uuid: nodeId,
    ...deploymentArguments(entry, variables, report),
    ...(system && systemArguments(entry, name, system, report)),
  };
  if (spares.length === 0) return { ...host, entry, node, deployment };

  checkSpares(entry, Boolean(deployment.ready), spares, report);
  return {
    ...host,
    entry,
    node: { ...node, resource_class: classOf(entry) },
    allocation: allocationArguments(entry, name, nodeId),
    deployment: { ...deployment, node_uuid: layout.refer("allocation", label, "node_uuid") },
  };
}
