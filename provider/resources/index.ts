export type { NodeFacts } from "./memory";
export { resources } from "./resources";
