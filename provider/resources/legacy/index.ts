export { moveAllocation } from "./allocation";
export { previewNodeV1Draft, previewNodeV1Removal } from "./node/plan";
export { type NodeV1, type NodeV1Draft, nodeV1Schema } from "./node/schema";
export { moveNode } from "./node/translate";
export { legacyResources } from "./resources";
