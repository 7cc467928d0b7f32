import type { VirtualMachine } from "../../lab";
import { machineBlocks } from "./index";

const isOurs = ({ headers }) => headers["user-agent"] === "terraform-provider-ironic";

/** The paths that the provider itself, and not Ironic, asks the machine's BMC for from now on. */
export function readsOf(host: VirtualMachine): string[] {
  const paths: string[] = [];
  host.faults.failRequest = (_part, request) => (isOurs(request) && paths.push(request.path), false);
  return paths;
}

/** Makes it a BMC that only Ironic can reach. */
export function hideFromProvider(host: VirtualMachine): VirtualMachine {
  host.faults.failRequest = (_part, request) => isOurs(request);
  return host;
}

/** A node that is named after its machine, and has its first card as a port. */
export const nodeFor = (host, body = "", { label = "a", name = host.id, mac = host.mac, ...bmc } = {}) => `
resource "ironic_node" "${label}" {
  name = "${name}"
  ${machineBlocks({ ...host, mac }, bmc)}
  ${body}
}
`;

export const MANAGED = 'target_state = "manageable"\n';

/** A `raid` block. Each volume is its arguments, with semicolons for line breaks. */
export const raidOf = (kind: "hardware" | "software", ...volumes: string[]) =>
  `raid {\n${volumes.map((body) => `${kind}_volume {\n${body.replaceAll(";", "\n")}\n}\n`).join("")}}\n`;
