// The `/inventory` export. Every name here is promised, with every type that it reaches: see api-report.txt.
export type { InputFile } from "../input-file";
export { InvalidInputError, type Problem } from "../problem";
export type { HostSecrets, SecretReference } from "./hosts";
export { type Host, type HostList, type HostOptions, parseHosts, readHosts } from "./read";
