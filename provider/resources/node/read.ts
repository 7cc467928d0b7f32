import { observedBios } from "../../../lib/bios";
import { orMissing } from "../../../lib/ironic/api";
import {
  asAutodetected,
  bmcAddress,
  bmcSettings,
  factsOf,
  fastTrackOf,
  fingerprint,
  formatCapabilities,
  inBriefMaintenance,
  isAbandoned,
  isDeployed,
  isHalfUndeployed,
  isIn,
  isSettled,
  isUnderWay,
  macOf,
  observedKeys,
  observedPlainValues,
  parseCapabilities,
  readJournal,
  showsMaintenance,
  unredacted,
  visibleError,
  withoutBorrowed,
  type ListedBiosSetting,
  type Node,
  type Port,
} from "../../../lib/ironic/model";
import { nextRecordAction, type NodeGoal } from "../../../lib/ironic/planner";
import { ifChanged, isBlank, isObject, MASK, matches, pick, withoutBlanks, type JsonObject } from "../../../lib/json";
import { sameLayout } from "../../../lib/raid";
import { asText, asTextMap, raidLayout, withoutPreview } from "../../common";
import type { Connection } from "../../connection";
import type { Diagnostics, ReadArgs } from "../../plugin";
import { unsavedIds } from "../../unsaved-ids";
import { observedPort } from "../plain/port";
import { warnOfHealth } from "../shared/health";
import { knownNodes } from "../shared/known-nodes";
import { wasRemovedByUs } from "../shared/lost";
import {
  intactRaid,
  isUnfinished,
  journalOf,
  leftRunning,
  memoryOfNode,
  nodeOf,
  recallNode,
  rememberNode,
  unfinishedNodes,
} from "./memory";
import { biosRequest, bmcOf, driverInfoOf, nodeSettings } from "./request";
import type { NodeSchema, NodeState } from "./schema";

export async function readNode(args: ReadArgs<NodeSchema, Connection>) {
  const { prior, connection, privateState, diagnostics, signal } = args;
  if (connection.pending) return prior;
  const { snapshot, engine } = connection;
  const found = await snapshot.node(prior.id, signal);
  if (!found || isBeingRestored(found)) return readLost(args);
  const node = withoutBorrowed(found);
  const biosIsDue = biosRequest(prior.bios) && recallNode(privateState).biosSeen !== biosMark(node, prior.bios);
  const [ports, bios] = await Promise.all([
    prior.port.length > 0 ? snapshot.ports(node.uuid, prior.port.map(macOf), signal) : [],
    biosIsDue ? orMissing(engine.client.nodes.bios(node.uuid, { signal })) : undefined,
  ]);

  const state = observedState(prior, node, ports, bios, !isUnfinished(node));
  const settings = nodeSettings(state);
  // What `bmc` only implies has no argument in which a difference could show.
  const goal: NodeGoal = { kind: "node", effects: "unchecked", settings, previous: settings };
  const repair = nextRecordAction({ node, ports, goal, attempts: [] });
  const leavesRunning = isDeployed(node) && state.on_destroy === "detach";
  if (leavesRunning) leftRunning(connection).add(state.name);
  knownNodes(connection).saw(node);
  rememberNode(privateState, {
    ...memoryOfNode(node),
    lost: undefined,
    replacing: undefined,
    biosSeen: state.bios && isSettled(node) ? biosMark(node, state.bios) : undefined,
    stale: (repair !== undefined && repair.kind !== "fail") || inBriefMaintenance(node) || isRetiredInPool(state, node),
    leavesRunning,
  });
  unsavedIds.saved(node.uuid);
  if (hasWorkToKeep(node))
    unfinishedNodes(connection).set(state.name, { prior: state, memory: recallNode(privateState) });
  if (!isUnfinished(node) && !isHalfUndeployed(node)) warnOfErasingDrift(state, node, diagnostics);
  warnOfHealth(args, node, { maintenance: prior.maintenance === true, off: isMeantOff(prior) });
  return state;
}

function isBeingRestored(node: Node): boolean {
  const { restored, phase } = readJournal(node);
  return restored === true && phase === "creating";
}

/** The node stays in the state, since enrolling it anew would erase it. A creation that never finished has nothing to lose. */
function readLost({ prior, privateState }: ReadArgs<NodeSchema, Connection>): NodeState | null {
  if (isUnderWay(nodeOf(prior, recallNode(privateState)), "enrolment") || wasRemovedByUs(prior.id)) return null;
  rememberNode(privateState, { lost: true });
  return { ...prior, ...withoutPreview(prior) };
}

/** Whether its creation is unfinished, and has got past verifying the BMC and finding the machine free. */
function hasWorkToKeep(node: Node): boolean {
  const { phase, mayBeInUse } = readJournal(node);
  return phase === "creating" && !isIn(node, "enroll") && !mayBeInUse;
}

/** Without automated cleaning, Ironic makes even a retired node available when it is undeployed. */
const isRetiredInPool = ({ retired }: NodeState, node: Node) => retired === true && isIn(node, "available");

/** Ironic has no list of BIOS settings. It rereads a node's only in a busy state, and each change of state is stamped. */
const biosMark = (node: Node, bios: NodeState["bios"]) => fingerprint([node.provision_updated_at, bios]);

/** What an apply has to say about the node as it left it. */
export function reportedOfNode(node: Node) {
  const { uuid, provision_state, power_state } = node;
  return { id: uuid, provision_state, power_state, last_error: visibleError(node) };
}

/** `prior`, with Ironic's value in each argument that it names and that differs. */
function observedState(
  prior: NodeState,
  node: Node,
  ports: Port[],
  bios: ListedBiosSetting[] | undefined,
  ready: boolean,
): NodeState {
  const keys = (ours: JsonObject | null, theirs: JsonObject) => ours && observedKeys(ours, theirs);
  const { boot_mode, secure_boot } = parseCapabilities(node.properties.capabilities);
  const hints = node.properties.root_device;
  const maintenance =
    showsMaintenance(node) || (prior.maintenance === true && node.maintenance && !inBriefMaintenance(node));
  const sameTraits =
    prior.traits?.length === node.traits.length && prior.traits.every((trait) => node.traits.includes(trait));

  return {
    ...prior,
    ...reportedOfNode(node),
    ...withoutPreview(prior),
    ...observedPlainValues(prior, asAutodetected(node, prior.deploy_interface)),
    name: node.name ?? "",
    bmc: observedBmc(prior, node),
    driver_info: keys(prior.driver_info, node.driver_info),
    driver_secrets: prior.driver_secrets && asTextMap(observedKeys(prior.driver_secrets, node.driver_info)),
    fast_track: ifChanged(prior.fast_track, observedFastTrack(node)),
    properties: prior.properties && observedProperties(prior.properties, node),
    extra: keys(prior.extra, node.extra),
    root_device: hasKeys(prior.root_device)
      ? ifChanged(prior.root_device, isObject(hints) ? hints : null)
      : prior.root_device,
    boot_mode: ifChanged(prior.boot_mode, boot_mode === "uefi" || boot_mode === "bios" ? boot_mode : null),
    secure_boot: ifChanged(prior.secure_boot, secure_boot === undefined ? null : matches(true, secure_boot)),
    traits: prior.traits === null || sameTraits ? prior.traits : node.traits,
    maintenance: ifChanged(prior.maintenance, maintenance),
    maintenance_reason: ifChanged(prior.maintenance_reason, node.maintenance_reason),
    port: prior.port.flatMap((ours) => {
      const port = ports.find(({ address }) => address === macOf(ours));
      return port ? [observedPort(ours, port)] : [];
    }),
    bios: bios ? observedBiosBlock(prior.bios, bios) : prior.bios,
    target_power_state: observedPower(prior, node),
    target_state: ready ? observedTarget(prior, node) : prior.target_state,
  };
}

const hasKeys = (map: JsonObject | null) => Object.keys(withoutBlanks(map ?? {})).length > 0;

/** Undefined where policy hides `driver_info`. */
function observedFastTrack(node: Node): boolean | null | undefined {
  return unredacted(node.driver_info, ["fast_track"]).fast_track === MASK ? undefined : fastTrackOf(node);
}

function observedProperties(ours: JsonObject, node: Node): JsonObject {
  const observed = observedKeys(ours, node.properties);
  if (isBlank(ours.capabilities)) return observed;
  const wanted = parseCapabilities(ours.capabilities);
  const found = observedKeys(wanted, parseCapabilities(node.properties.capabilities));
  return { ...observed, capabilities: matches(wanted, found) ? ours.capabilities : formatCapabilities(found) };
}

function observedBmc(prior: NodeState, node: Node): NodeState["bmc"] {
  const { bmc } = prior;
  if (!bmc) return null;
  const driver_info = driverInfoOf(prior);
  const implied = Object.entries(bmcSettings(bmcOf(bmc)).driverInfo).filter(([key]) => isBlank(driver_info[key]));
  const actual = unredacted(
    node.driver_info,
    implied.map(([key]) => key),
  );
  const differing = implied.filter(([key, value]) => !matches(value, actual[key])).map(([key]) => key);
  const user = differing.find((key) => key.endsWith("_username"));
  const moved = differing.some((key) => /_(address|port|system_id)$/.test(key));
  const address = (moved && bmcAddress(node.driver, actual, node.boot_interface)) || bmc.address;
  return { ...bmc, address, username: user ? asText(actual[user]) : bmc.username };
}

function observedBiosBlock(bios: NodeState["bios"], current: ListedBiosSetting[]): NodeState["bios"] {
  const request = biosRequest(bios);
  if (!bios || !request) return bios;
  const { settings = {}, virtualization = null, smt = null, sriov = null } = observedBios(request, current);
  const unset = Object.entries(bios.settings ?? {}).filter(([, value]) => value === null);
  const shown = bios.settings && { ...Object.fromEntries(unset), ...asTextMap(settings) };
  // A type may not outlive a setting that the node no longer lists.
  const typed = Object.keys(bios.types ?? {}).filter((name) => Object.hasOwn(shown ?? {}, name));
  return { virtualization, smt, sriov, settings: shown, types: bios.types && pick(bios.types, typed) };
}

/** Deploying turns a machine on. That is no drift: repairing it would power off a running system. */
function observedPower(prior: NodeState, node: Node): NodeState["target_power_state"] {
  const wanted = prior.target_power_state;
  if (!wanted || factsOf(node)?.motion !== "stable" || isAbandoned(node)) return wanted;
  if (node.power_state === "power on") return isDeployed(node) ? wanted : "power on";
  return node.power_state === "power off" && !isMeantOff(prior) ? "power off" : wanted;
}

function isMeantOff({ target_power_state }: NodeState): boolean {
  return Boolean(target_power_state) && target_power_state !== "power on";
}

/** Shows a changed state only where going back erases nothing. */
function observedTarget({ target_state: wanted, adopt }: NodeState, node: Node): NodeState["target_state"] {
  if (adopt || node.retired || isHalfUndeployed(node)) return wanted;
  if (wanted === "manageable" && isIn(node, "available")) return "available";
  return wanted === "available" && isIn(node, "manageable") && node.automated_clean === false ? "manageable" : wanted;
}

function warnOfErasingDrift(state: NodeState, node: Node, diagnostics: Diagnostics) {
  const layout = raidLayout(state.raid);
  if (layout && journalOf(node).raid && !sameLayout(intactRaid(node)?.layout, layout)) {
    diagnostics.warn(
      `The RAID of node "${state.name}" was changed by something else`,
      "Building it again would erase the disks, so no plan does that by itself. To rebuild it, replace the node.",
      ["raid"],
    );
  }
  const astray = isIn(node, "enroll", "manageable", "clean failed", "inspect failed");
  if (astray && !state.adopt && !state.retired && state.target_state === "available") {
    diagnostics.warn(
      `Node "${state.name}" is ${node.provision_state}, not available`,
      'Providing it erases its disks, so no plan does that by itself. Replace the node, or apply target_state = "manageable" and then "available".',
    );
  }
}
