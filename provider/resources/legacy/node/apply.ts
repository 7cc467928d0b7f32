import { macOf } from "../../../../lib/ironic/model";
import type { Connection } from "../../../connection";
import { type CreateArgs, type DeleteArgs, type PlannedOf, sameJson, unknown } from "../../../plugin";
import {
  createNode,
  deleteNode,
  nodeSchema,
  type NodeSchema,
  type NodeState,
  recallNode,
  updateNode,
  workFor,
} from "../../node";
import { asConfig, pick } from "../values";
import { NodeV1Diagnostics } from "./diagnostics";
import { changePower } from "./power";
import { filledIn } from "./read";
import { type NodeV1, type NodeV1Schema, SERVER_DEFAULTS } from "./schema";
import { asNode, isUpgraded, priorNode, readable } from "./translate";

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
  const { prior, config, connection, privateState, signal } = args;
  // By now only what Ironic reports is unknown, and that is filled in below.
  const planned = args.planned as NodeV1;
  const before = prior && priorNode(prior, planned, config);
  const wanted = withNewPorts(asNode(planned, config), before);
  const switches = workFor(before ?? null, wanted, recallNode(privateState)).request.power !== undefined;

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

  // Power comes last, and apart: ironic_node has no soft targets, reboots or timeout for it.
  const after = { ...wanted, target_power_state: null };
  const change = {
    ...args,
    planned: after,
    config: asConfig(nodeSchema, after),
    checkpoint,
    provideOnDeploy: !planned.available,
  };
  const diagnostics = new NodeV1Diagnostics(args.diagnostics);
  const reached = await (before
    ? updateNode({ ...change, diagnostics, prior: before })
    : createNode({ ...change, diagnostics }));
  checkpoint(reached);

  const { client } = connection.ironic;
  const node =
    switches && planned.target_power_state
      ? await changePower(client, reached.id, planned.target_power_state, planned.power_state_timeout, signal)
      : await client.nodes.get(reached.id, { signal });
  const open = [...SERVER_DEFAULTS, "instance_uuid" as const].filter((name) => args.planned[name] === unknown);
  return { ...planned, ...pick(filledIn(node), [...open, "id", "provision_state", "power_state"]) };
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
