export { moveAllocation } from "./allocation/move";
export { moveNode } from "./node/move";
export { legacyResources } from "./resources";
