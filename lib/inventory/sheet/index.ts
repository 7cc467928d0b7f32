// The reader of rack sheets.
export { readRackSheet, type SheetOptions, sheetOptionsSchema } from "./rack-sheet";
export { COLUMNS } from "./headings";
