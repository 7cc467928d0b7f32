import { parse } from "papaparse";
import { parseMac } from "../../ironic/model";
import { show } from "../../problem";
import { bmcAt, type HostEntry, labelOf, type Place, type Report } from "../hosts";

/** The headings of each column, without case, spaces or punctuation. Where a sheet has two, the earlier wins. */
const HEADINGS = {
  name: ["name", "nodename", "hostname", "node", "host", "server"],
  address: ["bmcaddress", "bmcurl", "bmcip", "bmc", "ipmiaddress", "ipmiip", "address"],
  user: ["bmcusername", "bmcuser", "ipmiusername", "ipmiuser", "username", "user"],
  mac: ["bootmacaddress", "bootmac", "pxemac", "macaddress", "macaddresses", "mac", "macs"],
  class: ["resourceclass", "class"],
  traits: ["traits", "trait"],
  password: ["bmcpassword", "ipmipassword", "password", "passwd", "pass", "pwd", "pw"],
};
type Column = keyof typeof HEADINGS;
type Columns = Partial<Record<Column, number>>;
const REQUIRED: Column[] = ["name", "address", "user", "mac"];

interface Row {
  cells: string[];
  place: Place;
}

const folded = (heading: string) => heading.toLowerCase().replace(/[^a-z\d]/g, "");

function columnsOf({ cells }: Row): Columns {
  const headings = cells.map(folded);
  return Object.fromEntries(
    Object.entries(HEADINGS).flatMap(([column, words]) => {
      const found = words.find((word) => headings.includes(word));
      return found ? [[column, headings.indexOf(found)]] : [];
    }),
  );
}

/** A table with a machine in each row. Its header may have a title above it. */
export function readRackSheet(file: string, text: string, report: Report): HostEntry[] {
  const rows = rowsOf(file, text, report);
  if (!rows) return [];
  const header = rows.find((row) => Object.keys(columnsOf(row)).length >= 3);
  const columns = header ? columnsOf(header) : {};
  const missing = REQUIRED.filter((column) => columns[column] === undefined);
  if (!header || missing.length > 0) {
    const cause = header
      ? `The header has no column for ${missing.join(", ")}.`
      : "This is not an install-config.yaml, Metal3 manifests, or a rack sheet with a header.";
    report.fault(header?.place ?? { file, line: 1 }, `${cause} A sheet's header is: name, BMC address, user, MAC`);
    return [];
  }

  const used = Object.values(columns);
  header.cells.forEach((heading, index) => {
    if (used.includes(index) || heading === "") return;
    if (used.some((other) => folded(header.cells[other] ?? "") === folded(heading))) {
      report.fault(header.place, `Two columns have the heading ${show(heading)}. Rename or remove one.`);
    } else report.note(header.place, `No equivalent, left out: the column ${show(heading)}`);
  });
  const start = rows.indexOf(header);
  for (const { place } of rows.slice(0, start)) report.note(place, "A row above the header is left out.");
  return rows
    .slice(start + 1)
    .filter((row) => row.cells.map(folded).join() !== header.cells.map(folded).join())
    .flatMap((row) => readRow(row, header, columns, report) ?? []);
}

function rowsOf(file: string, typed: string, report: Report): Row[] | undefined {
  // People type a space after the separator, and the parser would then take a quote for text.
  const text = typed.replace(/([,;\t|]) +"(?!")/g, '$1"');
  const rows: Row[] = [];
  let [line, offset, broken] = [1, 0, false];
  parse<string[]>(text, {
    delimitersToGuess: [",", ";", "\t", "|"],
    newline: "\n",
    skipEmptyLines: "greedy",
    step({ data, errors, meta }, parser) {
      const consumed = text.slice(offset, meta.cursor);
      const breaks = (part: string) => part.split("\n").length - 1;
      // The rows that the parser skipped come first.
      const place = { file, line: line + breaks(consumed.trimEnd()) - breaks(data.join("").trimEnd()) };
      [line, offset] = [line + breaks(consumed), meta.cursor];
      if (errors.some(({ type }) => type === "Quotes")) {
        report.fault(place, 'A quoted cell is not closed, or has text after its quote. Write a quote in a cell as "".');
        broken = true;
        parser.abort();
      }
      rows.push({ cells: data.map((cell) => cell.trim().replace(/^=?"(.*)"$/s, "$1")), place });
    },
  });
  return broken ? undefined : rows;
}

function readRow({ cells, place }: Row, header: Row, columns: Columns, report: Report): HostEntry | undefined {
  const cell = (column: Column) => cells[columns[column] ?? -1] ?? "";
  const refuse = (message: string) => void report.fault(place, message);
  if (cells[0]?.startsWith("#") && columns.name === 0)
    return void report.note(place, `Row ${place.line} starts with #, and is left out.`);
  if (!cell("address") && !cell("mac") && !cell("user")) {
    return void report.note(place, `Row ${place.line} has no BMC address, user or MAC, and is left out.`);
  }
  // In a row whose cells have slipped, any of them may be the password.
  if (columns.password !== undefined)
    for (const text of cells) for (const part of [text, ...listed(text)]) report.hide(part);
  if (cells.slice(header.cells.length).some(Boolean) || cells.length <= (columns.password ?? -1)) {
    const counts = `The row has ${cells.length} cells, and the header ${header.cells.length}.`;
    return refuse(`${counts} Give each column a cell, and put quotes around one that holds the separator.`);
  }
  const empty = REQUIRED.filter((column) => column !== "user" && !cell(column));
  if (empty.length > 0) return refuse(`The row has no ${empty.join(" and no ")}.`);

  if (/[:/]/.test(cell("user"))) return refuse("The user has a : or a /, as if with its password. Give only the name.");

  const macs = parseMac(cell("mac").replace(/\s/g, "")) ? [cell("mac").replace(/\s/g, "")] : listed(cell("mac"));
  if (/^(\d[.,]\d+E\+\d+|\d{7,11})$/i.test(cell("mac"))) {
    const fix = "Format the column as text and type it again, or write it with colons.";
    return refuse(`The MAC address ${show(cell("mac"))} has lost digits, as a number does in a spreadsheet. ${fix}`);
  }
  const traits = [...new Set(listed(cell("traits")).map((word) => traitOf(word, place, report)))];
  return {
    name: cell("name"),
    bmc: {
      ...bmcAt(cell("address"), cell("user") || undefined, place, report),
      password: cell("password"),
    },
    macs,
    settings: { resource_class: cell("class") || null, traits: traits.length > 0 ? traits : null },
    place,
  };
}

const listed = (text: string) => text.split(/[\s,;|]+/).filter(Boolean);

function traitOf(word: string, place: Place, report: Report): string {
  const plain = labelOf(word, "").toUpperCase();
  if (!plain) return word;
  if (/^(CUSTOM|COMPUTE|HW|MISC|OWNER|STORAGE)_/.test(plain)) return plain;
  report.note(place, "A trait that is not a standard one gets the prefix CUSTOM_, as Ironic demands.");
  return `CUSTOM_${plain}`;
}
