import type { PortSettings } from "../../ironic/model";
import { parseMac } from "../../mac";
import { ifInvalid, show } from "../../problem";
import { isGarbled } from "../../text";
import {
  bmcAt,
  DEFAULT_CLASS,
  folded,
  labelOf,
  listed,
  unlessEmpty,
  type HostEntry,
  type Place,
  type Report,
} from "../hosts";
import { type Cells, yesOrNo } from "./cells";
import { biosOf, pairsIn, raidOf, rootDeviceOf, serialOf } from "./hardware";
import { COLUMNS, REPEATED, type Column } from "./headings";
import { NETWORK_COLUMNS, networkOf } from "./network";

const MAY_DIFFER: Column[] = [...REPEATED, ...NETWORK_COLUMNS, "password", "switch", "switch_port"];
const SINGLE = COLUMNS.filter((column) => !MAY_DIFFER.includes(column));
const NEEDING_IP: Column[] = ["netmask", "gateway", "vlan", "mtu", "bond", "dns"];

/** The machine in a row. `labelKeys` has the key in `extra` of each label's column, by position. */
export function readMachine(
  cells: Cells,
  labelKeys: ReadonlyMap<number, string>,
  place: Place,
  report: Report,
): HostEntry | undefined {
  const doubt = SINGLE.map((column) => cells.doubt(column)).find(Boolean);
  if (doubt) return void report.fault(cells.header.place, doubt);
  const name = cells.value("name");
  const fault = faultOf(cells);
  if (fault !== undefined || !name) return void report.fault(place, fault ?? "The row has no name. Add one.");
  const read = () => machineOf(name, cells, labelKeys, place, report);
  return ifInvalid(read, ({ problems }) => void problems.forEach(({ message }) => report.fault(place, message)));
}

function machineOf(
  name: string,
  cells: Cells,
  labelKeys: ReadonlyMap<number, string>,
  place: Place,
  report: Report,
): HostEntry {
  const macs = [...new Set(cells.filled("mac").flatMap(({ value }) => macsIn(value)))];
  if (macs.length === 0) report.note(place, "A host without a MAC address is inspected, which finds its ports.");
  const traits = [...new Set(cells.list("traits").map((word) => traitOf(word, place, report)))];
  const labels = labelsOf(cells, labelKeys, place, report);
  const network = networkOf(cells, macs);
  if (!network && NEEDING_IP.some((column) => cells.filled(column).length > 0)) {
    report.note(place, "A row without an IP address gets no network, so its VLAN, gateway and the like are left out.");
  }
  const health = cells.value("health") ?? "";
  if (/^(warning|critical)$/i.test(health))
    report.note(place, `The BMC has reported the health ${health}. Read its log.`);
  const bmc = bmcAt(addressOf(cells, place, report), cells.value("user"), place, report);
  const verifyCa = cells.value("verify_ca");
  const spare = cells.flag("spare") ?? /^((hot|cold)[ -]?)?spares?$/i.test(labels?.role ?? "");
  return {
    name,
    role: labels?.role,
    bmc: { ...bmc, password: cells.value("password"), verifyCa: verifyCa && (yesOrNo(verifyCa) ?? verifyCa) },
    lacksUsername: cells.header.columns.user.length === 0,
    ports: portsOf(cells, macs),
    settings: {
      serial: serialOf(cells),
      root_device: rootDeviceOf(cells),
      resource_class: cells.value("class") ?? (spare ? DEFAULT_CLASS : undefined),
      traits: traits.length > 0 ? traits : null,
      extra: labels,
    },
    raid: raidOf(cells, bmc.address, (message) => report.note(place, message)),
    bios: biosOf(cells),
    overwrite: cells.flag("overwrite") || undefined,
    isOn: /^(power(ed)? )?on$/i.test(cells.value("power") ?? ""),
    spare: spare || undefined,
    inspect: macs.length === 0 ? "once" : undefined,
    hostname: cells.value("hostname"),
    network,
    ready: cells.value("ready"),
    place,
  };
}

function faultOf(cells: Cells): string | undefined {
  const address = cells.value("bmc");
  if (!address) return "The row has no BMC address. Add one, or put # before the row to leave it out.";
  if (/^\d{5,}$/.test(address)) {
    return "The BMC address has lost its dots, as a number does in a spreadsheet. Format the column as text and type it again.";
  }
  const user = cells.value("user") ?? "";
  if (/[:/]/.test(user)) return "The user has a : or a /, as if with its password. Give only the name.";
  const values = (["user", "class", "role", "traits"] as const).map((column) => cells.value(column) ?? "");
  if (values.some((value) => /^(["〃”]|''|ditto|same( as above)?)$/i.test(value))) {
    return "A cell only says that it is the same as the one above. Write its value out.";
  }
  const rounded = cells.filled("mac").find(({ value }) => /^(\d[.,]\d+E\+\d+|\d{7,11})$/i.test(value));
  if (!rounded) return undefined;
  const fix = "Format the column as text and type it again, or write it with colons.";
  return `The MAC address ${show(rounded.value)} has lost digits, as a number does in a spreadsheet. ${fix}`;
}

/** A cell has one MAC address, which may be written with spaces, or several. */
function macsIn(cell: string): string[] {
  const only = parseMac(cell.replace(/\s/g, ""));
  return only ? [only] : listed(cell.replaceAll("/", " ")).map((item) => parseMac(item) ?? item);
}

/** The BMC's address, with the scheme and the port from their own columns if it has none. */
function addressOf(cells: Cells, place: Place, report: Report): string {
  const [written = "", port] = (["bmc", "bmc_port"] as const).map((column) => cells.value(column));
  if (/^[a-z][\w+-]*:(\/|\d+\.)/i.test(written)) return written;

  // Such a column may also number the ports of the switch that the BMC is cabled to.
  const takesPort = /^\d+$/.test(port ?? "") && Number(port) >= 80 && /^[^:/]+$/.test(written);
  if (port && !takesPort) report.note(place, "A BMC port that is no TCP or UDP port is left out.");
  const address = takesPort ? `${written}:${port}` : written;
  const meant = schemeOf(cells);
  if (meant) return `${meant.toLowerCase()}://${address}`;
  const [heading = ""] = cells.filled("bmc").map(({ position }) => cells.header.headings[position]);
  if (/redfish/i.test(heading)) return `redfish://${address}`;
  if (!/ipmi/i.test(heading)) {
    report.note(place, "A BMC address without a scheme means IPMI. For Redfish, give --default scheme=redfish.");
  }
  return address;
}

/** A column often names the BMC's product. Older generations, and other products, are left to IPMI. */
const PRODUCTS: [RegExp, string][] = [
  [/^(dell)?i?drac(9|10)?(enterprise|datacenter)?$/, "idrac-virtualmedia"],
  [/^((hpe?)?ilo[5-9]?(advanced)?|(lenovo)?xcc\d?)$/, "redfish-virtualmedia"],
];

/** `--default` gives a scheme itself, such as ilo5, where the sheet's own cell may name anything. */
function schemeOf(cells: Cells): string | undefined {
  const scheme = cells.value("scheme") ?? "";
  if (cells.filled("scheme").length === 0 || /ipmi$|redfish|virtualmedia/i.test(scheme)) return scheme;
  return PRODUCTS.find(([names]) => names.test(folded(scheme)))?.[1];
}

/** Ironic knows a switch by its MAC address, so one that has only a name stays a label. */
function portsOf(cells: Cells, macs: string[]): PortSettings[] {
  const [switch_id, port_id] = [parseMac(cells.value("switch") ?? ""), cells.value("switch_port")];
  const [only, ...others] = macs;
  if (only && others.length === 0 && switch_id && port_id) {
    return [{ address: only, local_link_connection: { switch_id, port_id } }];
  }
  return macs.map((address) => ({ address }));
}

function labelsOf(cells: Cells, keys: ReadonlyMap<number, string>, place: Place, report: Report) {
  const named = (["role", "switch", "switch_port"] as const).map((column) => [column, cells.value(column)] as const);
  const others = cells.filled("label").map(({ position, value }) => [keys.get(position) ?? "", value] as const);
  const list = cells.value("labels") ?? "";
  const pairs = pairsIn(cells, "labels") ?? [["labels", list] as const];
  const labels: Record<string, string> = {};
  for (const [key, value] of [...pairs, ...others, ...named]) {
    if (!value) continue;

    if (isGarbled(value)) report.note(place, `The ${key} is not UTF-8, and is left out. Save the file as UTF-8.`);
    else labels[key] = value.normalize();
  }
  return unlessEmpty(labels);
}

function traitOf(word: string, place: Place, report: Report): string {
  const plain = labelOf(word, "").toUpperCase();
  if (!plain) return word;
  if (/^(CUSTOM|COMPUTE|HW|MISC|OWNER|STORAGE)_/.test(plain)) return plain;
  report.note(place, "A trait that is not a standard one gets the prefix CUSTOM_, as Ironic demands.");
  return `CUSTOM_${plain}`;
}
