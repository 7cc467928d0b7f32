export { backUp } from "./backup";
export { prepareSite, runSite } from "./run";
export type { Site, SiteOptions } from "./site";
export { TESTED } from "./tested";
export { VIRTUAL_IMAGE } from "./virtual-machines";
