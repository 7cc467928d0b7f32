export type { HostSecrets, SecretReference } from "./hosts";
export { type Host, type HostList, type HostOptions, parseHosts, readHosts } from "./read";
