// Reads a machine's hardware from its BMC. It never writes: every change stays Ironic's.
export * from "./client";
export * from "./events";
export * from "./hardware";
export * from "./inventory";
export { type Found, readHardware, systemsOf } from "./read";
export * from "./service";
