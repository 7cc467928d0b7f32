import type { InputFile } from "../../../lib/input-file";
import { readEntries } from "../../../lib/inventory/formats";
import type { HostEntry, Report } from "../../../lib/inventory/hosts";
import { CommandError } from "../command";
import { fromHosts } from "./from-hosts";
import type { Generated } from "./resources";
import type { Variables } from "./variables";

/** The resources for the hosts in these files, whichever kind each is. Throws with every fault that it finds. */
export function fromFiles(
  inventories: readonly InputFile[],
  { adopt }: { adopt: boolean },
  variables: Variables,
  report: Report,
): Generated {
  const hosts = readEntries(inventories, report);
  stopOnFaults(report);
  const adopted = (host: HostEntry) => ({ ...host, running: host.running ?? "of --adopt" });
  const generated = fromHosts(adopt ? hosts.map(adopted) : hosts, variables, report);
  stopOnFaults(report);
  return generated;
}

function stopOnFaults(report: Report): void {
  if (report.failed) throw new CommandError([...report.faults, "Nothing was generated."].join("\n"));
}
