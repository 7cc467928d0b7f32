// Presents machines that something other than Ironic runs to the engine.
export { abilitiesFor, type Ability, requireAbilities } from "./backend";
export { backendClient } from "./adapter";
export type { Backend, MachineHardware, Installation, Job, Machine, Registration, TryAgain } from "./backend";
export { checkedBackend } from "./checked";
