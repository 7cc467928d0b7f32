import * as z from "zod";
import { expecting } from "../../input";
import { show } from "../../problem";
import {
  CELL_GAP,
  distinct,
  folded,
  labelOf,
  refuseGarbled,
  Report,
  type HostEntry,
  type ListedHost,
  type Place,
} from "../hosts";
import { Cells } from "./cells";
import { eachRow, type Row } from "./csv";
import { choiceOf, findHeader, headingsOf, unusedPositions, type Header } from "./header";
import { COLUMNS, namesOwnIp, namesSecret, namesSomeIp } from "./headings";
import { readMachine } from "./machine";
import { doubtAboutIp } from "./network";

export interface SheetOptions {
  /** The headings of a rack sheet's columns, such as `{ bmc: "Mgmt IP" }`. An empty one says that there is none. */
  columns?: Readonly<Record<string, string | readonly string[]>> | undefined;
  /** The values for rows that have none, such as `{ netmask: "24" }`. */
  defaults?: Readonly<Record<string, string>> | undefined;
}

/** Each host has these to itself, and a password does not belong on a command line. */
const WITHOUT_DEFAULT = ["name", "hostname", "bmc", "password", "mac", "link", "ready", "ip6", "label", "serial"];

function byColumn<T>(value: z.ZodType<T>, allowed: readonly string[]) {
  return z
    .record(z.string(), value, expecting("an object"))
    .superRefine((values, context) => {
      for (const key of Object.keys(values).filter((key) => !allowed.includes(key))) {
        context.addIssue({ code: "custom", message: `${show(key)} is not allowed. Use one of ${allowed.join(", ")}.` });
      }
    })
    .optional();
}

const text = z.string(expecting("text"));

export const sheetOptionsSchema = {
  columns: byColumn(z.union([text, z.array(text)], expecting("a heading or a list of headings")), COLUMNS),
  defaults: byColumn(
    text,
    COLUMNS.filter((column) => !WITHOUT_DEFAULT.includes(column)),
  ),
};

const UNCLOSED = 'A quoted cell is not closed, or has text after its quote. Write a quote in a cell as "".';

/** A table with a machine in each row. Its header may have a title above it. Undefined if the text has no header. */
export function readRackSheet(
  file: string,
  text: string,
  options: SheetOptions,
  report: Report,
): ListedHost[] | undefined {
  const header = findHeader(file, text, options, report);
  if (!header) return undefined;
  if (!checkHeader(header, report)) return [];

  const labelKeys = labelKeysOf(header);
  const doubt = doubtAboutIp(header);
  const hasSecrets = header.columns.password.length > 0 || header.headings.some(namesSecret);
  const read = (cells: string[], place: Place, notes: Report): HostEntry | undefined => {
    const host = readMachine(new Cells(header, cells, options.defaults), labelKeys, place, notes);
    return host && doubt ? { ...host, network: { problem: doubt }, places: { network: header.place } } : host;
  };
  // A row that has given a host gives the same one again, and its notes have been taken.
  const listing = ({ name, spare }: HostEntry, row: string, place: Place): ListedHost => ({
    name,
    spare,
    place,
    entry: () => read(row.split(CELL_GAP), place, new Report())!,
  });

  const hosts: ListedHost[] = [];
  const unclosed = eachRow(text, header.separator, (row) => {
    const joined = row.cells.join(CELL_GAP);
    const place = { file, line: row.line, secrets: hasSecrets ? joined : undefined };
    if (!isMachine(row, header, place, report) || !fitsHeader(row, header, place, report)) return;
    const host = read(row.cells, place, report);
    if (!host) return;
    refuseGarbled(host, report);
    hosts.push(listing(host, joined, place));
  });
  if (unclosed !== undefined) report.fault({ file, line: unclosed }, UNCLOSED);
  return hosts;
}

/** Reports what the header lacks, and the columns that mean nothing. Returns whether the rows can be read. */
function checkHeader(header: Header, report: Report): boolean {
  const { headings, columns, place } = header;
  const unused = unusedPositions(header).filter((position) => headings[position] !== "");
  const missing = (["name", "bmc"] as const).filter((column) => columns[column].length === 0);
  if (missing.length > 0) {
    const addresses = unused.filter((at) => namesSomeIp(headings[at] ?? "") && !namesOwnIp(headings[at] ?? ""));
    const choices = addresses.map((position) => `--column bmc=${choiceOf(header, position)}`).join(" or ");
    const faults = {
      name: "The header has no column that is plainly the name. Say which it is: --column name=HEADING",
      bmc: choices
        ? `The header has no column that is plainly the BMC's address. Say which it is: ${choices}`
        : 'The sheet has no BMC column. Add one with the heading "BMC address", or let "discover" write the sheet.',
    };
    report.fault(
      place,
      [...missing.map((column) => faults[column]), `Its headings are ${headingsOf(header)}.`].join("\n"),
    );
    return false;
  }

  // Of two columns that are both headed MAC, one may be the BMC's.
  const twins = columns.mac.filter((position) => /^\d/.test(choiceOf(header, position)));
  if (twins.length > 0 && !header.chosen.has("mac")) {
    const choices = twins.map((position) => `--column mac=${position + 1}`).join(" or ");
    const heading = show(headings[twins.at(-1) ?? 0]);
    report.fault(place, `Two columns have the heading ${heading}. Choose by number, with ${choices}, or give both.`);
    return false;
  }
  for (const position of unused) {
    const heading = headings[position] ?? "";
    const advice = namesSecret(heading) ? "" : `. --column label=${choiceOf(header, position)} keeps it as a label.`;
    report.note(place, `No equivalent, left out: the column ${show(heading)}${advice}`);
  }
  return true;
}

function labelKeysOf({ headings, columns }: Header): Map<number, string> {
  const key = distinct("_", ["role", "switch", "switch_port", "terraform"]);
  return new Map(columns.label.map((position) => [position, key(labelOf(headings[position] ?? "", "label"))]));
}

function isMachine({ cells: written, line }: Row, header: Header, place: Place, report: Report): boolean {
  const { headings, columns, place: top } = header;
  const cells = new Cells(header, written);
  const leaveOut = (reason?: string) => {
    if (reason) report.note(place, reason);
    return false;
  };
  if (line < (top.line ?? 0)) return leaveOut("A row above the header is left out.");
  // A printed sheet repeats its header on each page, and a Markdown table has a rule under it.
  if (headings.every((heading, position) => folded(written[position] ?? "") === folded(heading))) return leaveOut();
  if (written.every((cell) => /^[-=:\s]*$/.test(cell))) return leaveOut();

  const [first = ""] = written;
  // A column that numbers the rows may hold #1, #2 and so on.
  const isNumber = /^#\d+$/.test(first) && !Object.values(columns).flat().includes(0);
  if (first.startsWith("#") && !isNumber) return leaveOut(`Row ${line} starts with #, and is left out.`);
  if ((["bmc", "user", "mac"] as const).every((column) => cells.filled(column).length === 0)) {
    return leaveOut(`Row ${line} has no BMC address, user or MAC, and is left out.`);
  }
  return true;
}

/** A row may end early, but not before a column into which a missing cell would have moved the password. */
function fitsHeader({ cells }: Row, { headings, columns }: Header, place: Place, report: Report): boolean {
  const least = Math.max(-1, ...columns.password, ...columns.mac.slice(0, 1)) + 1;
  if (cells.slice(headings.length).some(Boolean) || cells.length < least) {
    const counts = `The row has ${cells.length} cells, and the header ${headings.length}.`;
    report.fault(place, `${counts} Give each column a cell, and put quotes around one that holds the separator.`);
    return false;
  }
  if (headings.slice(cells.length).some(Boolean)) {
    report.note(place, "A row has fewer cells than the header, so its last columns are taken to be empty.");
  }
  return true;
}
