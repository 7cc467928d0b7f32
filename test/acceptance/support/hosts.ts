import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { projectRoot } from "../../../scripts/setup/project";
import type { VirtualMachine } from "../../lab";
import { startCommand } from "./command";
import { api, clis, type Workspace } from "./index";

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

/** Runs the guide's command for a dead machine that mentions `address`, as a user's shell would. */
export async function runDocumentedMove(workspace: Workspace, address: string) {
  const guide = readFileSync(join(projectRoot, "docs/guides/host-groups.md"), "utf8");
  const commands = [...guide.matchAll(/```sh\n(.*?)```/gs)].map(([, text]) => text);
  const matching = commands.filter((text) => text.includes(address));
  expect(matching).toHaveLength(1);
  const bin = workspace.env.HOME!;
  symlinkSync(clis[workspace.cli], join(bin, "tofu"));
  const env = { ...workspace.env, PATH: bin + delimiter + process.env.PATH, TF_CLI_ARGS_apply: "-auto-approve" };
  const { code, stdout, stderr } = await startCommand("sh", ["-c", matching[0]], workspace.dir, env).result;
  expect(code === 0 ? "moved" : stdout + stderr).toBe("moved");
}
