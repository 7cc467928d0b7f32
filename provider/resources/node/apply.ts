import type { Progress } from "../../../lib/ironic/engine";
import { fingerprint, isDeployed, JOURNAL, macOf, NodeError, type Node } from "../../../lib/ironic/model";
import type { NodeGoal, Write } from "../../../lib/ironic/planner";
import { asJson, pick, withoutBlanks } from "../../../lib/json";
import { sameLayout } from "../../../lib/raid";
import { drainHooks, plannedEffects, raidLayout, report, runOptions } from "../../common";
import type { Connection } from "../../connection";
import { emptyState, type CreateArgs, type DeleteArgs, type UpdateArgs } from "../../plugin";
import { drainOf } from "../shared/drained";
import { knownNodes } from "../shared/known-nodes";
import { noteRemoval } from "../shared/lost";
import { nodeGoal, removeGoal, type NodeChange } from "./goal";
import {
  intactRaid,
  journalOf,
  memoryOfNode,
  nodeOf,
  recallNode,
  rememberNode,
  replacedNodes,
  unfinishedNodes,
} from "./memory";
import { previewRemoval } from "./preview";
import { reportedOfNode } from "./read";
import { restoreNode } from "./restore";
import { nodeSchema, type NodeSchema, type NodeState } from "./schema";

/** What only `ironic_node_v1` asks for. */
interface Legacy {
  legacy?: Pick<NodeGoal, "provideOnDeploy" | "powerTimeoutSeconds">;
}

export function createNode(args: CreateArgs<NodeSchema, Connection> & Legacy): Promise<NodeState> {
  const resumed = unfinishedNodes(args.connection).get(args.planned.name);
  args.privateState.set("memory", resumed && asJson({ ...resumed.memory, isResumed: undefined }));
  return applyNode({ ...args, prior: resumed?.prior ?? null });
}

export function updateNode(args: UpdateArgs<NodeSchema, Connection> & Legacy): Promise<NodeState> {
  return recallNode(args.privateState).lost ? restoreNode(args) : applyNode(args);
}

export async function deleteNode(args: DeleteArgs<NodeSchema, Connection>): Promise<void> {
  const { prior, connection, privateState } = args;
  const memory = recallNode(privateState);
  if (memory.isResumed) return void unfinishedNodes(connection).set(prior.name, { prior, memory });
  // Nothing is planned of a resource that is destroyed, so this repeats the preview that the plan's warning gave.
  const goal = { ...removeGoal(prior), effects: previewRemoval(prior, memory).effects };
  noteRemoval(prior.id);
  if (memory.replacing?.by) replacedNodes(connection).set(memory.replacing.by, memory.replacing.effects);
  await connection.engine.remove(prior.id, goal, runOptions(args, prior, "delete"));
}

async function applyNode(
  args: CreateArgs<NodeSchema, Connection> & Legacy & { prior: NodeState | null },
): Promise<NodeState> {
  const { prior, config, connection, privateState } = args;
  // By now only the values that the apply reports are unknown.
  const planned = args.planned as NodeState;
  const memory = recallNode(privateState);
  const change = { prior, planned, memory, node: nodeOf(prior, memory), site: connection.site };
  const goal = {
    ...nodeGoal(change, config),
    provideOnDeploy: false,
    ...args.legacy,
    effects: plannedEffects(planned),
  };

  let seen: Node | undefined;
  const writes: Write[] = [];
  const onProgress = (progress: Progress) => {
    report(args, progress);
    // A wait may be for a node of the same name that turns out to be somebody else's.
    if (progress.kind !== "wait") seen = progress.node;
    if (progress.kind === "write") writes.push(progress.write);
  };
  const hooks = drainHooks(args, drainOf("node", planned.drain, change.node));
  const options = { ...runOptions(args, planned, prior ? "update" : "create"), onProgress, ...hooks };
  try {
    const { engine } = connection;
    const node = await (prior ? engine.configure(prior.id, goal, options) : engine.enrol(goal, options));
    const leavesRunning = isDeployed(node) && planned.on_destroy === "detach";
    const secretKeys = config.driver_secrets_wo ? Object.keys(withoutBlanks(config.driver_secrets_wo)) : undefined;
    const ended = { imported: undefined, stale: undefined, replacing: undefined };
    rememberNode(privateState, { ...memoryOfNode(node), ...ended, leavesRunning, secretKeys });
    knownNodes(connection).saw(node);
    return { ...planned, ...reportedOfNode(node) };
  } catch (error) {
    // A new node that is refused on sight is never created, and has no UUID.
    const node = error instanceof NodeError && error.node.uuid ? error.node : seen;
    if (node) {
      rememberNode(privateState, memoryOfNode(node));
      args.checkpoint({ ...stateAfterFailure(change, node, writes), ...reportedOfNode(node) });
    }
    throw error;
  }
}

/** The state after a failure: the planned value of what did converge, and the prior value of the rest. */
export function stateAfterFailure(change: NodeChange, node: Node, writes: readonly Write[]): NodeState {
  const { prior, planned, memory } = change;
  if (prior && (writes.length === 0 || memory.imported)) return prior;
  return {
    ...(prior ? recordAfterFailure(prior, planned, writes) : planned),
    ...hardwareAfterFailure(prior ?? { ...emptyState(nodeSchema), raid_revision: 0 }, planned, node),
    inspect: prior ? prior.inspect : (node.inspection_finished_at && planned.inspect) || null,
    // A node that failed its enrolment may be beyond erasing, and being tainted, could never have this taken off.
    erase_on_destroy: prior && planned.erase_on_destroy,
  };
}

/** These are the provider's own, and need no write to Ironic. */
const STATE_ONLY = [
  "timeouts",
  "on_destroy",
  "allow_reboot",
  "overwrite",
  "drain",
  "operations",
  "effects",
  "refusal",
] as const;
/** These are reached last. */
const FINAL = ["maintenance", "maintenance_reason", "target_state", "adopt"] as const;

function recordAfterFailure(prior: NodeState, planned: NodeState, writes: readonly Write[]): NodeState {
  // One PATCH carries all of the record's fields.
  const patched = writes.some((write) => write.kind === "patch" && write.ops.some((op) => op.path !== JOURNAL.path));
  // The next refresh sorts out which ports exist.
  const added = planned.port.filter((port) => !prior.port.some((old) => macOf(old) === macOf(port)));
  return {
    ...(patched ? planned : prior),
    ...pick(planned, STATE_ONLY),
    ...pick(prior, FINAL),
    traits: writes.some(({ kind }) => kind === "set-traits") ? planned.traits : prior.traits,
    port: [...prior.port, ...added],
  };
}

function hardwareAfterFailure(before: NodeState, planned: NodeState, node: Node): Partial<NodeState> {
  const journal = journalOf(node);
  const built = sameLayout(intactRaid(node)?.layout, raidLayout(planned.raid));
  // An image with a version may have been written and not run. The next apply looks, and writes it only then.
  const flashed = planned.firmware.every(
    ({ component, url, version }) => !version && journal.firmware?.[component] === fingerprint(url),
  );
  return {
    ...pick(built ? planned : before, ["raid", "raid_revision"]),
    firmware: flashed ? planned.firmware : before.firmware,
    bios: before.bios,
    target_power_state: before.target_power_state,
  };
}
