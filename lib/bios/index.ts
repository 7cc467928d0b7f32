export { type BiosAttribute, isPassword } from "./attribute";
export { type FirmwareImage, firmwareImages, firmwareSteps, isVersion } from "./firmware";
export { type BiosOptions, type BiosPlan, type BiosSetting, planBios } from "./plan";
export { type BiosRequest, type BiosValue, fromMetal3, parseBios } from "./request";
export { observedBios, verifyBios } from "./verify";
