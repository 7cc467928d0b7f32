export { freePort } from "../../server/http";
export { type Certificates, makeCertificates } from "./certificates";
export { serve } from "../../lab/http";
export { createLab, type Lab, type LabAddress, type LabOptions, startLab } from "./lab";
export { Machine, type MachineOptions } from "../../lab/machine/machine";
export { startMachine, type StartOptions, type VirtualMachine } from "../../lab/machine/start";
export { inventoryOf } from "../../lab/machine/inventory";
export { storeInventory } from "./inventory";
export { mastersVariables } from "./masters";
