// Machines as inventory files describe them, whatever the format. It loads no parser.
export * from "./clashes";
export * from "./host";
export * from "./names";
export * from "./report";
export * from "./simple-network";
