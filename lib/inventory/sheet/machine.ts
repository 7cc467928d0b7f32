import type { PortSettings } from "../../ironic/model";
import { parseMac } from "../../mac";
import { show } from "../../problem";
import { isGarbled } from "../../text";
import { bmcAt, labelOf, listed, unlessEmpty, type HostEntry, type Place, type Report } from "../hosts";
import type { Cells } from "./cells";
import type { Column } from "./headings";
import { networkOf } from "./network";

const SINGLE: Column[] = ["name", "hostname", "bmc", "user", "class", "traits", "role", "scheme", "bmc_port", "ready"];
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
  const [name, user] = [cells.value("name"), cells.value("user")];
  const fault = faultOf(cells);
  if (fault !== undefined || !name) return void report.fault(place, fault ?? "The row has no name. Add one.");

  const macs = [...new Set(cells.filled("mac").flatMap(({ value }) => macsIn(value)))];
  if (macs.length === 0) report.note(place, "A host without a MAC address is inspected, which finds its ports.");
  const traits = [...new Set(cells.list("traits").map((word) => traitOf(word, place, report)))];
  const labels = labelsOf(cells, labelKeys, place, report);
  const network = networkOf(cells, macs);
  if (!network && NEEDING_IP.some((column) => cells.filled(column).length > 0)) {
    report.note(place, "A row without an IP address gets no network, so its VLAN, gateway and the like are left out.");
  }
  return {
    name,
    role: labels?.role,
    bmc: { ...bmcAt(addressOf(cells, place, report), user, place, report), password: cells.value("password") },
    lacksUsername: cells.header.columns.user.length === 0,
    ports: portsOf(cells, macs),
    settings: { resource_class: cells.value("class"), traits: traits.length > 0 ? traits : null, extra: labels },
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
  const [written = "", scheme, port] = (["bmc", "scheme", "bmc_port"] as const).map((column) => cells.value(column));
  if (/^[a-z][\w+-]*:(\/|\d+\.)/i.test(written)) return written;

  // Such a column may also number the ports of the switch that the BMC is cabled to.
  const takesPort = /^\d+$/.test(port ?? "") && Number(port) >= 80 && /^[^:/]+$/.test(written);
  if (port && !takesPort) report.note(place, "A BMC port that is no TCP or UDP port is left out.");
  const address = takesPort ? `${written}:${port}` : written;
  // A product's name, such as iDRAC, does not say which of its protocols is meant.
  const namesProtocol = /ipmi$|redfish|virtualmedia/i.test(scheme ?? "") || cells.filled("scheme").length === 0;
  if (scheme && namesProtocol) return `${scheme.toLowerCase()}://${address}`;
  const [heading = ""] = cells.filled("bmc").map(({ position }) => cells.header.headings[position]);
  if (/redfish/i.test(heading)) return `redfish://${address}`;
  if (!/ipmi/i.test(heading)) {
    report.note(place, "A BMC address without a scheme means IPMI. For Redfish, give --default scheme=redfish.");
  }
  return address;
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
  const labels: Record<string, string> = {};
  for (const [key, value] of [...others, ...named]) {
    if (!value) continue;
    if (isGarbled(value)) report.note(place, `The ${key} is not UTF-8, and is left out. Save the file as UTF-8.`);
    else labels[key] = value;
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
