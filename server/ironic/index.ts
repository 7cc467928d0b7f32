export { type IronicAddress, IronicProcess } from "./process";
export { writeScripts } from "./scripts";
export * from "./settings";
