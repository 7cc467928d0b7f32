import type { NodeWish, Progress } from "../../../lib/ironic/engine";
import { fingerprint, isDeployed, macOf, type Node, NodeError, RECORD_KEY } from "../../../lib/ironic/model";
import type { Write } from "../../../lib/ironic/planner";
import { sameLayout } from "../../../lib/raid";
import { explainTaint, report, secondsOf } from "../../common";
import type { Connection } from "../../connection";
import type { CreateArgs, DeleteArgs, UpdateArgs } from "../../plugin";
import { factsAbout, recallNode, rememberNode } from "./memory";
import { reported } from "./read";
import { biosRequest, nodeSettings, previousSettings, raidLayout } from "./request";
import type { NodeSchema, NodeState } from "./schema";
import { workFor } from "./work";

/** Set by `ironic_node_v1` alone. */
type Legacy = Pick<NodeWish, "provideOnDeploy">;

export function createNode(args: CreateArgs<NodeSchema, Connection> & Legacy): Promise<NodeState> {
  args.privateState.set("memory", undefined);
  return applyNode({ ...args, prior: null });
}

export function updateNode(args: UpdateArgs<NodeSchema, Connection> & Legacy): Promise<NodeState> {
  return applyNode(args);
}

export function deleteNode(args: DeleteArgs<NodeSchema, Connection>): Promise<void> {
  const { prior, connection, signal } = args;
  return connection.ironic.remove(prior.id, {
    mode: prior.on_destroy || (prior.adopt ? "detach" : "delete"),
    signal,
    timeoutSeconds: secondsOf(prior.timeouts?.delete),
    onProgress: (progress) => report(args, progress),
  });
}

async function applyNode(
  args: CreateArgs<NodeSchema, Connection> & Legacy & { prior: NodeState | null },
): Promise<NodeState> {
  const { prior, config, connection, privateState, signal } = args;
  // By now only the reported values are unknown, and they are filled in below.
  const planned = args.planned as NodeState;
  const memory = recallNode(privateState);
  const request: NodeWish = {
    ...workFor(prior, planned, memory).request,
    provideOnDeploy: args.provideOnDeploy ?? false,
    settings: nodeSettings(config),
    // An import owns nothing yet, so it removes nothing.
    previous: prior && !memory.imported ? previousSettings(prior, config) : undefined,
    previousBios: biosRequest(prior?.bios ?? null),
  };

  let seen: Node | undefined;
  const writes: Write[] = [];
  const onProgress = (progress: Progress) => {
    report(args, progress);
    seen = progress.node;
    if (progress.kind === "write") writes.push(progress.write);
  };
  const options = { signal, onProgress, timeoutSeconds: secondsOf(planned.timeouts?.[prior ? "update" : "create"]) };
  try {
    const { ironic } = connection;
    const node = await (prior ? ironic.configure(prior.id, request, options) : ironic.enrol(request, options));
    const leavesRunning = isDeployed(node) && planned.on_destroy === "detach";
    rememberNode(privateState, { ...factsAbout(node), imported: undefined, stale: undefined, leavesRunning });
    return { ...planned, ...reported(node) };
  } catch (error) {
    const node = error instanceof NodeError ? error.node : seen;
    if (node) {
      rememberNode(privateState, factsAbout(node));
      args.checkpoint({ ...converged(prior, planned, node, writes, memory.imported === true), ...reported(node) });
      if (!prior) explainTaint(args, "node");
    }
    throw error;
  }
}

/** The state after a failure: the planned value of what did converge, and the prior value of the rest. */
function converged(
  prior: NodeState | null,
  planned: NodeState,
  node: Node,
  writes: Write[],
  imported: boolean,
): NodeState {
  if (prior && (writes.length === 0 || imported)) return prior;
  const { journal, raidIntact } = factsAbout(node);
  const patched = writes.some(
    (write) => write.kind === "patch" && write.ops.some((op) => op.path !== `/extra/${RECORD_KEY}`),
  );
  const built = raidIntact && sameLayout(journal.raid?.layout, raidLayout(planned.raid));
  const flashed = planned.firmware.every(({ component, url }) => journal.firmware?.[component] === fingerprint(url));
  const { timeouts, on_destroy, allow_reboot, operations } = planned;
  // One PATCH carries all of the record's fields. The next refresh sorts out which ports exist.
  const added = planned.port.filter((port) => !prior?.port.some((old) => macOf(old) === macOf(port)));
  return {
    ...(prior && !patched ? prior : planned),
    ...{ timeouts, on_destroy, allow_reboot, operations },
    ...(prior && { traits: writes.some(({ kind }) => kind === "set-traits") ? planned.traits : prior.traits }),
    ...(prior && { maintenance: prior.maintenance, maintenance_reason: prior.maintenance_reason }),
    ...(prior && { target_state: prior.target_state, adopt: prior.adopt }),
    port: [...(prior?.port ?? []), ...added],
    raid: built ? planned.raid : (prior?.raid ?? null),
    raid_revision: built ? planned.raid_revision : (prior?.raid_revision ?? 0),
    firmware: flashed ? planned.firmware : (prior?.firmware ?? []),
    bios: prior?.bios ?? null,
    inspect: prior ? prior.inspect : (node.inspection_finished_at && planned.inspect) || null,
    target_power_state: prior?.target_power_state ?? null,
  };
}
