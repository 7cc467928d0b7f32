// The readers of install-config.yaml, Metal3 manifests and rack sheets.
export { INVENTORY_LIMIT, readEntries } from "./entries";
