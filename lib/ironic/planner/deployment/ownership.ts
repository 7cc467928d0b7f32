import {
  bearsMark,
  type Claim,
  holdsSystem,
  isDeployed,
  isHalfDeployed,
  isIn,
  keepsImage,
  type Node,
  occupied,
  readClaim,
  refused,
  type SystemMark,
  UNDEPLOY,
} from "../../model";

// The one rule for whose a system is. Every write to a running system goes by it.

/** Who asks for a change, and so which systems it may touch. */
export interface Owner {
  /** The ID in this deployment's claim. It tells the deployment from any other that the node may carry later. */
  id: string;
  /** The `since` of an unfinished claim whose installation is known to have been started by this deployment. */
  startedByUs?: string | null | undefined;
  /**
   * What else counts as its own. A mark is for a system that was imported, and "any unclaimed system" for one that
   * has not been seen yet. The last three are for the library's callers, who keep no ID and answer for the node they name.
   */
  also?:
    SystemMark | "any unclaimed system" | "any failed first attempt" | "any claimed system" | "any system" | undefined;
}

/** Whether what the node carries is the owner's: a system, the claim for one, or an undeploy. */
export function owns({ id, also, startedByUs }: Owner, node: Node): boolean {
  if (also === "any system") return true;
  const claim = readClaim(node);
  if (also === "any claimed system" && claim?.id !== id) {
    return !holdsSystem(node) || (claim !== undefined && !mayBeOvertaken(claim, node));
  }
  if (claim?.id === id) return claim.since === startedByUs || !mayBeOvertaken(claim, node);
  if (also === "any failed first attempt") return isIn(node, "deploy failed") && isHalfDeployed(node);
  if (claim) return false;
  if (!holdsSystem(node) && UNDEPLOY.read(node)?.id === id) return true;
  if (!isDeployed(node) || also === undefined) return false;
  return typeof also === "object" ? bearsMark(node, also) : also === "any unclaimed system";
}

/** A claim that was left on an available node does not prove that the deployment which followed was its own. */
function mayBeOvertaken(claim: Claim, node: Node): boolean {
  return claim.phase === "deploying" && claim.change !== "rebuild" && isDeployed(node) && !keepsImage(claim, node);
}

export const FOREIGN = refused("now carries another deployment", "It was left as it is. Refresh, and plan again.");

const UNCLAIMED = refused(
  "runs a system that was adopted, or installed by another tool",
  'It was left as it is. To erase it all the same, pass the option "force".',
  "force",
);

/** The refusal for a system that is not the owner's. */
export const refusalOfOwner = ({ also }: Owner) => (also === "any claimed system" ? UNCLAIMED : FOREIGN);

export const OCCUPIED = occupied("is already deployed", "It was left as it is. Take it over, or undeploy it first.");

/**
 * The system that an allocation's node was last seen to hold: null for none, and undefined in state from the first
 * release, which did not look.
 */
export type AllocatedSystem = Owner | null | undefined;

/** Whether the node holds a system that was deployed under this allocation, so that the allocation may be put back. */
export function isDeployedUnder(allocation: string, system: AllocatedSystem, node: Node): boolean {
  if (!holdsSystem(node) || (node.instance_uuid ?? allocation) !== allocation) return false;
  const claimed = readClaim(node)?.allocation;
  if (claimed === allocation) return true;
  // With nothing to go by, dropping the allocation would lead to a reinstall, and putting it back erases nothing.
  if (system === undefined) return claimed === undefined;
  return system !== null && owns(system, node);
}
