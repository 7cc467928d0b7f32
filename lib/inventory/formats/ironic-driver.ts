import { bmcAddress, bmcSettings } from "../../ironic/model";
import { matches, type JsonObject } from "../../json";
import { bmcAt, unlessEmpty, type HostEntry } from "../hosts";
import type { Field } from "./field";
import { isSecret } from "./public-values";

/** Drivers once had names such as `pxe_ipmitool`, which old inventories still hold. */
export function hardwareTypeOf(written: string): string {
  const driver = written.toLowerCase();
  const types = { ipmitool: "ipmi", drac: "idrac", ilo: "ilo", irmc: "irmc" };
  return Object.entries(types).find(([ending]) => driver.endsWith(`_${ending}`))?.[1] ?? driver;
}

/** The prefixes of the `driver_info` keys of the drivers that a BMC address can stand for. */
const PREFIXES = new Map([
  ["ipmi", ["ipmi"]],
  ["redfish", ["redfish"]],
  ["idrac", ["redfish", "drac"]],
  ["ilo", ["ilo"]],
  ["ilo5", ["ilo"]],
  ["irmc", ["irmc"]],
  ["ibmc", ["ibmc"]],
]);

type DriverParts = Pick<HostEntry, "bmc" | "driverSecrets" | "settings">;

/** A `bmc` for as much of a driver's settings as one can stand for, and the rest as it is. */
export function readDriver(node: Field, name: string, info: ReadonlyMap<string, Field>): DriverParts {
  const { place, report } = node;
  const bootInterface = node.get("boot_interface").text();
  const driver = hardwareTypeOf(name);
  if (!/^[\w-]*$/.test(driver))
    report.fault(place, "The driver is not the name of one. Write it like ipmi or redfish.");
  const prefixes = PREFIXES.get(driver);
  if (!prefixes) {
    report.note(place, `No BMC address stands for the driver ${driver}, so its driver_info is written as it is.`);
    return withRest({ settings: { driver } }, info, {});
  }
  const prefix = prefixes.find((prefix) => info.get(`${prefix}_address`)?.present);
  const location = info.get(`${prefix}_address`);
  if (!location) {
    report.fault(place, `The node has no BMC address, which the driver ${driver} needs. Add it.`);
    return { settings: { driver } };
  }

  const password = info.get(`${prefix}_password`)?.secret();
  const user = info.get(`${prefix}_username`)?.text();
  const { address: host, username } = bmcAt(location.text() ?? "", user, location.place, report);
  const values = Object.fromEntries([...info].map(([key, { value }]) => [key, value]));
  const address = bmcAddress(driver, { ...values, [`${prefix}_address`]: host }, bootInterface);
  if (!address) {
    location.fault("is not the address of a BMC, or its port is no number from 1 to 65535. Correct it.");
    return { settings: { driver } };
  }
  const verifyCa = verificationOf(info.get(`${prefix}_verify_ca`));
  const bmc = { address, username, password, verifyCa };
  const covered = ["address", "system_id", "username", "password", "verify_ca"].map((key) => `${prefix}_${key}`);
  const rest = new Map([...info].filter(([key]) => !covered.includes(key)));
  return withRest({ bmc, settings: {} }, rest, bmcSettings({ address }).driverInfo);
}

function verificationOf(field: Field | undefined): boolean | string | undefined {
  const text = field?.text();
  return text?.startsWith("/") ? text : field?.flag();
}

function withRest(parts: DriverParts, info: ReadonlyMap<string, Field>, implied: JsonObject): DriverParts {
  const [open, secrets]: [JsonObject, Record<string, string>] = [{}, {}];
  for (const [key, field] of info) {
    if (!field.present) continue;
    if (isSecret(key, field.value)) secrets[key] = field.secret() ?? "";
    else if (typeof field.value === "object") field.leaveOut();
    else if (!matches(implied[key], field.text())) open[key] = field.value as string | number | boolean;
  }

  return {
    ...parts,
    settings: { ...parts.settings, driver_info: unlessEmpty(open) },
    driverSecrets: unlessEmpty(secrets),
  };
}
