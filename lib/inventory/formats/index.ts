// Tells the formats of inventory files apart, and reads those that are YAML or JSON.
export { COLUMNS, type SheetOptions, sheetOptionsSchema } from "../sheet";
export { INVENTORY_LIMIT, readEntries } from "./entries";
