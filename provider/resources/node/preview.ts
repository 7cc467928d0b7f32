import { preview, previewEnrolment, type Observation, type Preview } from "../../../lib/ironic/planner";
import { atWorst, replaceUnknowns } from "../../common";
import { emptyState, isKnown, unknown, withoutUnknowns, type DraftStateOf, type Unknown } from "../../plugin";
import { portFields } from "../plain/port";
import { nodeGoal, removeGoal, type NodeChange } from "./goal";
import { nodeOf, type NodeMemory } from "./memory";
import { nodeSchema, type NodeDraft, type NodeSchema, type NodeState } from "./schema";

export type NodeDraftState = DraftStateOf<NodeSchema>;

export type ListedHardware = Pick<Observation, "bios" | "firmware">;

/** Without `listed`, the BIOS and the firmware are taken to differ from what the change names. */
export function previewNode(change: NodeChange, listed?: ListedHardware): Preview {
  const goal = nodeGoal(change);
  if (!change.prior) return previewEnrolment(goal);
  return preview({ node: change.node, ...listed }, goal);
}

export function previewRemoval(prior: NodeState, memory: Partial<NodeMemory>): Preview {
  // Terraform destroys an allocation before the node that it refers to.
  return preview({ node: { ...nodeOf(prior, memory), instance_uuid: null } }, removeGoal(prior));
}

const NOT_KNOWN = "not-known-yet";

/** The arguments that decide what a change does to the machine, each with the value that does the most. */
const WORST: Partial<NodeState> = {
  raid: {
    clear: null,
    hardware_volume: [],
    software_volume: [{ name: NOT_KNOWN, level: "1", size_gb: null, root: null, physical_disks: null }],
  },
  bios: { settings: { [NOT_KNOWN]: NOT_KNOWN }, types: null, virtualization: null, smt: null, sriov: null },
  firmware: [{ component: "bios", url: `file:///${NOT_KNOWN}`, version: null }],
  inspect: true,
  adopt: false,
  allow_reboot: true,
  overwrite: true,
  target_state: "available",
  target_power_state: "power off",
  automated_clean: true,
  retired: false,
  disable_power_off: false,
  raid_interface: null,
  inspect_interface: "agent",
};

const SOME_PORT = { ...emptyState(portFields), address: "00:00:00:00:00:00" };

/** Of an existing node, these decide too: they can reset its interfaces, or lead to a refusal. */
const DECIDING_LATER = ["driver", "resource_class", "maintenance", "drain"] as const;

/** The arguments that are not known yet, and on which the effects depend. */
export function undecidedArguments(prior: NodeState | null, planned: NodeDraftState): (keyof NodeState)[] {
  const names = [...(Object.keys(WORST) as (keyof NodeState)[]), ...(prior ? DECIDING_LATER : [])];
  const undecided = [...names.filter((name) => !isKnown(planned[name])), ...undecidedForInspection(planned)];
  // The BMC's address implies the RAID interface, which decides the steps that take volumes down.
  const takesRaidDown = isKnown(planned.raid) && planned.raid !== null && (prior !== null || planned.raid.clear);
  return takesRaidDown && bmcAddressOf(planned) === unknown ? [...undecided, "bmc"] : undecided;
}

/** These decide when a node is inspected, and how often. */
function undecidedForInspection(planned: NodeDraftState): (keyof NodeState)[] {
  if (!planned.inspect) return [];
  const { raid, port, fast_track, root_device, properties } = planned;
  const hintsMatter = fast_track === null && isKnown(raid) && Boolean(raid?.software_volume.length);
  const undecided: (keyof NodeState)[] = [];
  if (fast_track === unknown) undecided.push("fast_track");
  if (port === unknown) undecided.push("port");
  if (hintsMatter && !isKnown(root_device)) undecided.push("root_device");
  if (hintsMatter && !isKnown(properties)) undecided.push("properties");
  return undecided;
}

export function bmcAddressOf({ bmc }: Pick<NodeDraft, "bmc">): string | Unknown | undefined {
  return bmc === unknown ? unknown : bmc?.address;
}

/** The planned state with a value for each unknown one: the worst where it decides, and else the prior one. */
export function withStandIns(prior: NodeState | null, planned: NodeDraftState): NodeState {
  const standIns = { ...emptyState(nodeSchema), ...prior, ...WORST };
  if (bmcAddressOf(planned) !== unknown) standIns.bmc = withoutUnknowns(planned.bmc) as NodeState["bmc"];
  // A port whose address is not known yet still spares the node an inspection to find one.
  if (planned.port !== unknown && planned.port.length > 0 && standIns.port.length === 0) standIns.port = [SOME_PORT];
  return replaceUnknowns(planned, standIns);
}

/** For those who have only what a plan shows of the change. */
export function previewNodeDraft(prior: NodeState | null, planned: NodeDraftState): Preview {
  const result = previewNode({ prior, planned: withStandIns(prior, planned), memory: {}, node: nodeOf(prior, {}) });
  return undecidedArguments(prior, planned).length > 0 ? atWorst(result) : result;
}
