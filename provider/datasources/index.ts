export { biosData } from "./bios";
export { introspection } from "./introspection";
export { inventoryData } from "./inventory";
export { nodeData } from "./node";
export { nodesData } from "./nodes";
