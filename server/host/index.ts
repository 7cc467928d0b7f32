export * from "./cache";
export * from "./debian";
export * from "./debian-tree";
export * from "./ironic";
export * from "./packed-programs";
export * from "./programs";
