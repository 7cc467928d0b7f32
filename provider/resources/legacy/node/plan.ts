import { surelyChanged, UPDATE } from "../../../common";
import type { Connection } from "../../../connection";
import { type PlanArgs, unknown, type ValidateArgs } from "../../../plugin";
import { nodeSchema, planNode, validateNode } from "../../node";
import { asConfig, pick, warnOfRecordKey } from "../values";
import { NodeV1Diagnostics } from "./diagnostics";
import type { NodeV1Draft, NodeV1Schema } from "./schema";
import { asNode, isUpgraded, priorNode } from "./translate";

export function validateNodeV1(args: ValidateArgs<NodeV1Schema>): void {
  const { config, diagnostics } = args;
  const values: NodeV1Draft = { ...config, id: unknown };
  validateNode({
    ...args,
    config: asConfig(nodeSchema, asNode(values, config)),
    diagnostics: new NodeV1Diagnostics(diagnostics),
  });
  warnOfRecordKey(config.extra, diagnostics);
  const { raid, bios } = asNode({ ...values, clean: true }, config);
  for (const [name, block] of Object.entries({ raid_config: raid, bios_settings: bios })) {
    if (block && block !== unknown && !config.clean)
      diagnostics.warn(`${name} is not applied`, "It takes effect only with clean = true.", [name]);
  }
}

export function planNodeV1(args: PlanArgs<NodeV1Schema, Connection>): NodeV1Draft {
  const { prior, config } = args;
  const { raid_config, bios_settings, power_state_timeout } = config;
  // Nothing computes these. They only outlast their removal from the configuration.
  const planned: NodeV1Draft = prior
    ? args.planned
    : { ...args.planned, raid_config, bios_settings, power_state_timeout };
  const before = prior && priorNode(prior, planned, config);
  const after = asNode(planned, config);
  const result = planNode({
    ...args,
    prior: before,
    planned: after,
    config: asConfig(nodeSchema, after),
    diagnostics: new NodeV1Diagnostics(args.diagnostics),
  });
  // A change of spelling is an update too. So is an upgrade, so that its mark does not outlast it.
  const stateOnly = prior && result.provision_state !== unknown && (args.changed || isUpgraded(prior));
  if (!stateOnly) return { ...planned, ...pick(result, ["provision_state", "operations"]) };
  return { ...planned, operations: isUpgraded(prior) || surelyChanged(prior, planned) ? [UPDATE] : unknown };
}
