import { type InputFile, readTextFile } from "../../../lib/input-file";
import { INVENTORY_LIMIT, readEntries } from "../../../lib/inventory/formats";
import { distinct, labelOf, type ListedHost, naming, refuseClashes, Report } from "../../../lib/inventory/hosts";
import { CommandError } from "../command";
import { checkHosts } from "./check-hosts";
import type { FileFlags } from "./flags";
import { type HclBlock, writeBlocks } from "./hcl";
import { type NamedHost, resourcesOf } from "./host-resources";
import { separateLayout, tableLayout } from "./layouts";
import { type FileOptions, optionsFrom } from "./options";
import type { Generated } from "./resources";
import { systemLocals } from "./system";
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
