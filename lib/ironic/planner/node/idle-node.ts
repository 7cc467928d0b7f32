import { isDeepStrictEqual } from "node:util";
import { withoutBlanks } from "../../../json";
import { type Failure, isIn, refused, withWork } from "../../model";
import { verb } from "../action";
import { attempted, sent } from "../attempts";
import { inspectsInBand } from "../contract/effects";
import type { NodeGoal } from "../goal";
import { withAgentBoot } from "./agent-boot";
import { type Configuration, type Configurer, inspectionBoots, type Move, withIntent } from "./configure";
import { mayLearnDrives } from "./drives";
import { keepsInventory, mayLackPorts } from "./inspection";
import { leaveMaintenance } from "./maintenance";
import { nextListedPort } from "./ports";
import { switchPower } from "./power";

// A node goal on a node that holds no system.

/** The state to end in. A node that was available when the change began goes back there unasked. */
function targetOf({ node, goal, journal }: Configuration): NodeGoal["state"] {
  const target = goal.state ?? (journal.work?.wasAvailable ? "available" : undefined);
  // Ironic neither retires a node that is available, nor makes a retired one available.
  const inPool = (target ?? node.provision_state) === "available";
  return inPool && goal.settings?.retired ? "manageable" : target;
}

function hasWork({ node, goal, batch, owesInspection }: Configuration): boolean {
  // BIOS settings cannot be compared before Ironic has verified the BMC.
  const biosUnread = goal.bios !== undefined && isIn(node, "enroll");
  return owesInspection || batch.steps.length > 0 || biosUnread;
}

function staysRetired({ node, goal }: Configuration): boolean {
  return node.retired === true && goal.settings?.retired !== false && !goal.previous?.retired;
}

const RETIRED = refused("is retired, so it cannot become available", 'Set "retired" to false first.', "state");

/** Puts what all idle states have in common before a state's own move. */
const whileIdle =
  (move: (configuration: Configuration) => Move): Configurer =>
  (configuration) => {
    const { node, goal } = configuration;
    const target = targetOf(configuration);
    if (!hasWork(configuration) && (target === undefined || target === node.provision_state)) return undefined;
    if (target === "enroll") {
      const advice = "A node cannot go back to enroll, nor be configured or inspected there. Use manageable.";
      return { action: refused("cannot be kept in enroll", advice, "state") };
    }
    if (target === "available" && staysRetired(configuration)) return { action: RETIRED };
    const first = target === "adopted" ? refusalToAdopt(configuration) : leaveMaintenance(node, goal);
    return first ? { action: first } : move(configuration);
  };

export const manageFirst = whileIdle(({ node, goal, journal }) => {
  const leavesAvailable = isIn(node, "available") && goal.state !== "adopted";
  const wasAvailable = leavesAvailable || journal.work?.wasAvailable;
  return { journal: withWork(journal, { wasAvailable }), action: verb("manage") };
});

export const work = whileIdle((configuration) => {
  if (configuration.goal.state === "adopted") return adopt(configuration);
  if (configuration.batch.steps.length > 0) return inspectFirst(configuration) ?? clean(configuration);
  return configuration.owesInspection ? inspect(configuration) : provide(configuration);
});

function inspectFirst(configuration: Configuration): Move | undefined {
  const { ports, batch, attempts, owesInspection } = configuration;
  if (mayLearnDrives(configuration)) return inspect(configuration);
  if (!owesInspection) return undefined;
  if (keepsInventory(configuration, batch)) return inspect(configuration);
  if (!mayLackPorts(configuration) || sent(attempts, "inspect")) return undefined;
  if (!ports) return { action: { kind: "read", part: "ports" } };
  const listed =
    ports.length === 0 || attempted(attempts, "create-port") ? nextListedPort(configuration, ports) : undefined;
  if (listed) return { action: listed };
  return ports.length === 0 ? inspect(configuration) : undefined;
}

export const afterFailedAdoption: Configurer = (configuration) => {
  const target = targetOf(configuration);
  if (target === "adopted" || (!hasWork(configuration) && target !== "available")) return manageFirst(configuration);
  return { action: refused("may be running a system", "Adopt it again, or make it manageable first.", "state") };
};

function clean(configuration: Configuration): Move {
  const { node, batch, attempts } = configuration;
  const { raidInterface, logicalDisks, steps, purposes, warnings, advice } = batch;
  const keeps = keepsInventory(configuration, batch) || undefined;
  // An inspection that came first only for the ports is made again, to show what these steps leave.
  const owed = !keeps && sent(attempts, "inspect") ? { inspectAfter: node.inspection_finished_at } : {};
  const record = {
    journal: withWork(withIntent(configuration, keeps), owed),
    fields: withoutBlanks({ raid_interface: raidInterface }),
  };
  const onRecord = isDeepStrictEqual(node.target_raid_config.logical_disks ?? [], logicalDisks);
  if (logicalDisks && !onRecord && !attempted(attempts, "set-raid")) {
    return { ...record, action: { kind: "set-raid", logicalDisks } };
  }
  const transition = { target: "clean", clean_steps: withAgentBoot(configuration, "clean", steps) } as const;
  return { ...record, action: { kind: "transition", transition, purposes, warnings, advice, keepsInventory: keeps } };
}

function inspect({ node, goal, journal }: Configuration): Move {
  // A first inspection is its own evidence.
  const first = goal.inspect === "once" && !node.inspection_finished_at;
  const owed = first ? {} : { inspectAfter: node.inspection_finished_at };
  const move = { journal: withWork(journal, owed), action: verb("inspect") };
  // When an inspection through the BMC fails, newer Ironic tidies up after an agent that it never booted, and cuts the power.
  const isRunning = node.power_state === "power on" && (goal.state === "adopted" || journal.mayBeInUse);
  if (!isRunning || inspectsInBand(node.inspect_interface) || node.disable_power_off !== false) return move;
  return { ...move, journal: withWork(move.journal, { keptOn: true }), fields: { disable_power_off: true } };
}

function provide({ node, goal, journal }: Configuration): Move {
  const { wasAvailable, raidTouched, automatedClean = node.automated_clean } = journal.work ?? {};
  if (!(wasAvailable ?? goal.restores) || raidTouched || goal.cannotSkipCleaning)
    return { journal: withWork(journal, {}), action: verb("provide") };
  // The disks were clean when this change began, and it has not touched them: erasing them again could take hours.
  return {
    journal: withWork(journal, { automatedClean }),
    fields: { automated_clean: false },
    action: verb("provide"),
  };
}

function refusalToAdopt(configuration: Configuration): Failure | undefined {
  const { node, goal } = configuration;
  if (goal.raid) return refused("is being adopted, and RAID would erase it", "Leave RAID out.", "raid");
  if (!inspectionBoots(configuration) || goal.allowReboot) return undefined;
  const advice = "Allow a reboot, choose an out-of-band inspect interface such as redfish, or do not inspect.";
  return refused(`would be rebooted by ${node.inspect_interface} inspection`, advice, "inspect");
}

/** BIOS and firmware wait until the node is active, and are then serviced. */
function adopt(configuration: Configuration): Move {
  const { node, journal, owesInspection } = configuration;
  if (!owesInspection) return { action: switchPower(configuration, journal.work?.power) ?? verb("adopt") };

  // An inspection that boots the machine leaves it off, so the power state is noted to be put back.
  const seen = node.power_state === "power on" || node.power_state === "power off" ? node.power_state : undefined;
  const power = journal.work?.power ?? (inspectionBoots(configuration) ? seen : undefined);
  return inspect({ ...configuration, journal: withWork(journal, { power }) });
}
