// Reads a machine's hardware from its BMC. It never writes: every change stays Ironic's.
export { type Access, RedfishError, type Trouble } from "./client";
export {
  describeMachine,
  type Hardware,
  hasSerial,
  hostCards,
  isDell,
  isSameHardware,
  overlaid,
  serialsOf,
  UNKNOWN_HARDWARE,
} from "./hardware";
export { fromInventory } from "./inventory";
export { type Found, readHardware } from "./read";
