import { readFileSync } from "node:fs";
import { type BmcSettings, redfishSettings } from "../../../lib/ironic/model";
import { asJson } from "../../../lib/json";
import { describeMachine, type Found, listParts, readHardware, RedfishError, type Trouble } from "../../../lib/redfish";
import { failed, type Finding, ok, skipped, warning } from "./check";

const FIXES: Record<Trouble, string> = {
  silent: "Check the address and the route. If only Ironic can reach it, the provider goes by Ironic's inventory.",
  unreachable: "Check the address, and for a certificate of its own give --bmc-verify-ca.",
  login: "Correct --bmc-user or IRONIC_BMC_PASSWORD. The password was tried once.",
  system: "End the address with the path of the machine's own system.",
  odd: "Check that this is a Redfish service, and that the user may read it.",
};

/** What the BMC shows of its machine. It is read from here, as a plan reads it. */
export async function checkHardware({ driver, driverInfo }: BmcSettings): Promise<Finding> {
  const settings = redfishSettings(driver, driverInfo);
  if (typeof settings === "string") return skipped(`${settings}.`);
  let ca = settings.ca;
  try {
    if (settings.caFile) ca = readFileSync(settings.caFile, "utf8");
  } catch (error) {
    return failed((error as Error).message, "Give --bmc-verify-ca a file on this machine, or false.");
  }
  try {
    return findingOf(await readHardware({ ...settings, ca }), settings.system);
  } catch (error) {
    if (!(error instanceof RedfishError)) throw error;
    return failed(`${error.message}.`, FIXES[error.trouble]);
  }
}

function findingOf({ hardware, system, otherSystems, gaps }: Found, named: string | undefined): Finding {
  const { power, health, service_tag, serial } = hardware;
  const details = [
    `power ${power ?? "not known"}, health ${health ?? "not known"}`,
    ...(service_tag ? [`service tag ${service_tag}, board's serial number ${serial ?? "not known"}`] : []),
    ...listParts(hardware),
    ...gaps.map((gap) => `Not read: ${gap}.`),
  ];
  const shown = { details, data: asJson({ system, ...hardware }) };
  const message = `The BMC belongs to the ${describeMachine(hardware)}.`;
  if (!named && otherSystems.length > 0) {
    const several = `${message} It also has ${otherSystems.join(", ")}, and Ironic does not choose.`;
    return { ...failed(several, `End the address with ${system}.`), ...shown };
  }
  if (!health || health === "OK") return ok(message, shown);
  return { ...warning(`${message} Its health is ${health}.`, "Read the BMC's log for the cause."), ...shown };
}
