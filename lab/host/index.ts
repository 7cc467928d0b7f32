export { ensureDebianPackages, ensurePrograms } from "./debian";
export { ensureIronic, type IronicInstallation } from "./ironic";
export { ensureNewestIronic } from "./newest-ironic";
export { cacheFolder, onPath, runVisibly, SetupError } from "./programs";
