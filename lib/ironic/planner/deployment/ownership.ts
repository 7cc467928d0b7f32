import {
  bearsMark,
  CLAIM,
  failed,
  hasStarted,
  holdsSystem,
  isDeployed,
  isHalfDeployed,
  isIn,
  isSettled,
  keepsImage,
  occupied,
  progressDigest,
  readClaim,
  refused,
  UNDEPLOY,
  type Claim,
  type Node,
  type SystemMark,
} from "../../model";
import { patchOf, setField, type Action, type TransitionWrite } from "../action";
import { lastInstallation } from "../attempts";
import type { DeployGoal, Situation } from "../goal";
import { hasClaimed } from "./instance-info";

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

// Ironic has no compare-and-swap, so two clients may both describe a system to one node before either sends its verb.
// Only one verb is accepted, and it installs the later description with its own config drive.

const MIXED = failed(
  "was deployed while another client changed its instance_info",
  "It may hold their image with our user data. Install it again.",
);

/** What a settled node with a system needs first, if another client got between this run's claim and its verb. */
export function afterRace(situation: Situation<DeployGoal>): Action | undefined {
  const { node, attempts } = situation;
  const claim = CLAIM.read(node);
  if (claim?.phase !== "deploying" || !isDeployed(node) || !isSettled(node)) return undefined;
  const ourVerb = lastInstallation(attempts);
  return ourVerb ? afterOurVerb(situation, claim, ourVerb) : withoutOurVerb(situation, claim);
}

/** The installation is ours, whoever described it. */
function afterOurVerb({ goal }: Situation<DeployGoal>, claim: Claim, verb: TransitionWrite): Action | undefined {
  const { id } = goal.owner;
  // A later claim is for a later installation.
  if (claim.since !== verb.since) return undefined;
  const asDescribed = claim.fingerprint === goal.fingerprint;
  if (claim.id === id && (asDescribed || !claim.fingerprint)) return asDescribed ? undefined : MIXED;
  return patchOf([
    CLAIM.op({ ...claim, id, disowned: undefined, fingerprint: asDescribed ? claim.fingerprint : undefined }),
  ]);
}

/** Somebody else's verb has installed under our claim, which must not lead a later run to take the system for ours. */
function withoutOurVerb(situation: Situation<DeployGoal>, claim: Claim): Action | undefined {
  const { node, goal, attempts } = situation;
  const { id } = goal.owner;
  const overtaken = hasClaimed(attempts) && hasStarted(claim, node);
  // A system that was ours before stays ours, and is simply announced again.
  if (!overtaken || claim.id !== id || claim.change === "rebuild") return undefined;
  if (claim.disowned) return OCCUPIED;
  // The other client may be about to take the claim, and Ironic would let a patch at the same moment undo that.
  return awaitOtherRun(situation) ?? patchOf([setField(`${CLAIM.path}/disowned`, true)]);
}

/** Work that has no end on record may be a live run's. That run gets the time to finish before anything is taken over. */
export function awaitOtherRun({ node, attempts }: Situation): Action | undefined {
  const digest = progressDigest(node);
  const hasWaited = attempts.some((attempt) => attempt.kind === "await-other-run" && attempt.digest === digest);
  return hasWaited ? undefined : { kind: "await-other-run", digest };
}
