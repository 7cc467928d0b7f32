import { isIn } from "../../../../lib/ironic/model";
import type { Preview } from "../../../../lib/ironic/planner";
import { pick } from "../../../../lib/json";
import { ONLY_UPDATE, surelyChanged, UNKNOWN_PREVIEW } from "../../../common";
import type { Connection } from "../../../connection";
import { isKnown, unknown, type PlanArgs, type ReadArgs, type ValidateArgs } from "../../../plugin";
import { planNode, planNodeRemoval, previewNodeDraft, previewRemoval, validateNode } from "../../node";
import { knownNodes } from "../../shared/known-nodes";
import { warnOfRecordKey } from "../values";
import { NodeV1Diagnostics } from "./diagnostics";
import { perServerDefault, type NodeV1, type NodeV1Draft, type NodeV1Schema } from "./schema";
import { asChange, asNode, isUpgraded, priorNode, readable } from "./translate";

export function validateNodeV1(args: ValidateArgs<NodeV1Schema>): void {
  const { config, diagnostics } = args;
  const values: NodeV1Draft = { ...config, id: unknown };
  validateNode({ ...args, ...asChange(args, asNode(values, config)) });
  warnOfRecordKey(config.extra, diagnostics);
  const { raid, bios } = asNode({ ...values, clean: true }, config);
  for (const [name, block] of Object.entries({ raid_config: raid, bios_settings: bios })) {
    if (block && block !== unknown && !config.clean)
      diagnostics.warn(`${name} is not applied`, "It takes effect only with clean = true.", [name]);
  }
}

export async function planNodeV1(args: PlanArgs<NodeV1Schema, Connection>): Promise<NodeV1Draft> {
  const { prior, config } = args;
  const { raid_config, bios_settings, power_state_timeout } = config;
  // Nothing computes these. They only outlast their removal from the configuration.
  const planned: NodeV1Draft = prior
    ? args.planned
    : { ...args.planned, raid_config, bios_settings, power_state_timeout };
  const before = prior && priorNode(prior, planned, config);
  const result = await planNode({ ...args, ...asChange(args, asNode(planned, config)), prior: before });
  noteIfUnprovided(args.connection, prior, planned);
  // A change of spelling is an update too. So is an upgrade, so that its mark does not outlast it.
  const stateOnly = prior && result.provision_state !== unknown && (args.changed || isUpgraded(prior));
  if (!stateOnly)
    return { ...planned, ...pick(result, ["provision_state", "operations", "effects", "refusal", "replace_warning"]) };
  return { ...planned, ...(isUpgraded(prior) || surelyChanged(prior, planned) ? ONLY_UPDATE : UNKNOWN_PREVIEW) };
}

/** A deployment makes such a node available first, which its plan must know. */
function noteIfUnprovided(connection: Connection, prior: NodeV1 | null, planned: NodeV1Draft): void {
  const provided = !isIn({ provision_state: prior?.provision_state ?? "enroll" }, "enroll", "manageable");
  if (provided || planned.available === true) return;
  const name = planned.name === unknown ? null : planned.name;
  knownNodes(connection).expect(name, { uuid: prior?.id ?? null, deployed: false, unprovided: true });
}

export function planNodeV1Removal(args: ReadArgs<NodeV1Schema, Connection>): Promise<void> {
  const diagnostics = new NodeV1Diagnostics(args.diagnostics);
  return planNodeRemoval({ ...args, prior: asNode(readable(args.prior), {}), diagnostics });
}

/** For those who have only what a plan shows of the change. */
export function previewNodeV1Draft(prior: NodeV1 | null, planned: NodeV1Draft): Preview {
  const named = perServerDefault((name) => isKnown(planned[name]) && planned[name]);
  return previewNodeDraft(prior && priorNode(prior, planned, named), asNode(planned, named));
}

export function previewNodeV1Removal(prior: NodeV1): Preview {
  return previewRemoval(asNode(readable(prior), {}), {});
}
