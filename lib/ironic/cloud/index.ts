// Connection settings from clouds.yaml, and from the OS_* and IRONIC_* variables.
export { authTypeOf } from "./credentials";
export { cloudOptions, type CloudSource } from "./options";
export { loadProfile } from "./profile";
export { connectionOptions } from "./settings";
