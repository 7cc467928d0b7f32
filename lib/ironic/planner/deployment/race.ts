import { CLAIM, type Claim, failed, fingerprint, hasStarted, isDeployed, isSettled, progressDigest } from "../../model";
import { type Action, patchOf, setField, type TransitionWrite } from "../action";
import { lastInstallation } from "../attempts";
import type { DeployGoal, Situation } from "../goal";
import { hasClaimed } from "./instance-info";
import { OCCUPIED } from "./ownership";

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
