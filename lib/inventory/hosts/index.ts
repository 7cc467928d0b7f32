// Machines as inventory files describe them, whatever the format. It loads no parser.
export * from "./adoption";
export * from "./clashes";
export * from "./garbled";
export * from "./host";
export * from "./names";
export * from "./naming";
export * from "./report";
export * from "./simple-network";
