export { inspect } from "./inspect";
export { power } from "./power";
export { clean, service } from "./steps";
