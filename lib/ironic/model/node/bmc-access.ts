import { parseBoolean } from "../../../input";
import { entry, type JsonObject, MASK } from "../../../json";
import type { Access } from "../../../redfish";
import { bracketed } from "./bmc";

/** The keys of `driver_info` by which Ironic reaches a BMC, and logs in. */
export const ACCESS_KEY =
  /^(redfish|ipmi|drac|ilo|irmc|ibmc|client)_(address|port|system_id|username|password|verify_ca)$/;
export const LOGIN_KEY = /_(username|password)$/;

/** `caFile` is a path on Ironic's conductor, which this machine may have too. */
export type RedfishSettings = Access & { caFile?: string };

/** How to read the BMC that a node's `driver_info` names, or why that is not done. */
export function redfishSettings(driver: string, driverInfo: JsonObject): RedfishSettings | string {
  const setting = (name: string) => {
    const value = entry(driverInfo, `redfish_${name}`);
    return value === null || typeof value === "object" || value === "" ? undefined : value?.toString();
  };
  const address = setting("address")?.trim();
  if (!address || !["redfish", "idrac"].includes(driver)) return "Its BMC is not addressed by Redfish";
  const url = URL.parse(address.includes("://") ? address : `https://${bracketed(address)}`);
  if (!url || !/^https?:$/.test(url.protocol)) return "Its redfish_address is no URL";
  const [username, password, verify = "true"] = [setting("username"), setting("password"), setting("verify_ca")];
  if (password === MASK || (username && !password)) return "Its BMC's password was not given";
  if (setting("auth_type") === "session") return "Its BMC takes only sessions, and opening one is a write";

  const verifies = parseBoolean(verify);
  return {
    root: url.origin + (url.pathname === "/" ? "/redfish/v1/" : url.pathname),
    system: setting("system_id"),
    username,
    password,
    ...(verifies === false && { ca: false }),
    ...(verifies === undefined && url.protocol === "https:" && { caFile: verify }),
  };
}
