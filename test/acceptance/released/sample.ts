import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import type { MachineOptions } from "../../lab";
import { api, cleanUp, type Json, lab, machine } from "../support";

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

export const samplesOf = (release: string) => join(__dirname, "../../fixtures/released", release);

/** Waits until the node is at rest, and returns the times on it that our records refer to. */
export async function stampsOf(name: string): Promise<Stamps> {
  if (!(await api.exists(`/nodes/${name}`))) return [];
  const node = await api.settled(name);
  return [node.provision_updated_at, node.inspection_finished_at, node.raid_config.last_updated ?? null];
}

export async function recordsOf(name: string) {
  const node = await api.settled(name);
  const allocation = node.allocation_uuid && (await api.get(`/allocations/${node.allocation_uuid}`));
  return {
    provision_state: node.provision_state,
    journal: node.extra.terraform ?? null,
    claim: node.instance_info.terraform ?? null,
    allocation: allocation?.extra.terraform ?? null,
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

/** Records hold fingerprints of the BMC's and the image's addresses, so a sample needs the same ports every time. */
export async function hardwareOf(sample: Pick<Sample, "machine" | "port">) {
  const host = await machine(sample.machine);
  const bmcUrl = await relay(sample.port, host.driverInfo.redfish_address);
  const filesUrl = await relay(sample.port + 1, lab.filesUrl);
  host.address = host.address.replace(host.driverInfo.redfish_address, bmcUrl);
  host.driverInfo.redfish_address = bmcUrl;
  return { host, image: { ...lab.image, url: lab.image.url.replace(lab.filesUrl, filesUrl) } };
}
