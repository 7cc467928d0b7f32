import { entry, type JsonObject, matches } from "../../json";
import {
  formatCapabilities,
  inBriefMaintenance,
  isDeployed,
  isIn,
  macOf,
  mapOps,
  type Node,
  type NodeRecord,
  parseCapabilities,
  type PatchOp,
  portBody,
  portOps,
  refuse,
  SCALAR_FIELDS,
  type ScalarField,
  toRecord,
} from "../model";
import { type Action, type Attempts, type Observation, patchedPaths, type Write } from "./action";
import type { NodeGoal } from "./goal";
import { enterMaintenance } from "./maintenance";

/** Fields that the work in progress has borrowed, and that are put right after it. */
export type Borrowed = Partial<Record<ScalarField, boolean>>;

/** The next write that the node's record, traits or ports need, if any. */
export function nextRecordAction(
  observation: Observation,
  goal: NodeGoal,
  attempts: Attempts,
  borrowed: Borrowed,
): Action | undefined {
  const { node } = observation;
  const ops = nodeOps(node, goal, patchedPaths(attempts), borrowed);
  if (isDeployed(node) && node.resource_class && ops.some((op) => op.path === "/resource_class")) {
    return refuse("is deployed, so Ironic will not change its resource class", "Undeploy it first.", "resource_class");
  }
  if (ops.length > 0) {
    const restricted = ops.some((op) => /^\/\w+_interface$/.test(op.path));
    const allowed = node.maintenance || isIn(node, "enroll", "manageable", "available");
    return restricted && !allowed ? enterMaintenance : { kind: "patch", ops };
  }
  return (
    traitsWrite(node, goal) ??
    portAction(observation, goal, attempts) ??
    (inBriefMaintenance(node) ? { kind: "clear-maintenance" } : undefined)
  );
}

function nodeOps(node: Node, goal: NodeGoal, written: Set<string>, borrowed: Borrowed): PatchOp[] {
  const wanted = toRecord(goal.settings);
  const previous = toRecord(goal.previous);
  // A new driver resets every interface that the same patch does not name.
  const newDriver = wanted.fields.driver !== undefined && wanted.fields.driver !== node.driver;

  const scalars = SCALAR_FIELDS.flatMap((field): PatchOp[] => {
    const [path, value] = [`/${field}`, wanted.fields[field] ?? null];
    if (borrowed[field]) return [];
    // A field that the pinned API version does not show is written when it changes.
    const hidden = node[field] === undefined;
    const differs = !matches(value, hidden ? previous.fields[field] : node[field]);
    const released = previous.fields[field] !== undefined && field !== "driver" && field !== "name";
    if (value === null || hidden) {
      // Ironic answers 500 to a null description, and to removing `automated_clean`.
      const op: PatchOp =
        value === null && field !== "automated_clean" ? { op: "remove", path } : { op: "add", path, value };
      return differs && (value !== null || released) && !written.has(path) ? [op] : [];
    }
    return differs || (newDriver && field.endsWith("_interface")) ? [{ op: "add", path, value }] : [];
  });
  const maps = (["driver_info", "properties", "extra"] as const).flatMap((field) =>
    mapOps(field, { actual: node[field], wanted: wanted[field], previous: previous[field], written }),
  );
  return [...scalars, ...maps, ...capabilityOps(node, wanted, previous, written)];
}

function capabilityOps(node: Node, wanted: NodeRecord, previous: NodeRecord, written: Set<string>): PatchOp[] {
  const path = "/properties/capabilities";
  const actual = parseCapabilities(node.properties.capabilities);
  const released = (key: string) => !written.has(path) && entry(previous.capabilities, key) !== undefined;
  const kept: JsonObject = Object.fromEntries(Object.entries(actual).filter(([key]) => !released(key)));
  const merged = { ...kept, ...wanted.capabilities };
  if (matches(merged, actual)) return [];
  const value = formatCapabilities(merged);
  return [value ? { op: "add", path, value } : { op: "remove", path }];
}

function traitsWrite(node: Node, { settings, previous }: NodeGoal): Write | undefined {
  const traits = [...new Set(settings?.traits ?? node.traits.filter((trait) => !previous?.traits?.includes(trait)))];
  const same = traits.length === node.traits.length && traits.every((trait) => node.traits.includes(trait));
  return same ? undefined : { kind: "set-traits", traits };
}

/** Ports that the settings never named, such as those that inspection finds, are left alone. */
function portAction({ node, ports }: Observation, goal: NodeGoal, attempts: Attempts): Action | undefined {
  const wanted = new Map(goal.settings?.ports?.map((port) => [macOf(port), port]));
  const previous = new Map(goal.previous?.ports?.map((port) => [macOf(port), port]));
  if (wanted.size + previous.size === 0) return undefined;
  if (!ports) return { kind: "read", part: "ports" };

  for (const [mac, settings] of wanted) {
    const port = ports.find(({ address }) => address === mac);
    if (!port) return { kind: "create-port", port: portBody(settings) };
    const touched = attempts.some(
      (attempt) =>
        (attempt.kind === "patch-port" && attempt.uuid === port.uuid) ||
        (attempt.kind === "create-port" && attempt.port.address === mac),
    );
    const ops = portOps(port, settings, touched ? settings : previous.get(mac));
    if (ops.length === 0) continue;
    const restricted = ops.some((op) => !/^\/(extra|name)/.test(op.path));
    const allowed = node.maintenance || isIn(node, "enroll", "manageable");
    return restricted && !allowed ? enterMaintenance : { kind: "patch-port", uuid: port.uuid, ops };
  }

  const dropped = ports.find(({ address }) => previous.has(address) && !wanted.has(address));
  // Inspection finds the card again if it is still there, so each address is deleted once.
  const inspected = attempts.some((attempt) => attempt.kind === "transition");
  return dropped && !inspected ? { kind: "delete-port", uuid: dropped.uuid } : undefined;
}
