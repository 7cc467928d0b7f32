// The `/inventory` export. Every name here is promised, with every type that it reaches: see api-report.txt.
export type { InputFile } from "../input-file";
export {
  type Host,
  type HostList,
  type HostOptions,
  type HostSecrets,
  parseHosts,
  readHosts,
  type SecretReference,
} from "../inventory";
export { InvalidInputError, type Problem } from "../problem";
