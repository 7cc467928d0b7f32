import * as z from "zod";
import type { CallOptions, Driver, IronicClient } from "../../../lib/ironic/api";
import { redfishAdvice } from "../../../lib/ironic/engine";
import type { BmcSettings, InterfaceField } from "../../../lib/ironic/model";
import { failed, ok, warning, type Finding } from "./check";

const conductorsSchema = z.object({
  conductors: z.array(z.object({ hostname: z.string(), conductor_group: z.string().nullable(), alive: z.boolean() })),
});

const START = "Start ironic-conductor. If it stops again, its log says why.";

/** On SQLite, newer Ironic sends no heartbeats and soon calls its conductor dead. It still lists that one's drivers. */
async function listConductors(client: IronicClient, drivers: readonly Driver[], options: CallOptions) {
  const { conductors } = await client.session.request(
    { method: "GET", path: "/conductors", ...options },
    conductorsSchema,
  );
  const serving = drivers.flatMap(({ hosts }) => hosts);
  return conductors.map((conductor) => ({
    ...conductor,
    alive: conductor.alive || serving.includes(conductor.hostname),
  }));
}

export async function checkConductors(
  client: IronicClient,
  drivers: readonly Driver[],
  options: CallOptions,
): Promise<Finding> {
  const conductors = await listConductors(client, drivers, options);
  const hosts = (alive: boolean) =>
    conductors
      .filter((conductor) => conductor.alive === alive)
      .map(({ hostname, conductor_group: group }) => (group ? `${hostname} (group ${group})` : hostname))
      .join(", ");
  const [up, down] = [hosts(true), hosts(false)];
  const data = { conductors };
  if (!up)
    return { ...failed(down ? `No conductor is alive. Down: ${down}` : "No conductor has registered.", START), data };
  return down ? { ...warning(`Alive: ${up}. Down: ${down}`, START), data } : ok(`Alive: ${up}`, { data });
}

export function checkDrivers(listed: readonly Driver[]): Finding {
  const drivers = listed.map(({ name, interfaces }) => ({
    name,
    raid: interfaces.raid_interface,
    bios: interfaces.bios_interface,
  }));
  if (drivers.length === 0) {
    return failed(
      "No conductor offers a driver.",
      "Set enabled_hardware_types in ironic.conf, and start ironic-conductor.",
    );
  }
  const finding = ok(drivers.map(({ name }) => name).join(", "), {
    details: drivers.map(({ name, raid, bios }) => `${name}: RAID ${raid.join(", ")}; BIOS ${bios.join(", ")}`),
    data: { drivers },
  });
  const lacking = (["raid", "bios"] as const).filter((kind) =>
    drivers.every((driver) => driver[kind].every((name) => name === `no-${kind}`)),
  );
  if (lacking.length === 0) return finding;
  const options = lacking.map((kind) => `enabled_${kind}_interfaces`).join(" and ");
  const fix = `For ${lacking.join(" and ")} blocks, add an interface such as redfish to ${options} in ironic.conf.`;
  return { ...finding, status: "warning", fix };
}

/** Whether Ironic has all that a BMC address implies. `drivers` is undefined where policy hides them. */
export function checkBmc(bmc: BmcSettings, drivers: readonly Driver[] | undefined): Finding {
  const implied = Object.entries(bmc.interfaces).map(([kind, name]) => ({
    field: `${kind}_interface` as InterfaceField,
    name,
  }));
  const needs = [`the driver ${bmc.driver}`, ...implied.map(({ field, name }) => `${field} ${name}`)].join(", ");
  const data = { driver: bmc.driver, interfaces: { ...bmc.interfaces } };
  if (!drivers) {
    const message = `The address needs ${needs}. These credentials may not list what Ironic has.`;
    return { ...warning(message, "Run this with a token of the system scope, or ask Ironic's operator."), data };
  }

  const names = drivers.map(({ name }) => name);
  const redfish = redfishAdvice(bmc.driver, bmc.driverInfo, names);
  const driver = drivers.find(({ name }) => name === bmc.driver);
  if (!driver) {
    const enable = `Add ${bmc.driver} to enabled_hardware_types in ironic.conf, enable its interfaces, and restart Ironic.`;
    const message = `The address needs the driver ${bmc.driver}, and this Ironic has only ${names.join(", ")}.`;
    return { ...failed(message, redfish ?? enable), data };
  }

  const missing = implied.filter(({ field, name }) => !driver.interfaces[field].includes(name));
  if (missing.length === 0) return ok(`Ironic has ${needs}.`, { data });
  const fixes = missing.map(
    ({ field, name }) =>
      `Add ${name} to enabled_${field}s in ironic.conf and restart Ironic, ` +
      `or set the node's ${field} to one of: ${driver.interfaces[field].join(", ")}.`,
  );
  const lacking = missing.map(({ field, name }) => `${field} ${name}`).join(", ");
  const message = `The address needs ${lacking}, which this Ironic has not enabled for ${bmc.driver}.`;
  // Newer Ironic cannot enable some vendors' interfaces at all, so the way round them comes first.
  return { ...failed(message, [...(redfish ? [redfish] : []), ...fixes].join("\n")), data };
}
