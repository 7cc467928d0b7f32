export { cached, cacheFolder, placeFor } from "./cache";
export { ensureDebianPackages, ensurePrograms } from "./debian";
export { bootstrapDebian, type Packages, unpackPackages, writeRunner } from "./debian-tree";
export { ensureIronic, ensurePreferredIronic, type IronicInstallation } from "./ironic";
export { ensureNewestIronic } from "./newest-ironic";
export { requireLinux } from "./platform";
export { advising, isolatedEnvironment, onPath, runQuietly, runVisibly, SetupError } from "./programs";
