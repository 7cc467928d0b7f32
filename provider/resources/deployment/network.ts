import { driveConflicts, IronicError, parseSshKeys } from "../../../lib/ironic/model";
import { networkDataProblems, networkProblems, staticAddresses } from "../../../lib/network";
import { under } from "../../../lib/problem";
import { type Diagnostics, type DraftOf, formatPath, unknown } from "../../plugin";
import type { DeploymentDraftState, DeploymentSchema } from "./schema";

/** Checks the network, the keys and raw network data, as far as they are known. */
export function validateNetwork(config: DraftOf<DeploymentSchema>, diagnostics: Diagnostics): void {
  for (const { path, message } of driveConflicts(config)) diagnostics.error("Conflicting arguments", message, path);
  for (const { path, message } of under(["network"], networkProblems(config.network))) {
    diagnostics.error(`Invalid value for ${formatPath(path)}`, message, path);
  }
  for (const { path, message } of under(["network_data"], networkDataProblems(config.network_data))) {
    const detail = `${message}\nIt is sent as written, and the system may start without a network.`;
    diagnostics.warn(`${formatPath(path)} looks malformed`, detail, ["network_data"]);
  }
  if (config.ssh_authorized_keys === unknown) return;
  config.ssh_authorized_keys?.forEach((text, index) => {
    if (text !== unknown) validateKeys(text, index, diagnostics);
  });
}

/** A rule in the schema would quote the value, which may be a private key. */
function validateKeys(text: string, index: number, diagnostics: Diagnostics): void {
  try {
    parseSshKeys(text);
  } catch (error) {
    if (!(error instanceof IronicError)) throw error;
    const path = ["ssh_authorized_keys", index];
    diagnostics.error(`Invalid value for ${formatPath(path)}`, error.message, path);
  }
}

/** `addresses` follows from `network` alone, so it never changes by itself. */
export function withAddresses(planned: DeploymentDraftState): DeploymentDraftState {
  return { ...planned, addresses: addressesOf(planned) };
}

/** They are known as soon as each `cidr` is, which is often before the links are. */
function addressesOf({ network }: DeploymentDraftState): DeploymentDraftState["addresses"] {
  if (network === null || network === unknown) return network;
  if (network.address === unknown) return unknown;
  const address: { cidr: string | null }[] = [];
  for (const block of network.address) {
    if (block === unknown || block.cidr === unknown) return unknown;
    address.push({ cidr: block.cidr });
  }
  return staticAddresses({ address });
}
