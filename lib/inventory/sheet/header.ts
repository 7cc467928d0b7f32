import { keysOf } from "../../json";
import { parseMac } from "../../mac";
import { show } from "../../problem";
import { folded, type Place, type Report } from "../hosts";
import { eachRow, SEPARATORS, type Row } from "./csv";
import { COLUMNS, namesSecret, namesSomeIp, rankOf, REPEATED, type Column } from "./headings";
import type { SheetOptions } from "./rack-sheet";

/** What the columns of a sheet mean. */
export interface Header {
  headings: string[];
  place: Place;
  separator: string;
  /** The positions of each column. */
  columns: Record<Column, number[]>;
  /** The columns that the options name. */
  chosen: ReadonlySet<string>;
  /** The first rows under the header. */
  sample: Row[];
}

/** The header must be within this many lines of the start. */
const TITLE_LINES = 200;

export const hasIp = (cell: string) => /\d+\.\d+\.\d+\.\d+|^[\da-f]*:[\da-f]*:[\da-f:]*:$|^[\da-f:]*::/i.test(cell);

/** A row with an address in it is a machine, and may hold a password, so no message quotes it as a header. */
const couldBeHeader = ({ cells }: Row) =>
  cells.filter(Boolean).length > 1 && !cells.some((cell) => hasIp(cell) || cell.includes("://") || parseMac(cell));

/** The row, and the separator, that give the most headings that we know. */
export function findHeader(file: string, text: string, options: SheetOptions, report: Report): Header | undefined {
  const given = Object.values(options.columns ?? {}).flat();
  const isKnown = (heading: string) =>
    given.some((wanted) => isSameHeading(wanted, heading)) || COLUMNS.some((column) => rankOf(column, heading) >= 0);
  const start = text.split("\n", TITLE_LINES).join("\n");
  let best: { row: Row; rows: Row[]; separator: string; score: number } | undefined;
  for (const separator of SEPARATORS) {
    const rows: Row[] = [];
    eachRow(start, separator, (row) => rows.push(row));
    for (const row of rows.filter(couldBeHeader)) {
      const score = new Set(row.cells.filter(Boolean).filter(isKnown)).size;
      if (score > (best?.score ?? (row === rows[0] ? -1 : 0))) best = { row, rows, separator, score };
    }
  }
  if (!best) return undefined;

  const { row, rows, separator } = best;
  const header: Header = {
    headings: row.cells,
    place: { file, line: row.line },
    separator,
    columns: Object.fromEntries(COLUMNS.map((column) => [column, []])) as unknown as Header["columns"],
    chosen: new Set(Object.keys(options.columns ?? {})),
    sample: rows.filter(({ line }) => line > row.line),
  };
  takeChosen(header, options, report);
  takeKnown(header);
  takeAddress(header, report);
  return header;
}

const isSameHeading = (a: string, b: string) => folded(a) !== "" && folded(a) === folded(b);

/** How `--column` names the column at this position: by its heading, or by its number where that is not enough. */
export function choiceOf({ headings }: Header, position: number): string {
  const heading = headings[position] ?? "";
  const isUnique = headings.filter((other) => isSameHeading(other, heading)).length === 1;
  return isUnique ? show(heading.replace(/\s+/g, " ")) : String(position + 1);
}

export const headingsOf = ({ headings }: Header) => headings.filter(Boolean).map(show).join(", ");

export const unusedPositions = ({ headings, columns }: Header) =>
  [...headings.keys()].filter((position) => !COLUMNS.some((column) => columns[column].includes(position)));

function takeChosen(header: Header, options: SheetOptions, report: Report): void {
  const { headings, place } = header;
  for (const column of COLUMNS) {
    for (const wanted of [options.columns?.[column] ?? []].flat().filter(Boolean)) {
      const named = [...headings.keys()].filter((position) => isSameHeading(wanted, headings[position] ?? ""));
      const numbered = /^[1-9]\d*$/.test(wanted) && Number(wanted) <= headings.length ? [Number(wanted) - 1] : [];
      const positions = named.length > 0 ? named : numbered;
      if (positions.length === 0) {
        report.fault(place, `No column has the heading ${show(wanted)}. Use one of ${headingsOf(header)}.`);
      } else if (column !== "password" && positions.some((position) => namesSecret(headings[position] ?? ""))) {
        report.fault(place, `The column ${show(wanted)} holds a secret, which is never written out. Choose another.`);
      } else header.columns[column].push(...positions);
    }
  }
}

function takeKnown(header: Header): void {
  const { headings, columns, chosen } = header;
  // The card that carries the address is still a port, and a host name may still name the node.
  const free = unusedPositions({ ...header, columns: { ...columns, link: [], hostname: [] } });
  for (const column of COLUMNS.filter((column) => !chosen.has(column) || column === "label")) {
    const fitting = free
      .map((position) => ({ position, rank: rankOf(column, headings[position] ?? "") }))
      .filter(({ rank }) => rank >= 0)
      .sort((a, b) => a.rank - b.rank);
    const taken = fitting.filter(({ rank }) => REPEATED.includes(column) || rank === fitting[0]?.rank);
    columns[column].push(...taken.map(({ position }) => position));
  }
  for (const column of keysOf(TELLING_VALUES).filter((column) => !chosen.has(column))) {
    const { heading, fits } = TELLING_VALUES[column];
    const isMeant = (position: number) =>
      !heading.test(folded(headings[position] ?? "")) || header.sample.some(({ cells }) => fits(cells[position] ?? ""));
    columns[column] = columns[column].filter(isMeant);
  }
}

/** These headings also stand over names, sizes, versions and watts, so only their values tell. */
const TELLING_VALUES = {
  dns: { heading: /./, fits: hasIp },
  disk: { heading: /./, fits: (cell: string) => cell.includes("/dev/") || /^(sd|vd|nvme)\w+$/.test(cell) },
  bios: { heading: /^bios$/, fits: (cell: string) => cell.includes("=") },
  power: { heading: /^power$/, fits: (cell: string) => /^(on|off)$/i.test(cell) },
};

/** A column that is headed just "Address" is the BMC's only where nothing else can be. */
function takeAddress(header: Header, report: Report): void {
  const { headings, columns, chosen, sample, place } = header;
  const position = unusedPositions(header).find((position) => folded(headings[position] ?? "") === "address");
  if (position === undefined) return;
  if (columns.bmc.length > 0 || chosen.has("bmc")) {
    const hasIps = sample.some(({ cells }) => hasIp(cells[position] ?? ""));
    if (hasIps && columns.ip.length === 0 && !chosen.has("ip")) columns.ip.push(position);
    return;
  }
  const hasScheme = sample.some(({ cells }) => cells[position]?.includes("://"));
  const hasRival =
    headings.some((heading, other) => other !== position && namesSomeIp(heading)) ||
    sample.some(({ cells }) =>
      cells.some((cell, other) => other !== position && /^[\d./]+$/.test(cell) && hasIp(cell)),
    );
  if (!hasScheme && hasRival) return;
  columns.bmc.push(position);
  if (!hasScheme) report.note(place, `The column ${choiceOf(header, position)} is taken for the BMC's address.`);
}
