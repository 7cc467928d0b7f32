import * as z from "zod";
import { parseInput } from "../input";
import { readTextFile, type InputFile } from "../input-file";
import { nameToEnsure } from "../ironic/input";
import {
  flag,
  listOf,
  object,
  parseMac,
  text,
  validateDeployment,
  type Deployment,
  type NodeSettings,
} from "../ironic/model";
import type { NodeRequest } from "../ironic/planner";
import { withoutBlanks } from "../json";
import { networkProblems, type Network } from "../network";
import { problemsIn, show, throwIfInvalid } from "../problem";
import { isGarbled } from "../text";
import { INVENTORY_LIMIT, readEntries } from "./formats";
import {
  masked,
  naming,
  refuseClashes,
  Report,
  sparingSystem,
  stateOfHost,
  withoutQuotations,
  type HostEntry,
  type HostSecrets,
} from "./hosts";
import { sheetOptionsSchema, type SheetOptions } from "./sheet";

/** A machine of an inventory, in the form that `Ironic` takes. */
export interface Host {
  /** The node's name, which differs from the file's where Ironic would not accept that. */
  name: string;
  /** From an install-config.yaml, a rack sheet, a Bifrost group or a TripleO profile. */
  role: string | undefined;
  /** For `ensureEnrolled`. It holds the BMC's password, if the files do. */
  request: NodeRequest & { settings: NodeSettings };
  /** What the file asks to have installed, less the content of `secrets`. */
  deployment: Deployment | undefined;
  /** These two are for a deployment, if the file has them. */
  hostname?: string | undefined;
  network?: Network | undefined;
  /** The file keeps it in the pool, for a host whose machine has died. */
  spare?: boolean | undefined;
  secrets: HostSecrets;
  /** Whether it runs a system already. Its request then adopts it as it is, and it has no deployment. */
  running: boolean;
}

export interface HostList {
  hosts: Host[];
  /** What was left out or changed, each with its file and line. */
  notes: string[];
}

export interface HostOptions extends SheetOptions {
  /** All the machines run systems, whatever the files say. */
  adopt?: boolean | undefined;
}

const optionsSchema = object({ adopt: flag.optional(), ...sheetOptionsSchema }).optional();
const atLeastOne = "Name at least one file.";
const readSchema = z.object({ paths: listOf(text).min(1, atLeastOne), options: optionsSchema });
const parseSchema = z.object({
  files: listOf(z.object({ file: text, text }, "Use an object with the keys file, text.")).min(1, atLeastOne),
  options: optionsSchema,
});

/** Reads inventory files of any format that `generate` reads. Throws `InvalidInputError` with their faults. */
export async function readHosts(paths: string | readonly string[], options?: HostOptions): Promise<HostList> {
  const checked = parseInput(readSchema, { paths: typeof paths === "string" ? [paths] : paths, options });
  const files = await Promise.all([...new Set(checked.paths)].map((path) => readTextFile(path, INVENTORY_LIMIT)));
  return parseHosts(files, options);
}

/** The same for text that has been read already. */
export function parseHosts(files: readonly InputFile[], options?: HostOptions): HostList {
  parseInput(parseSchema, { files, options });
  const report = new Report();
  const entries = readEntries(files, options ?? {}, report);
  stopOnFaults(report);

  refuseClashes(entries, report);
  const nameOf = naming(entries, report);
  const hosts = entries.map((listed) => {
    const entry = sparingSystem(listed.entry(), options?.adopt ? "of the option adopt" : undefined, report);
    const host = hostOf(entry, nameOf(listed), report);
    check(host, entry, report);
    return host;
  });
  stopOnFaults(report);
  return { hosts, notes: report.notes };
}

function stopOnFaults({ faults }: Report): void {
  throwIfInvalid(faults.map((message) => ({ path: [], message })));
}

/** Leaves out the keys that say nothing, so that spreading the result over a caller's own values keeps those. */
const given = <T extends object>(values: T) => withoutBlanks(values as Record<string, unknown>) as T;

function hostOf(entry: HostEntry, name: string, report: Report): Host {
  const { role, hostname, raid, bios, inspect, power, overwrite, spare, metadata, driverSecrets, secrets = {} } = entry;
  const settings = given({
    ...entry.settings,
    ...(driverSecrets && { driver_info: { ...entry.settings.driver_info, ...driverSecrets } }),
    name,
    bmc: entry.bmc && given(entry.bmc),
    ports: entry.ports.map((port) => given({ ...port, address: parseMac(port.address) ?? port.address })),
  });
  const running = entry.running !== undefined;
  const request = given({ settings, state: stateOfHost(entry), raid, bios, inspect, power, overwrite });
  const network = networkOf(entry, report);
  const deployment = entry.deployment && given({ metadata, network, ...entry.deployment });
  const needed = deployment ? secrets : { bmc: secrets.bmc, ramdisk_network_data: secrets.ramdisk_network_data };
  return { name, role, request, deployment, ...given({ hostname, network, spare }), secrets: given(needed), running };
}

/** A network that cannot work stops only a host whose file asks for a system. */
function networkOf({ network, deployment, place, places }: HostEntry, report: Report): Network | undefined {
  if (!network) return undefined;
  const problem = "problem" in network ? network.problem : networkProblems(network.settings)[0]?.message;
  const at = places?.network ?? place;
  if (problem === undefined && "settings" in network) {
    if (network.remark) report.note(at, network.remark);
    return given(network.settings);
  }
  if (deployment) report.fault(at, problem ?? "");
  else report.note(at, `The network is left out. ${masked(problem ?? "", at)}`);
  return undefined;
}

/** Reports what `Ironic` would refuse, so that no host is touched before all are known to be sound. */
function check({ name, request, deployment, secrets }: Host, entry: HostEntry, report: Report): void {
  for (const [part, secret] of Object.entries(secrets) as [string, HostSecrets["bmc"]][]) {
    report.note(entry.place, `The Secret ${secret?.name} was not read. The caller must add its content as ${part}.`);
  }
  if (isGarbled(JSON.stringify([entry.bmc?.password, entry.driverSecrets]))) {
    report.fault(
      entry.place,
      `The password of ${show(name)} has characters that are not UTF-8. Save the file as UTF-8.`,
    );
  }
  for (const { path, message } of problemsIn(() => [
    nameToEnsure(request),
    deployment && validateDeployment(deployment),
  ])) {
    const part = path[0] === "settings" ? path[1] : path[0];
    const place = entry.places?.[part === "ports" ? "port" : String(part)] ?? entry.place;
    report.fault(place, part === "bmc" ? withoutQuotations(message) : message);
  }
}
