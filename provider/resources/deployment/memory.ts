import { hasStarted, type Node, readClaim } from "../../../lib/ironic/model";
import { memory } from "../memory";

export interface DeploymentMemory {
  /** No update has run since the import. The next one takes the configuration's word for what is installed. */
  imported: boolean;
  /** `on_destroy` defaults to `keep`. */
  keeps: boolean;
  /** The ID in our claim on the node. A system that something else installed has none. */
  claim: string;
  /** An installation that a run of ours began and did not see through. */
  unfinished: { started: boolean; fingerprint?: string | undefined };
  nodeName: string | null;
}

export const { recall: recallDeployment, remember: rememberDeployment } = memory<DeploymentMemory>();

export function factsAbout(node: Node): Partial<DeploymentMemory> {
  const claim = readClaim(node);
  const unfinished =
    claim?.phase === "deploying" ? { started: hasStarted(claim, node), fingerprint: claim.fingerprint } : undefined;
  return { claim: claim?.id, unfinished, nodeName: node.name };
}
