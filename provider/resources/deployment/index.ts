export { deployment } from "./resource";
export { deploymentSchema, type DeploymentSchema } from "./schema";
