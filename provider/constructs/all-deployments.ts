import { Lazy, TerraformLocal } from "cdktf";
import type { Construct } from "constructs";
import { IronicDeployment } from "./generated";

/** A resource that has moved to another address is left out of the stack, and nothing may refer to it. */
const isWritten = (resource: IronicDeployment) => (resource.toTerraform() as { resource?: object }).resource;

/**
 * One address for all the deployments in `scope`, since CDKTF takes one from each entry of `dependsOn`. Terraform waits
 * for whatever a local value refers to, and keeps nothing of it in the state.
 */
export function allDeployments(scope: Construct): TerraformLocal {
  const produce = () =>
    scope.node
      .findAll()
      .filter((construct) => construct instanceof IronicDeployment)
      .filter(isWritten)
      .map(({ fqn }) => fqn);
  return new TerraformLocal(scope, "all-deployments", Lazy.anyValue({ produce }));
}
