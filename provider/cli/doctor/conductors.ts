import * as z from "zod";
import type { Call } from "../../../lib/ironic/api";
import { failed, type Finding, ok, warning } from "./check";

export type Get = <T>(path: string, schema: z.ZodType<T>, query?: Call["query"]) => Promise<T>;

const conductorsSchema = z.object({
  conductors: z.array(z.object({ hostname: z.string(), conductor_group: z.string().nullable(), alive: z.boolean() })),
});
const hostsSchema = z.object({ drivers: z.array(z.object({ hosts: z.array(z.string()) })) });
const names = z.array(z.string()).nullish();
const driversSchema = z.object({
  drivers: z.array(z.object({ name: z.string(), enabled_raid_interfaces: names, enabled_bios_interfaces: names })),
});

const START = "Start ironic-conductor. If it stops again, its log says why.";

/** On SQLite, newer Ironic sends no heartbeats and soon calls its conductor dead. It still lists that one's drivers. */
async function listConductors(get: Get) {
  const { conductors } = await get("/conductors", conductorsSchema);
  if (conductors.every(({ alive }) => alive)) return conductors;
  const { drivers } = await get("/drivers", hostsSchema);
  const serving = drivers.flatMap(({ hosts }) => hosts);
  return conductors.map((conductor) => ({
    ...conductor,
    alive: conductor.alive || serving.includes(conductor.hostname),
  }));
}

export async function checkConductors(get: Get): Promise<Finding> {
  const conductors = await listConductors(get);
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

export async function checkDrivers(get: Get): Promise<Finding> {
  const reply = await get("/drivers", driversSchema, { detail: true });
  const drivers = reply.drivers
    .map(({ name, enabled_raid_interfaces: raid, enabled_bios_interfaces: bios }) => ({
      name,
      raid: raid?.toSorted() ?? [],
      bios: bios?.toSorted() ?? [],
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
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
