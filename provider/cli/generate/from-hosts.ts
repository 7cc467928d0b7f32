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
import { writeBlocks, type Expression, type HclBlock } from "./hcl";
import { separateLayout, tableLayout } from "./layouts";
import { optionsFrom, type FileFlags, type FileOptions } from "./options";
import type { Generated } from "./resources";
import { systemArguments, systemLocals, withSystem, type System } from "./system";
import { Variables } from "./variables";

export async function readInventories(paths: string[], flags: FileFlags, report: Report): Promise<Generated> {
  const options = await optionsFrom(flags);
  const inventories = await Promise.all([...new Set(paths)].map((path) => readTextFile(path, INVENTORY_LIMIT)));
  return fromFiles(inventories, options, report);
}

/** The resources for the hosts in these files, whichever format each has. Throws with every fault that it finds. */
export function fromFiles(inventories: readonly InputFile[], options: FileOptions, report: Report): Generated {
  const hosts = readEntries(inventories, options, report);
  stopOnFaults(report);
  const generated = fromHosts(hosts, options, report);
  stopOnFaults(report);
  return generated;
}

function stopOnFaults(report: Report): void {
  if (report.failed) throw new CommandError([...report.faults, "Nothing was generated."].join("\n"));
}

/** The resources that enrol these hosts, and deploy those that have an image. */
export function fromHosts(listed: readonly ListedHost[], options: FileOptions, report: Report): Generated {
  refuseClashes(listed, report);
  const hosts = named(listed, report);
  const { adopt, system } = options;
  const context = { adopt, layout: options.forEach ? tableLayout : separateLayout, system, variables: new Variables() };
  const locals = system && systemLocals(system, context.variables);

  // A large fleet's resources would not fit in memory, so they are made again for each use, and reported on once.
  function* all(notes = new Report()) {
    for (const host of hosts) yield resourcesOf(host, context, notes);
  }
  const summary = checkHosts(all(report), report);
  if (system?.sshKeys.length === 0)
    report.note(undefined, "No key is installed on the systems. Give --ssh-key for one.");
  return { variables: context.variables.declarations, text: after(locals, context.layout.write(all)), summary };
}

function named(hosts: readonly ListedHost[], report: Report): NamedHost[] {
  const [nameOf, label] = [naming(hosts, report), distinct("_")];
  return hosts.map((listed) => {
    const name = nameOf(listed);
    return { listed, name, label: label(labelOf(name)) };
  });
}

function* after(block: HclBlock | undefined, pieces: Iterable<string>): Iterable<string> {
  if (block) yield `${writeBlocks([block])}\n`;
  yield* pieces;
}

/** A host with the name of its node, and the label that its resources have if they are its own. */
export interface NamedHost {
  listed: ListedHost;
  name: string;
  label: string;
}

/** The arguments of a host's resources. */
export interface HostResources {
  host: NamedHost;
  entry: HostEntry;
  node: NodeArguments;
  deployment: DeploymentArguments | undefined;
}

/** How the resources of all hosts are laid out in the configuration. */
export interface Layout {
  /** What a host's resources call its name, and its node's ID. */
  selfOf(host: NamedHost): { key: string | Expression; nodeId: Expression };
  /** Each call of `all` goes through the hosts anew. */
  write(all: () => Iterable<HostResources>): Iterable<string>;
}

interface Context {
  adopt: boolean | undefined;
  layout: Layout;
  system: System | undefined;
  variables: Variables;
}

export function resourcesOf(host: NamedHost, context: Context, report: Report): HostResources {
  const { adopt, layout, system, variables } = context;
  const written = host.listed.entry();
  const spared = sparingSystem(adopt ? { ...written, running: written.running ?? "of --adopt" } : written, report);
  const entry = system ? withSystem(spared, report) : spared;
  const { key, nodeId } = layout.selfOf(host);
  const node = { ...nodeArguments(entry, key, variables, report), name: host.name };
  if (!entry.deployment) {
    const at = entry.places?.network ?? entry.place;
    if (entry.network) report.note(at, "The network belongs to a system, so it is written only with --image.");
    return { host, entry, node, deployment: undefined };
  }
  const deployment = {
    node_uuid: nodeId,
    ...deploymentArguments(entry, variables, report),
    ...(system && systemArguments(entry, host.name, system, report)),
  };
  return { host, entry, node, deployment };
}
