import { parseBoolean } from "../../input";
import { throwInvalid } from "../../problem";
import { listed } from "../hosts";
import { choiceOf, type Header } from "./header";
import type { Column } from "./headings";

/** What people and spreadsheets put in a cell to say that it has no value. */
export const isPlaceholder = (cell: string) => /^(:?[-–—]+:?|\?+|#?n\/a|tb[adc]|none|null|unknown)$/i.test(cell);

/** Any text may be one of these, "none" and "unknown" included. RAID that is "none" must not get the default. */
const VERBATIM: readonly Column[] = ["name", "user", "password", "class", "ready", "raid"];

/** An apostrophe keeps a spreadsheet from taking a cell for a formula, and is no part of the value. */
const unguarded = (cell: string) => cell.replace(/^'(?=[=+@-])/, "");

export const yesOrNo = (text: string) =>
  parseBoolean(text.replace(/^(enabled?|x|✓)$/i, "yes").replace(/^disabled?$/i, "no"));

/** It does not quote the cell, which in a row that has slipped may be a password. */
export function refuseCell(column: Column, fault: string): never {
  return throwInvalid([], `The value for ${column} ${fault}, or ignore that column with --column ${column}=`);
}

/** A row's values, by what their columns mean. */
export class Cells {
  constructor(
    readonly header: Header,
    private readonly cells: readonly string[],
    private readonly defaults: Readonly<Record<string, string>> = {},
  ) {}

  /** The cells of a column that have a value. */
  filled(column: Column): { position: number; value: string }[] {
    const isVerbatim = VERBATIM.includes(column);
    return this.header.columns[column]
      .map((position) => ({ position, cell: this.cells[position] ?? "" }))
      .map(({ position, cell }) => ({ position, value: isVerbatim ? cell : unguarded(cell) }))
      .filter(({ value }) => value !== "" && (isVerbatim || !isPlaceholder(value)));
  }

  /** Where several columns have one meaning, the longest value is the one that says the most. */
  value(column: Column): string | undefined {
    const values = this.filled(column).map(({ value }) => value);
    return values.sort((a, b) => b.length - a.length)[0] ?? (this.defaults[column] || undefined);
  }

  /** A cell of yes or no. Throws on other text. */
  flag(column: Column): boolean | undefined {
    const text = this.value(column);
    return text === undefined
      ? undefined
      : (yesOrNo(text) ?? refuseCell(column, "is neither yes nor no. Write one of them"));
  }

  /** The items in all the cells of a column. */
  list(column: Column): string[] {
    const items = this.filled(column).flatMap(({ value }) => listed(value));
    return items.length > 0 ? items : listed(this.defaults[column] ?? "");
  }

  /** The question to ask if two columns with one meaning disagree in this row. */
  doubt(column: Column): string | undefined {
    const filled = this.filled(column);
    if (filled.length < 2) return undefined;
    const longest = this.value(column) ?? "";
    const agrees = (value: string) => value === longest || (column === "bmc" && longest.split(/[/:]/).includes(value));
    if (filled.every(({ value }) => agrees(value))) return undefined;
    const choices = filled.map(({ position }) => `--column ${column}=${choiceOf(this.header, position)}`);
    return `Which column is the ${column}? Several could be, and they differ. Choose ${choices.join(" or ")}.`;
  }
}
