export { prepareSite, requireLinux, shellWord, type Site, type SiteOptions, withSite } from "./site";
export { VIRTUAL_IMAGE } from "./virtual-machines";
