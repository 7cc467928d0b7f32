import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../../lab/http";
import { send } from "../../../server/http";
import type { VirtualMachine } from "../../lab";
import { api, cleanUp, lab, unique } from "./index";

/** Writes the CDK example's rack sheet. Returns the nodes' names. */
export function writeSheet(dir: string, machines: VirtualMachine[]): string[] {
  const rows = machines.map(({ address, username, mac }) => [unique("node"), address, username, mac]);
  writeFileSync(join(dir, "rack.csv"), ["name,BMC address,user,MAC", ...rows].join("\n"));
  return rows.map(([name]) => name);
}

/** A URL of the lab's image that has a checksum file beside it. */
export async function imageWithChecksum(): Promise<string> {
  const { body } = await send(lab.image.url);
  const sums = Buffer.from(`${lab.image.checksum}  os.raw\n`);
  const server = await serve(({ path }) => ({ status: 200, body: path.endsWith(".sha256") ? sums : body }));
  cleanUp(server.close);
  return `${server.url}/os.raw`;
}

/** The node that an allocation holds, and the machine behind it. */
export async function hostNamed(name: string, machines: VirtualMachine[]) {
  const node = await api.node((await api.get(`/allocations/${name}`)).node_uuid);
  const machine = machines.find(({ driverInfo }) => driverInfo.redfish_address === node.driver_info.redfish_address)!;
  return { node, machine };
}

/** Whatever would change if anything were done to these hosts. */
export function traces(names: string[], machines: VirtualMachine[]) {
  return Promise.all(
    names.map(async (name) => {
      const { node, machine } = await hostNamed(name, machines);
      const { uuid, allocation_uuid, provision_state, provision_updated_at } = node;
      return { uuid, allocation_uuid, provision_state, provision_updated_at, history: [...machine.history] };
    }),
  );
}

/** Checks that a host runs, with the metadata and network data that both examples give it. */
export async function expectOwnDrive(name: string, index: number, machines: VirtualMachine[]) {
  const { node, machine } = await hostNamed(name, machines);
  const drive = machine.configDrive;
  expect(node.provision_state).toBe("active");
  expect(drive).toMatchObject({
    metaData: { hostname: name, index, node: node.name },
    networkData: { links: [{ ethernet_mac_address: machine.mac }], services: [] },
  });
  return drive!;
}
