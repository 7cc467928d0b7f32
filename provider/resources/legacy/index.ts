// The types of openshift-metal3/ironic. Each translates its values, and calls the handlers of its successor.
export { allocationV1, moveAllocation } from "./allocation";
export { previewNodeV1Draft, previewNodeV1Removal } from "./node/plan";
export { type NodeV1, type NodeV1Draft, nodeV1Schema } from "./node/schema";
export { moveNode } from "./node/translate";
export { nodeV1 } from "./node/resource";
export { portV1 } from "./port";
