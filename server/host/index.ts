export * from "./cache";
export * from "./debian";
export * from "./debian-tree";
export * from "./ironic";
export * from "./programs";
