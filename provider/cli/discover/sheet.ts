import { stringify } from "csv-stringify/sync";
import { getOrMake } from "../../../lib/cache";
import { distinct, labelOf } from "../../../lib/inventory/hosts";
import { problemsIn } from "../../../lib/problem";
import { chooseDrives, type Controller, GiB, isPresent } from "../../../lib/raid";
import { type Hardware, hostCards, isDell, serialsOf } from "../../../lib/redfish";
import type { Machine } from "./scan";

/** A machine as `--json` prints it. */
export interface Discovered extends Hardware {
  name: string;
  /** For a `bmc` block. */
  address: string;
  verify_ca: string | null;
}

/** Ironic's own virtual media refuse an iDRAC whose firmware is not 6 or 7, and name its driver for Dell. */
function schemeOf(hardware: Hardware): string {
  if (!hardware.media?.some((type) => type === "CD" || type === "DVD")) return "redfish";
  return isDell(hardware) && !/^[67]\./.test(hardware.firmware?.bmc ?? "")
    ? "idrac-virtualmedia"
    : "redfish-virtualmedia";
}

function addressOf({ bmc, system, hardware }: Machine): string {
  const { protocol, host, pathname } = new URL(system, bmc.origin);
  return `${schemeOf(hardware)}${protocol === "http:" ? "+http" : ""}://${host}${pathname.replace(/\/$/, "")}`;
}

const serialOf = ({ hardware }: Machine) => serialsOf(hardware)[0]?.toLowerCase();

/** A machine is named after the serial number on its label, or after its BMC where that is missing or not its alone. */
export function describeAll(machines: readonly Machine[], caFile: string | undefined): Discovered[] {
  const uses = new Map<string | undefined, number>();
  for (const machine of machines) uses.set(serialOf(machine), (uses.get(serialOf(machine)) ?? 0) + 1);
  const free = distinct("-");
  return machines.map((machine) => {
    const { bmc, hardware } = machine;
    const serial = uses.get(serialOf(machine)) === 1 ? serialOf(machine) : undefined;
    const name = free(
      labelOf(serial ?? new URL(bmc.origin).host, "host")
        .slice(0, 50)
        .replace(/_$/, "")
        .replaceAll("_", "-"),
    );
    const trust = bmc.certificate?.verified ? caFile : "false";
    return { name, address: addressOf(machine), verify_ca: (bmc.certificate && trust) ?? null, ...hardware };
  });
}

/** Such as `2 x 447 GiB sata ssd`. */
function drivesOf(controllers: readonly Controller[]): string {
  const kinds = new Map<string, unknown[]>();
  for (const drive of controllers.flatMap(({ drives }) => drives).filter(isPresent)) {
    const { size, protocol, media } = drive;
    getOrMake(
      kinds,
      [size && `${Math.floor(size / GiB)} GiB`, protocol, media].filter(Boolean).join(" "),
      () => [],
    ).push(drive);
  }
  return [...kinds].map(([kind, { length }]) => `${length} x ${kind || "unknown"}`).join(" + ");
}

/** The levels that Ironic could build from these drives. */
function raidOffered(controllers: readonly Controller[]): string {
  const offered = (["0", "1", "5", "6", "1+0", "5+0", "6+0"] as const).filter(
    (level) => problemsIn(() => chooseDrives({ kind: "hardware", volumes: [{ level }] }, controllers)).length === 0,
  );
  return offered.map((level) => `RAID${level}`).join(" ") || "no";
}

const COLUMNS: Record<string, (machine: Discovered, user: string) => string | null | undefined> = {
  Name: ({ name }) => name,
  "BMC address": ({ address }) => address,
  "BMC user": (_machine, user) => user,
  "Verify CA": ({ verify_ca }) => verify_ca,
  Vendor: ({ manufacturer }) => manufacturer,
  Model: ({ model }) => model,
  Serial: (machine) => serialsOf(machine)[0],
  MACs: (machine) => [...new Set(hostCards(machine))].join(" "),
  Drives: ({ controllers }) => controllers && drivesOf(controllers),
  "RAID offered": ({ controllers }) => controllers && raidOffered(controllers),
  Power: ({ power }) => power,
  Health: ({ health }) => health,
};

/** `unread` are the origins of BMCs that could not be read. Each gets a row that `generate` leaves out, and says so. */
export function writeSheet(machines: readonly Discovered[], unread: readonly string[], user: string): string {
  const rows = [
    ...machines.map((machine) => Object.values(COLUMNS).map((cell) => cell(machine, user) ?? "")),
    ...unread.map((origin) => ["# not read", origin]),
  ];
  // Where a spreadsheet splits at semicolons, what follows one begins a cell too.
  const cells = rows.map((row) => row.map((cell) => cell.replace(/;(?=\s*["=+@-])/g, ";'")));
  return stringify([Object.keys(COLUMNS), ...cells], { escape_formulas: true });
}
