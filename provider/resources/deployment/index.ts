export { previewCreation, previewDeploymentDraft, previewUndeployDraft, withDeploymentStandIns } from "./plan/preview";
export { deployment } from "./resource";
export { type DeploymentDraftState, deploymentSchema, type DeploymentSchema, type DeploymentState } from "./schema";
