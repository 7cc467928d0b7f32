// Fields, rules and messages that resources, data sources and actions share.
export * from "./ailments";
export * from "./calls";
export * from "./drain";
export * from "./node-filter";
export * from "./raid";
export * from "./rules";
export * from "./shown-preview";
export * from "./step-fields";
export * from "./text";
export * from "./timeouts";
export * from "./warnings";
