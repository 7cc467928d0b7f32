import * as z from "zod";
import { type IronicClient, isApiError, orHidden } from "../api";
import { type NodeSettings, toRecord } from "../model";

const NO_DRIVER = /^No valid host was found/;
/** Newer Ironic keeps the `idrac` driver, without the interfaces that speak WS-Man. */
const NO_WSMAN = /Could not find the following interface.*: idrac-wsman/;
const VENDOR_DRIVERS = ["idrac", "ibmc", "ilo", "ilo5", "irmc"];

const driversReply = z.object({ drivers: z.array(z.object({ name: z.string() })) });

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
  const listed = await orHidden(client.session.request({ method: "GET", path: "/drivers", signal }, driversReply));
  const enabled = listed?.drivers.map(({ name }) => name).sort();

  const lines = [error.message];
  if (enabled) lines.push(`This Ironic has these drivers: ${enabled.join(", ")}.`);
  if (VENDOR_DRIVERS.includes(driver)) {
    const address = Object.entries(driver_info).find(([key]) => key.endsWith("_address"))?.[1];
    const scheme = driver === "idrac" && enabled?.includes("idrac") ? "idrac-redfish" : "redfish";
    lines.push(`If the BMC speaks Redfish, use the address ${scheme}://${hostOf(address)}.`);
  } else if (enabled?.includes(driver)) {
    lines.push("No conductor in the node's conductor_group has it. Choose another group, or start a conductor there.");
  } else {
    lines.push(`Use a driver that it has, or add ${driver} to enabled_hardware_types in ironic.conf.`);
  }
  error.message = lines.join("\n");
  return error;
}

function hostOf(address: unknown): string {
  if (typeof address !== "string") return "HOST";
  if (address.includes("://")) return URL.parse(address)?.host ?? "HOST";
  return address.includes(":") ? `[${address}]` : address;
}
