import {
  blocked,
  FAST_TRACK,
  fastTrackOf,
  isRedacted,
  refused,
  withWork,
  type Failure,
  type Journal,
} from "../../model";
import { setField, verb } from "../action";
import { sent } from "../attempts";
import { mayErase, stepName } from "../contract/effects";
import { withAgentBoot } from "./agent-boot";
import { withIntent, type Configuration, type Configurer, type Move } from "./configure";
import { refusalOfRelease } from "./firmware";
import { leaveMaintenance } from "./maintenance";

// A node goal on a node that holds a system. It never overwrites or undeploys that system.

const UNDEPLOY_FIRST = "Undeploy it first.";

function refusalWhileDeployed({ goal, batch, owesInspection }: Configuration): Failure | undefined {
  if (goal.state === "enroll" || goal.state === "manageable") {
    return blocked("deployed", `is deployed, so it cannot become ${goal.state}`, UNDEPLOY_FIRST, "state");
  }
  if (owesInspection) {
    const advice = `${UNDEPLOY_FIRST} An adopted node is inspected by detaching it and adopting it again.`;
    return blocked("deployed", "is deployed, and Ironic inspects only idle nodes", advice, "inspect");
  }
  const [field] = batch.purposes;
  const erasing = batch.steps.find(mayErase);
  if (erasing) return blocked("deployed", `is deployed, and ${stepName(erasing)} may erase it`, UNDEPLOY_FIRST, field);
  if (batch.steps.length === 0) return undefined;
  const flashes = batch.steps.some((step) => stepName(step) === "firmware.update");
  const capability = flashes ? "update the firmware of a running host" : "change the BIOS of a running host";
  const tooOld = refusalOfRelease(goal, capability, "undeploy the node first");
  if (tooOld) return { ...tooOld, obstacle: "deployed" };
  if (goal.allowReboot) return undefined;
  const advice = "Allow a reboot, or revert the change.";
  return blocked("deployed", "is deployed, and this change would reboot it", advice, field);
}

/** Puts the refusals that hold for any system before a state's own handler. */
const whileDeployed =
  (handler: Configurer): Configurer =>
  (configuration) => {
    const refusal = refusalWhileDeployed(configuration);
    return refusal ? { action: refusal } : handler(configuration);
  };

function serviceMove(configuration: Configuration): Move {
  const { node, goal, batch } = configuration;
  const first = leaveMaintenance(node, goal);
  if (first) return { action: first };
  const { steps, purposes, warnings, advice } = batch;
  const transition = { target: "service", service_steps: withAgentBoot(configuration, "service", steps) } as const;
  const action = { kind: "transition", transition, purposes, warnings, advice } as const;
  return withFastTrack(configuration, { journal: withIntent(configuration), action });
}

/** Older Ironic answers the agent of a servicing only under fast track, and otherwise leaves the host in the ramdisk. */
function withFastTrack({ node, goal }: Configuration, move: Move & { journal: Journal }): Move {
  const otherwise = "set IRONIC_FAST_TRACK=true if the server has fast track";
  const tooOld = refusalOfRelease(goal, "service a running host without fast track", otherwise);
  const fastTrack = fastTrackOf(node);
  if (!tooOld || (fastTrack ?? goal.serverHasFastTrack)) return move;
  // Credentials that cannot read it cannot set it either.
  if (isRedacted(node.driver_info)) return { action: tooOld };
  return { ...move, journal: withWork(move.journal, { fastTrack }), ops: [setField(FAST_TRACK, true)] };
}

export const serviceSystem = whileDeployed((configuration) =>
  configuration.batch.steps.length > 0 ? serviceMove(configuration) : undefined,
);

export const refuseServicing = whileDeployed(({ batch }) => {
  if (batch.steps.length === 0) return undefined;
  return { action: blocked("deployed", "cannot be serviced", "Bring it back to active first.", batch.purposes[0]) };
});

const STAYS_FAILED = refused(
  "could not leave its failed servicing",
  "Older Ironic cannot abort one. Service it again, with a change that works.",
);

export const afterFailedServicing = whileDeployed((configuration) => {
  const { node, journal, batch, attempts } = configuration;
  if (batch.steps.length > 0) return serviceMove(configuration);
  // A finished journal means that the servicing was somebody else's. Ours has been reverted, and is aborted.
  if (journal.phase === "ready") return undefined;
  if (sent(attempts, "abort")) return { action: STAYS_FAILED };
  return { action: leaveMaintenance(node) ?? verb("abort") };
});
