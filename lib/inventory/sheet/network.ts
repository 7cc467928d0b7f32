import { parseMac } from "../../mac";
import { simpleNetwork, type Addressing, type HostNetwork } from "../hosts";
import type { Cells } from "./cells";
import { choiceOf, hasIp, unusedPositions, type Header } from "./header";
import { namesSomeIp, type Column } from "./headings";

export const NETWORK_COLUMNS: Column[] = [
  "ip",
  "netmask",
  "gateway",
  "ip6",
  "netmask6",
  "gateway6",
  "vlan",
  "mtu",
  "bond",
  "link",
];

const FIRST_CARD =
  "A host with several MAC addresses gets its address on the first. " +
  "--column link=HEADING chooses another, and --default bond=MODE bonds them all.";

/** The question to ask of a sheet that has columns of addresses, none of which is plainly the system's. */
export function doubtAboutIp(header: Header): string | undefined {
  const { columns, chosen, headings, sample } = header;
  if (columns.ip.length > 0 || chosen.has("ip")) return undefined;
  const candidates = unusedPositions(header).filter(
    (position) => namesSomeIp(headings[position] ?? "") && sample.some(({ cells }) => hasIp(cells[position] ?? "")),
  );
  if (candidates.length === 0) return undefined;
  const choices = candidates.map((position) => `--column ip=${choiceOf(header, position)}`);
  return `Which column is the system's own address? Choose ${choices.join(" or ")}, or --column ip= for none.`;
}

/** The network of a row that has an address. Without one, a VLAN or a gateway may as well be the BMC's. */
export function networkOf(cells: Cells, macs: string[]): HostNetwork | undefined {
  const addresses = addressesOf(cells);
  if (addresses.length === 0) return undefined;
  const problem = NETWORK_COLUMNS.map((column) => cells.doubt(column)).find(Boolean) ?? faultOf(cells, macs);
  if (problem) return { problem };

  const [vlan, mtu] = [vlanOf(cells.value("vlan")), numberOf(cells.value("mtu"))];
  if (Number.isNaN(vlan)) return { problem: "The VLAN is not a number. Write one ID, such as 110, or untagged." };
  if (Number.isNaN(mtu)) return { problem: "The MTU is not a number. Write it like 9000." };
  const bond = bondOf(cells.value("bond"));
  const link = cells.value("link");
  const [first, ...others] = link && !bond ? [parseMac(link) ?? link] : macs;
  // A row that only asks for DHCP needs no card.
  if (!first) return undefined;
  const network = simpleNetwork({ addresses, macs: [first, ...others], bond, vlan, mtu, dns: cells.list("dns") });
  return "settings" in network && others.length > 0 && !bond ? { ...network, remark: FIRST_CARD } : network;
}

function addressesOf(cells: Cells): Addressing[] {
  const families = [
    { ip: cells.value("ip"), netmask: cells.value("netmask"), gateway: cells.value("gateway") },
    { ip: cells.value("ip6"), netmask: cells.value("netmask6"), gateway: cells.value("gateway6") },
  ];
  return families.flatMap(({ ip, ...rest }) => (ip ? [{ ip, ...rest }] : []));
}

function faultOf(cells: Cells, macs: string[]): string | undefined {
  const ip = cells.value("ip") ?? "";
  const needsCard = !/^dhcp$/i.test(ip) || cells.value("vlan") || cells.value("ip6");
  if (needsCard && macs.length === 0 && !cells.value("link")) {
    return "The address needs the MAC address of its card. Add that, or leave the addresses out with --column ip=";
  }
  if (cells.value("bmc")?.split(/[/:]/).includes(ip.replace(/\/.*/, ""))) {
    return "The IP address is that of the BMC. Correct it, or leave the addresses out with --column ip=";
  }
  if (hasIp(ip) && !ip.includes("/") && !cells.value("netmask")) {
    return "The IP address has no netmask. Name its column with --column netmask=HEADING, or give --default netmask=24.";
  }
  return undefined;
}

/** A spreadsheet may write 110 as 110.0, and 9000 as 9,000. */
function numberOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const digits = text.replace(/[.,]0{1,2}$/, "").replace(/^(\d)[,. '](?=\d{3}$)/, "$1");
  return /^\d+$/.test(digits) ? Number(digits) : NaN;
}

function vlanOf(text: string | undefined): number | undefined {
  if (/^(0|native|untagged|access)$/i.test(text ?? "")) return undefined;
  return numberOf(text?.replace(/^vlan[\s_-]*/i, ""));
}

function bondOf(text: string | undefined): string | undefined {
  if (/^(no|false)$/i.test(text ?? "")) return undefined;
  return text?.toLowerCase().replace(/^lacp$/, "802.3ad");
}
