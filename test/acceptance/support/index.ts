import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hclString } from "../../../scripts/setup/provider";
import {
  createLab,
  type LabAddress,
  type LabOptions,
  startMachine,
  type StartOptions,
  type VirtualMachine,
} from "../../lab";
import { apiOf } from "./api";
import { watch } from "./audit";
import { cleanUp, lab, newestPython, trixiePython } from "./shared";

export { apiOf } from "./api";
export { reviewOf } from "./audit";
export { ironicError, proxy, type Rule } from "./proxy";
export { cleanUp, type Cli, clis, executable, type Json, lab, unique, until } from "./shared";
export { apiVersion, olderIronic } from "./version";
export { type Workspace, workspace, type WorkspaceOptions } from "./workspace";
export { inventoryOf, mastersVariables, storeInventory } from "../../lab";
export { hclString };

/** The shared lab's API. */
export const api = apiOf(lab);

/** A virtual machine with a MAC of its own, whose agent calls the given lab. */
export async function machine(options: StartOptions = {}, home: LabAddress = lab): Promise<VirtualMachine> {
  const started = await startMachine(home, options);
  cleanUp(() => started.stop());
  // Nodes outlive their tests, so on a port that an earlier machine had, this one would share its BMC with them.
  const mark = join(home.folder, `bmc-${new URL(started.address).port}`);
  if (existsSync(mark)) return machine(options, home);
  writeFileSync(mark, "");
  watch(started);
  return started;
}

/** An Ironic for one test or file. It costs seconds of CPU, so use the shared one where that will do. */
export async function privateLab({ delayed, ...options }: LabOptions & { delayed?: boolean } = {}) {
  const created = await createLab(options);
  cleanUp(() => created.stop());
  if (!delayed) await created.start();
  return { ...created, api: apiOf(created) };
}

/** The same on the newest Ironic, for what the shared one may be too old for. */
export const newestLab = (options: LabOptions = {}) => privateLab({ ...options, python: newestPython });

/** The same on Debian 13's Ironic 29, for what only the releases in between get wrong. */
export const trixieLab = (options: LabOptions = {}) => privateLab({ ...options, python: trixiePython });

/** The `bmc` and `port` blocks of a node for this machine. */
export const machineBlocks = (
  { address, username, password, mac }: VirtualMachine,
  bmc: { address?: string; username?: string; password?: string } = {},
) => `
  bmc {
    address  = ${hclString(bmc.address ?? address)}
    username = ${hclString(bmc.username ?? username)}
    password = ${hclString(bmc.password ?? password)}
  }
  port { address = "${mac}" }
`;

/** The `image` block of a deployment. */
export const imageBlock = ({ url, checksum } = lab.image) => `
  image {
    url      = ${hclString(url)}
    checksum = ${hclString(checksum)}
  }
`;
