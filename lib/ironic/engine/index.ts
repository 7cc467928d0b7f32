// Carries the planner's decisions out.
export * from "./allocation/pool";
export * from "./deployment/cards";
export * from "./deployment/deployments";
export * from "./engine";
export * from "./node/bmc-trial";
export * from "./node/enrol";
export * from "./node/reboot";
export * from "./options";
export * from "./preflight";
export * from "./provisioner";
export * from "./reads/lookups";
export * from "./reads/snapshot";
export * from "./report/narrator";
export * from "./report/words";
export * from "./rollout/readiness";
export * from "./runs";
export * from "./site";
