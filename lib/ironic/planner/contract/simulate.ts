import type { BiosValue } from "../../../bios";
import { asJson, entry, type Json, type JsonObject } from "../../../json";
import {
  isIn,
  perInterface,
  portWith,
  powerStateAfter,
  raidStamp,
  readJournal,
  VERBS,
  type BusyState,
  type InterfaceField,
  type ListedBiosSetting,
  type Node,
  type PatchOp,
  type ProvisionState,
  type Transition,
} from "../../model";
import type { Observation, TransitionWrite, Write } from "../action";
import { outdates } from "../node/look";
import { inspectsInBand, stepName } from "./effects";

// Ironic as the planner expects it to behave when nothing goes wrong. Pure: it is what a preview runs against.

/** The interfaces that the server gives a node that names none. The API does not tell them in advance. */
export type ServerDefaults = Partial<Record<InterfaceField, string>>;

/** The node once a write and all that it starts have finished. Null when the node is gone. */
export function simulate(observation: Observation, write: Write, defaults: ServerDefaults): Observation | null {
  const { node, ports = [], vifs = [] } = observation;
  const changed = (values: Partial<Node>) => ({ ...observation, node: { ...node, ...values } });
  switch (write.kind) {
    case "patch":
      return changed(patchedNode(node, write.ops, defaults));
    case "set-traits":
      return changed({ traits: [...write.traits] });
    case "create-port":
      return {
        ...observation,
        ports: [...ports, portWith({ ...write.port, uuid: write.port.address, node_uuid: node.uuid })],
      };
    case "patch-port":
      return {
        ...observation,
        ports: ports.map((port) => (port.uuid === write.uuid ? patched(port, write.ops) : port)),
      };
    case "delete-port":
      return { ...observation, ports: ports.filter((port) => port.uuid !== write.uuid) };
    case "attach-vif":
      return { ...observation, vifs: [...vifs, write.id] };
    case "detach-vif":
      return { ...observation, vifs: vifs.filter((id) => id !== write.id) };
    case "set-raid":
      return changed({ target_raid_config: { logical_disks: asJson(write.logicalDisks) } });
    case "set-maintenance":
      return changed({ maintenance: true, maintenance_reason: write.reason });
    case "clear-maintenance":
      return changed({ maintenance: false, maintenance_reason: null, fault: null });
    case "power":
      return changed({ power_state: powerStateAfter(write.target), last_error: null });
    case "transition":
      return { ...changed(afterTransition(node, write.transition)), ...partsAfter(observation, write) };
    case "allocate":
      return changed({ instance_uuid: write.allocation.uuid, allocation_uuid: write.allocation.uuid });
    case "delete":
      return null;
  }
}

/** What the machine will show after a verb is not known yet. */
function partsAfter(observation: Observation, write: TransitionWrite) {
  const hardware = observation.hardware && !outdates(observation.hardware, write) ? observation.hardware : null;
  const firmware = write.purposes?.includes("firmware") ? {} : observation.firmware;
  return { bios: biosAfter(observation, write.transition), firmware, hardware };
}

/** Gives each interface that is not known its default. */
export function withServerDefaults(node: Node, defaults: ServerDefaults): Node {
  return { ...node, ...perInterface((field) => node[field] ?? defaults[field] ?? null) };
}

function patchedNode(node: Node, ops: readonly PatchOp[], defaults: ServerDefaults): Node {
  const newDriver = ops.some(({ path }) => path === "/driver");
  const start = newDriver ? { ...node, ...perInterface(() => null) } : node;
  return withServerDefaults(patched(start, ops), defaults);
}

/** The object as a patch leaves it. Ironic takes `__proto__` as a key like any other, which immutable-json-patch does not. */
export function patched<T extends object>(object: T, ops: readonly PatchOp[]): T {
  const apply = (map: JsonObject, op: PatchOp) => {
    const keys = op.path.split("/").slice(1);
    // A field that is removed turns null, and a key inside one goes.
    const removed = keys.length === 1 ? null : undefined;
    return withValue(map, keys, op.op === "add" ? op.value : removed);
  };
  return ops.reduce(apply, object as JsonObject) as T;
}

function withValue(map: JsonObject, [key = "", ...deeper]: string[], value: Json | undefined): JsonObject {
  const inner = deeper.length > 0 ? withValue(entry(map, key) as JsonObject, deeper, value) : value;
  if (inner !== undefined) return { ...map, [key]: inner };
  return Object.fromEntries(Object.entries(map).filter(([other]) => other !== key));
}

function afterTransition(node: Node, { target }: Transition): Node {
  if (target === "abort") return movedTo(node, abortedState(node));
  const target_provision_state = target === "clean" ? "manageable" : null;
  return finishWork({ ...node, provision_state: VERBS[target].starts, target_provision_state });
}

function abortedState(node: Node): ProvisionState {
  if (isIn(node, "service failed")) return "active";
  return isIn(node, "inspect wait") ? "inspect failed" : "clean failed";
}

const later = (stamp: string | null) => `${stamp ?? ""}+`;

function movedTo(node: Node, provision_state: ProvisionState): Node {
  return {
    ...node,
    provision_state,
    target_provision_state: null,
    provision_updated_at: later(node.provision_updated_at),
    last_error: null,
  };
}

/** Ironic knows the power state, and we do not. Whichever is wanted then has to be asked for. */
const ON_OR_OFF = "power on or off";

type Ending = (node: Node) => Node;

const adopted: Ending = (node) => movedTo(node, "active");
const rescued: Ending = (node) => movedTo(node, "rescue");

const verified: Ending = (node) => ({ ...movedTo(node, "manageable"), power_state: node.power_state ?? ON_OR_OFF });

const inspected: Ending = (node) => ({
  ...movedTo(node, "manageable"),
  inspection_finished_at: later(node.inspection_finished_at),
  power_state: inspectsInBand(node.inspect_interface) ? ON_OR_OFF : node.power_state,
});

/** Whether a cleaning leaves the machine off depends on the server. */
const cleaned: Ending = (node) => {
  const manual = node.target_provision_state === "manageable";
  if (manual) return { ...movedTo(node, "manageable"), raid_config: raidAfter(node), power_state: ON_OR_OFF };
  if (node.automated_clean === false && !isIn(node, "clean wait")) return movedTo(node, "available");
  return { ...movedTo(node, node.retired ? "manageable" : "available"), power_state: ON_OR_OFF };
};

/** Our journal tells what a manual cleaning is for, even one that an earlier run started. */
function raidAfter(node: Node): JsonObject {
  const levels = readJournal(node).work?.intent?.raid?.levels;
  if (!levels) return node.raid_config;
  return { logical_disks: levels.map((raid_level) => ({ raid_level })), last_updated: later(raidStamp(node)) };
}

const deployed: Ending = (node) => ({ ...movedTo(node, "active"), power_state: "power on" });

const undeployed: Ending = (node) =>
  cleaned({
    ...node,
    target_provision_state: null,
    instance_info: {},
    instance_uuid: null,
    allocation_uuid: null,
    power_state: "power off",
  });

const ENDINGS: Record<BusyState, Ending> = {
  verifying: verified,
  inspecting: inspected,
  "inspect wait": inspected,
  cleaning: cleaned,
  "clean wait": cleaned,
  adopting: adopted,
  deploying: deployed,
  "wait call-back": deployed,
  deleting: undeployed,
  rescuing: rescued,
  "rescue wait": rescued,
  unrescuing: deployed,
  servicing: deployed,
  "service wait": deployed,
};

/** The node once Ironic has finished whatever it is doing to it. */
export function finishWork(node: Node): Node {
  const power_state = node.target_power_state ?? node.power_state;
  const unlocked = { ...node, reservation: null, target_power_state: null, power_state };
  return entry(ENDINGS, node.provision_state)?.(unlocked) ?? unlocked;
}

export function afterUndeploying(node: Node): Node {
  return finishWork({ ...node, provision_state: "deleting" });
}

function biosAfter({ bios }: Observation, transition: Transition): ListedBiosSetting[] | undefined {
  const cleanSteps = transition.target === "clean" ? transition.clean_steps : [];
  const steps = transition.target === "service" ? transition.service_steps : cleanSteps;
  const sent = steps.filter((step) => stepName(step) === "bios.apply_configuration").map(({ args }) => args?.settings);
  const changes = sent.filter(Array.isArray).flat() as { name: string; value: BiosValue }[];
  return bios?.map((setting) => {
    const change = changes.find(({ name }) => name === setting.name);
    return change ? { ...setting, value: String(change.value) } : setting;
  });
}
