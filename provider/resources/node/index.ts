export { createNode, deleteNode, updateNode } from "./apply";
export { importedNode, nodeToImport } from "./import";
export { rememberNode } from "./memory";
export { planNode, planNodeRemoval } from "./plan";
export { type NodeDraftState, previewNodeDraft, previewRemoval } from "./preview";
export { readNode } from "./read";
export { node } from "./resource";
export { nodeSchema, type NodeSchema, type NodeState } from "./schema";
export { validateNode } from "./validate";
