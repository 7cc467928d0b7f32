export { moveAllocation } from "./allocation/move";
export { moveNode } from "./node/move";
export { previewNodeV1Draft, previewNodeV1Removal } from "./node/plan";
export { type NodeV1, type NodeV1Draft, nodeV1Schema } from "./node/schema";
export { legacyResources } from "./resources";
