// Connection settings from clouds.yaml and the OS_* variables.
export { authTypeOf } from "./credentials";
export { cloudOptions, type CloudSource, profileOptions } from "./options";
export { loadProfile, type Profile } from "./profile";
