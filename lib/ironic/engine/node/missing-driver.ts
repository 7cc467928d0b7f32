import { type IronicClient, isApiError, orHidden } from "../../api";
import { bracketed, type NodeSettings, toRecord } from "../../model";

const NO_DRIVER = /^No valid host was found/;
/** Newer Ironic keeps the `idrac` driver, without the interfaces that speak WS-Man. */
const NO_WSMAN = /Could not find the following interface.*: idrac-wsman/;
const VENDOR_DRIVERS = ["idrac", "ibmc", "ilo", "ilo5", "irmc"];

/** Ironic's refusal of a driver says neither what it has nor what to do. Any other error is returned as it is. */
export async function explainMissingDriver(
  client: IronicClient,
  error: unknown,
  settings: NodeSettings | undefined,
  signal: AbortSignal,
): Promise<unknown> {
  if (!isApiError(error, "invalid") || !(NO_DRIVER.test(error.fault) || NO_WSMAN.test(error.fault))) return error;
  const { fields, driver_info } = toRecord(settings);
  const driver = fields.driver as string;
  const enabled = (await orHidden(client.drivers({ signal })))?.map(({ name }) => name);
  const redfish = redfishAdvice(driver, driver_info, enabled);

  const lines = [error.message];
  if (enabled) lines.push(`This Ironic has these drivers: ${enabled.join(", ")}.`);
  if (redfish) {
    lines.push(redfish);
  } else if (enabled?.includes(driver)) {
    lines.push("No conductor in the node's conductor_group has it. Choose another group, or start a conductor there.");
  } else {
    lines.push(`Use a driver that it has, or add ${driver} to enabled_hardware_types in ironic.conf.`);
  }
  error.message = lines.join("\n");
  return error;
}

/** The way round a vendor's own protocol, which newer Ironic has dropped. Undefined for any other BMC. */
export function redfishAdvice(
  driver: string,
  driverInfo: Readonly<Record<string, unknown>>,
  enabled: readonly string[] = [],
): string | undefined {
  if (!VENDOR_DRIVERS.includes(driver)) return undefined;
  const hasOwn = driver === "idrac" && enabled.includes("idrac");
  if (hasOwn && "redfish_address" in driverInfo) return undefined;
  const address = Object.entries(driverInfo).find(([key]) => key.endsWith("_address"))?.[1];
  return `If the BMC speaks Redfish, use the address ${hasOwn ? "idrac-redfish" : "redfish"}://${hostOf(address)}.`;
}

function hostOf(address: unknown): string {
  if (typeof address !== "string") return "HOST";
  return address.includes("://") ? (URL.parse(address)?.host ?? "HOST") : bracketed(address);
}
