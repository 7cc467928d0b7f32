import { macOf } from "../../../../lib/ironic/model";
import { pick } from "../../../../lib/json";
import type { Connection } from "../../../connection";
import { sameJson, unknown, type CreateArgs, type DeleteArgs, type PlannedOf } from "../../../plugin";
import { createNode, deleteNode, updateNode, type NodeSchema, type NodeState } from "../../node";
import { filledIn } from "./read";
import { SERVER_DEFAULTS, type NodeV1, type NodeV1Schema } from "./schema";
import { asChange, asNode, isUpgraded, priorNode, readable } from "./translate";

/** The arguments of `ironic_node` that each one is carried by, where that is not just the one of the same name. */
const CARRIERS: Partial<Record<keyof NodeV1, (keyof NodeState)[]>> = {
  ports: ["port"],
  manage: ["target_state"],
  available: ["target_state"],
  clean: ["raid", "bios"],
  raid_config: ["raid"],
  bios_settings: ["bios"],
};

export async function applyNodeV1(args: CreateArgs<NodeV1Schema, Connection> & { prior?: NodeV1 }): Promise<NodeV1> {
  const { prior, config, connection, signal } = args;
  // By now only what Ironic reports is unknown, and that is filled in below.
  const planned = args.planned as NodeV1;
  const before = prior && priorNode(prior, planned, config);
  const wanted = withNewPorts(asNode(planned, config), before);

  /** After a failure: the planned value of what did converge, and the prior value of the rest. */
  const checkpoint = (reached: PlannedOf<NodeSchema>) => {
    const behind = (Object.keys(planned) as (keyof NodeV1)[]).filter((name) =>
      (CARRIERS[name] ?? [name as keyof NodeState]).some((carrier) => !sameJson(reached[carrier], wanted[carrier])),
    );
    args.checkpoint({
      ...planned,
      ...Object.fromEntries(behind.map((name) => [name, prior?.[name] ?? null])),
      ...pick(reached, ["id", "provision_state", "power_state"]),
      operations: prior && isUpgraded(prior) ? null : planned.operations,
    });
  };

  const change = {
    ...args,
    ...asChange(args, wanted),
    checkpoint,
    legacy: { provideOnDeploy: !planned.available, powerTimeoutSeconds: planned.power_state_timeout || undefined },
  };
  const reached = await (before ? updateNode({ ...change, prior: before }) : createNode(change));
  checkpoint(reached);

  const node = await connection.engine.client.nodes.get(reached.id, { signal });
  const open = [...SERVER_DEFAULTS, "instance_uuid" as const].filter((name) => args.planned[name] === unknown);
  const reported = pick(filledIn(node), [...open, "id", "provision_state", "power_state"]);
  return { ...planned, ...reported };
}

/** As under the old provider, a port is made with network boot off unless it asks. Inspection may turn that on later. */
function withNewPorts(node: NodeState, before: NodeState | undefined): NodeState {
  const known = new Set(before?.port.map(macOf));
  const port = node.port.map((one) =>
    known.has(macOf(one)) ? one : { ...one, pxe_enabled: one.pxe_enabled ?? false },
  );
  return { ...node, port };
}

export function deleteNodeV1(args: DeleteArgs<NodeV1Schema, Connection>): Promise<void> {
  return deleteNode({ ...args, prior: asNode(readable(args.prior), {}), checkpoint: () => undefined });
}
