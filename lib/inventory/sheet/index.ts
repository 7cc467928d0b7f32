// The reader of rack sheets.
export { type SheetOptions, sheetOptionsSchema } from "./rack-sheet";
export { readRackSheet } from "./rack-sheet";
