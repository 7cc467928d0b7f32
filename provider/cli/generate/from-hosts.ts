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
import { IN_TABLE, writeSeparately, writeTable } from "./layouts";
import { optionsFrom, type FileFlags, type FileOptions } from "./options";
import { reference, type Generated } from "./resources";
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

  // A large fleet's resources would not fit in memory, so they are made again for each use, and reported on once.
  function* all(notes = new Report()) {
    for (const host of hosts) yield resourcesOf(host, options, variables, notes);
  }
  const summary = checkHosts(all(report), report);
  if (system?.sshKeys.length === 0)
    report.note(undefined, "No key is installed on the systems. Give --ssh-key for one.");
  stopOnFaults(report);

  function* text() {
    if (locals) yield `${writeBlocks([locals])}\n`;
    yield* forEach ? writeTable(all) : writeSeparately(all());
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
  deployment?: DeploymentArguments;
}

function resourcesOf(host: NamedHost, options: FileOptions, variables: Variables, report: Report): HostResources {
  const { adopt, forEach, system } = options;
  const spared = sparingSystem(host.listed.entry(), adopt ? "of --adopt" : undefined, report);
  const entry = system ? withSystem(spared, report) : spared;
  const { key, nodeId } = forEach ? IN_TABLE : { key: host.name, nodeId: reference("node", host.label, "id") };
  const node = { ...nodeArguments(entry, key, variables, report), name: host.name };
  if (!entry.deployment) {
    const at = entry.places?.network ?? entry.place;
    if (entry.network) report.note(at, "The network belongs to a system, so it is written only with --image.");
    return { ...host, entry, node };
  }
  const deployment = {
    node_uuid: nodeId,
    ...deploymentArguments(entry, variables, report),
    ...(system && systemArguments(entry, host.name, system, report)),
  };
  return { ...host, entry, node, deployment };
}
