export { previewCreation, previewDeploymentDraft, previewUndeployDraft, withDeploymentStandIns } from "./preview";
export { deployment } from "./resource";
export { type DeploymentDraftState, deploymentSchema, type DeploymentSchema, type DeploymentState } from "./schema";
