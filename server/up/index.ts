export { backUp } from "./backup";
export { prepareSite, type Site, type SiteOptions, withSite } from "./site";
export { VIRTUAL_IMAGE } from "./virtual-machines";
