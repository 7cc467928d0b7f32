import { entry, matches, type JsonObject } from "../../../json";
import {
  asAutodetected,
  blocked,
  FAST_TRACK,
  formatCapabilities,
  isDeployed,
  isIn,
  mapOps,
  parseCapabilities,
  PLAIN_FIELDS,
  PLAIN_NAMES,
  readJournal,
  releasedValue,
  type Node,
  type PatchOp,
  type PlainName,
} from "../../model";
import { patchOf, setField, type Action, type Write } from "../action";
import { patchedPaths } from "../attempts";
import { recordsOf, type NodeGoal, type Records, type Situation } from "../goal";
import { hardwareOps } from "./machine";
import { leaveBriefMaintenance, maintenanceForInterface } from "./maintenance";
import { nextPortAction } from "./ports";

/**
 * The next write that the node's record, traits or ports need, if any.
 * `borrowed` are the fields that the work in progress has set for itself, and puts right afterwards.
 */
export function nextRecordAction(
  situation: Situation<NodeGoal>,
  borrowed: readonly PlainName[] = [],
): Action | undefined {
  const { node, goal } = situation;
  return (
    patchRecord(situation, borrowed) ??
    traitsWrite(node, goal) ??
    nextPortAction(situation) ??
    leaveBriefMaintenance(node)
  );
}

/** The records of a goal, beside the node. */
interface Comparison extends Records {
  node: Node;
  /** The paths patched in this run. */
  written: Set<string>;
}

function patchRecord(situation: Situation<NodeGoal>, borrowed: readonly PlainName[]): Action | undefined {
  const { node, goal, attempts } = situation;
  const { wanted, previous } = recordsOf(goal);
  const written = patchedPaths(attempts);
  const comparison = { node: asAutodetected(node, wanted.fields.deploy_interface), wanted, previous, written };
  // A node that is being retired leaves available first.
  const leavingPool = isIn(node, "available") && goal.settings?.retired === true;
  const mustWait = (name: PlainName) => leavingPool && PLAIN_FIELDS[name].changes === "unless available";
  const changes = PLAIN_NAMES.filter((name) => !borrowed.includes(name) && !mustWait(name)).flatMap((name) => {
    const op = plainFieldOp(name, comparison);
    return op ? [{ name, op, when: PLAIN_FIELDS[name].changes }] : [];
  });

  const fixed = changes.find(({ name, when }) => when === "unless deployed" && isDeployed(node) && node[name]);
  if (fixed) {
    const reason = `is deployed, so Ironic will not change its ${fixed.name.replaceAll("_", " ")}`;
    return blocked("deployed", reason, "Undeploy it first.", fixed.name);
  }
  const maintenance = changes.some(({ when }) => when === "in maintenance") ? maintenanceForInterface(node) : undefined;
  const isBorrowed = ({ path }: PatchOp) => path === FAST_TRACK && readJournal(node).work?.fastTrack !== undefined;
  const ofMaps = ownedKeyOps(comparison).filter((op) => !isBorrowed(op));
  const ops = [...changes.map(({ op }) => op), ...ofMaps, ...capabilityOps(comparison)];
  return maintenance ?? patchOf([...ops, ...hardwareOps(situation)]);
}

function plainFieldOp(name: PlainName, { node, wanted, previous, written }: Comparison): PatchOp | undefined {
  const value = wanted.fields[name];
  if (value === undefined && previous.fields[name] === undefined) return undefined;
  const field = PLAIN_FIELDS[name];
  const path = `/${name}`;
  // A field that the pinned API version does not show is written when it changes.
  const hidden = node[name] === undefined;
  const current = hidden ? previous.fields[name] : node[name];

  if (value === undefined) {
    if (field.release === "nothing" || written.has(path) || matches(releasedValue(field), current)) return undefined;
    return field.release === "remove" ? { op: "remove", path } : setField(path, releasedValue(field));
  }
  if (hidden) return written.has(path) || matches(value, current) ? undefined : setField(path, value);
  // A new driver resets every interface that the same patch does not name.
  const newDriver = wanted.fields.driver !== undefined && wanted.fields.driver !== node.driver;
  const wouldBeReset = newDriver && name.endsWith("_interface");
  return wouldBeReset || !matches(value, current) ? setField(path, value) : undefined;
}

function ownedKeyOps({ node, wanted, previous, written }: Comparison): PatchOp[] {
  return (["driver_info", "properties", "extra"] as const).flatMap((field) =>
    mapOps(field, { actual: node[field], wanted: wanted[field], previous: previous[field], written }),
  );
}

function capabilityOps({ node, wanted, previous, written }: Comparison): PatchOp[] {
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
