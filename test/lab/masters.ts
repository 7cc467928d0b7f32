import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "../../scripts/setup/project";
import { defaultSource, writeCliConfig } from "../../scripts/setup/provider";
import type { LabAddress } from "./lab";
import type { VirtualMachine } from "../../lab/machine/start";

export const masterNames = ["master-0", "master-1", "master-2"];

/** The variables of examples/masters, for machines that are given by node name and share their credentials. */
export function mastersVariables(lab: LabAddress, machines: Record<string, VirtualMachine>) {
  const [first] = Object.values(machines);
  return {
    ironic_url: lab.url,
    image: lab.image,
    bmc_username: first?.username,
    bmc_password: first?.password,
    hosts: Object.fromEntries(
      Object.entries(machines).map(([name, { address, mac }]) => [name, { bmc_address: address, mac_address: mac }]),
    ),
  };
}

/** Copies examples/masters into the lab's folder, so that its state goes when the lab does. */
export function copyMasters(lab: LabAddress, machines: Record<string, VirtualMachine>, executable: string) {
  const folder = join(lab.folder, "masters");
  // State and variables that lie beside the example belong to someone's real machines.
  for (const name of ["main.tf", "variables.tf"])
    cpSync(join(projectRoot, "examples/masters", name), join(folder, name));
  writeFileSync(join(folder, "terraform.tfvars.json"), JSON.stringify(mastersVariables(lab, machines), null, 2));
  const env = writeCliConfig(join(lab.folder, "cli.tfrc"), folder, { [defaultSource]: executable });
  return { folder, env };
}
