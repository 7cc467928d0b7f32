import type { LabAddress } from "./lab";
import type { VirtualMachine } from "../../lab/machine/start";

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
