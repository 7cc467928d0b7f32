import { merged } from "../../../server/ironic/settings";
import type { LabOptions } from "../../lab";
import { startNeutron } from "../../lab/neutron";
import { cleanUp, privateLab } from "./index";

/**
 * Real Neutron, and an Ironic whose nodes get the `flat` network interface. `python` picks the Ironic.
 * 21.4 misses a VIF only when it sets DHCP options for a network boot. Newer releases miss it with virtual media too.
 * The fake deploy interface never uses the network, so fake-hardware deploys without one.
 */
export async function labWithNeutron({ settings = {}, ...options }: LabOptions = {}) {
  const { stop, ironicSettings, createPort, port, ports, deletePort } = await startNeutron();
  cleanUp(stop);
  const lab = await privateLab({ ...options, settings: merged([ironicSettings, settings]) });
  return { lab, createPort, port, ports, deletePort };
}
