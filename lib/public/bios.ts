// The `/bios` export. Every name here is promised, with every type that it reaches: see api-report.txt.
export {
  type BiosAttribute,
  type BiosOptions,
  type BiosPlan,
  type BiosRequest,
  type BiosSetting,
  type BiosValue,
  fromMetal3,
  planBios,
} from "../bios";
export { InvalidInputError, type Problem } from "../problem";
export type { Step } from "../step";
