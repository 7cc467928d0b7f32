import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { type LabAddress, type MachineOptions, serve } from "../../lab";
import { api as sharedApi, cleanUp, type Json, lab as sharedLab, machine } from "../support";

/** One write that Ironic accepted. */
export interface RecordedWrite {
  method: string;
  /** After /v1. */
  path: string;
  body: Json;
  /** The node's stamps just before the write. */
  stamps: Stamps;
}

/** What a release left behind: its workspace, and every write that Ironic took from it or from an operator. */
export interface Sample {
  /** The node's name. */
  name: string;
  machine: MachineOptions;
  /** The BMC is on this port of loopback, and the image on the next. */
  port: number;
  /** A probe on the next port answers while a machine runs a system. */
  probed?: boolean;
  /** A second machine, whose BMC is on the port after those. Its node has the machine's ID as its name. */
  spare?: MachineOptions;
  configuration: string;
  /** Further files of the workspace, by their paths. */
  files?: Record<string, string>;
  state: Json;
  writes: RecordedWrite[];
  /** The node's stamps and our records on it, at the end. */
  stamps: Stamps;
  records: Json;
}

export type Stamps = (string | null)[];

/** Oldest first. The samples of each have ports, MAC addresses and UUIDs of their own, by its place here. */
export const RELEASES = ["01e6a96", "3d56cb6"];

const samplesOf = (release: string) => join(__dirname, "../../fixtures/released", release);

export function saveSample(release: string, name: string, content: unknown) {
  mkdirSync(samplesOf(release), { recursive: true });
  writeFileSync(join(samplesOf(release), `${name}.json`), `${JSON.stringify(content, null, 2)}\n`);
}

export const loadSample = (release: string, name: string) =>
  JSON.parse(readFileSync(join(samplesOf(release), `${name}.json`), "utf8"));

type Nodes = Pick<Sample, "name" | "spare">;

/** Waits until the nodes are at rest, and returns the times on them that our records refer to. */
export async function stampsOf({ name, spare }: Nodes, api = sharedApi): Promise<Stamps> {
  if (!(await api.exists(`/nodes/${name}`))) return [];
  const node = await api.settled(name);
  const stamps = [node.provision_updated_at, node.inspection_finished_at, node.raid_config.last_updated ?? null];
  return spare ? [...stamps, ...(await stampsOf({ name: spare.id }, api))] : stamps;
}

export async function recordsOf({ name, spare }: Nodes, api = sharedApi) {
  const node = await api.settled(name);
  const allocation = node.allocation_uuid && (await api.get(`/allocations/${node.allocation_uuid}`));
  return {
    provision_state: node.provision_state,
    journal: node.extra.terraform ?? null,
    claim: node.instance_info.terraform ?? null,
    allocation: allocation?.extra.terraform ?? null,
    member: node.extra.terraform_member,
    turn: node.extra.terraform_turn,
    failover: node.extra.terraform_failover,
    spare: spare && (await recordsOf({ name: spare.id }, api)),
  };
}

async function relay(port: number, target: string): Promise<string> {
  const server = createServer((client) => {
    const upstream = connect(Number(new URL(target).port), "127.0.0.1");
    client.on("error", () => upstream.destroy());
    upstream.on("error", () => client.destroy());
    client.pipe(upstream).pipe(client);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  cleanUp(() => server.close());
  return `http://127.0.0.1:${port}`;
}

async function machineAt(port: number, options: MachineOptions, lab: LabAddress) {
  const host = await machine(options, lab);
  const bmcUrl = await relay(port, host.driverInfo.redfish_address);
  host.address = host.address.replace(host.driverInfo.redfish_address, bmcUrl);
  host.driverInfo.redfish_address = bmcUrl;
  return host;
}

/** Records hold addresses, or fingerprints of them, so a sample needs the same ports every time. */
export async function hardwareOf(sample: Pick<Sample, "machine" | "spare" | "port" | "probed">, lab = sharedLab) {
  const filesUrl = await relay(sample.port + 1, lab.filesUrl);
  const host = await machineAt(sample.port, sample.machine, lab);
  const spare = sample.spare && (await machineAt(sample.port + 3, sample.spare, lab));
  const runs = (one) => one?.power === "On" && one.image && !one.faults.dead;
  const answer = () => (runs(host) || runs(spare) ? { status: 200 } : "reset");
  const probe = sample.probed ? await serve(answer, undefined, sample.port + 2) : undefined;
  if (probe) cleanUp(probe.close);
  return {
    host,
    spare,
    probe: probe?.url,
    image: { ...lab.image, url: lab.image.url.replace(lab.filesUrl, filesUrl) },
  };
}
