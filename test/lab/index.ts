export { type Certificates, makeCertificates } from "./certificates";
export { freePort, serve } from "./http";
export { createLab, type Lab, type LabAddress, type LabOptions, startLab } from "./lab";
export { Machine, type MachineOptions } from "./machine/machine";
export { startMachine, type VirtualMachine } from "./machine/start";
export { inventoryOf, storeInventory } from "./inventory";
export { mastersVariables } from "./masters";
