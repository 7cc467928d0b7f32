export { resources } from "./resources";
