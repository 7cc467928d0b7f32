import { bmcSettings, isDeployed } from "../../../lib/ironic/model";
import { isBlank } from "../../../lib/json";
import { surelyChanged } from "../../common";
import type { Connection } from "../../connection";
import {
  DiagnosticError,
  type Diagnostics,
  type DraftStateOf,
  isKnown,
  type PlanArgs,
  sameJson,
  unknown,
} from "../../plugin";
import { recallNode } from "./memory";
import type { NodeDraft, NodeSchema, NodeState } from "./schema";
import { type Wishes, type Work, WORK_ARGUMENTS, workFor } from "./work";

type Planned = DraftStateOf<NodeSchema>;

export function planNode({
  prior,
  config,
  planned: proposed,
  privateState,
  diagnostics,
}: PlanArgs<NodeSchema, Connection>) {
  const memory = recallNode(privateState);
  // Terraform plans a replacement a second time, with no prior state but with the old object's memory.
  if (!prior && memory.leavesRunning && config.adopt !== true) {
    throw new DiagnosticError(
      "Replacing this node would erase a running machine",
      'It would be detached while it runs, then enrolled and cleaned. Set adopt = true, or apply on_destroy = "delete" first.',
    );
  }
  const defaults = prior ? memory.defaults : undefined;
  const adoptedDefault = config.adopt === unknown ? unknown : config.adopt ? "detach" : undefined;
  const planned: Planned = {
    ...proposed,
    driver: config.driver ?? impliedDriver(config),
    target_state: config.target_state ?? defaults?.target_state ?? "available",
    on_destroy: config.on_destroy ?? adoptedDefault ?? defaults?.on_destroy ?? "delete",
  };

  const repairing = memory.stale === true || (memory.journal !== undefined && memory.journal.phase !== "ready");
  if (prior && !repairing && sameJson(prior, planned)) return planned;
  if (
    prior &&
    planned.target_state === "enroll" &&
    prior.target_state !== "enroll" &&
    prior.provision_state !== "enroll"
  ) {
    throw new DiagnosticError("A node cannot go back to enroll", 'Use "manageable", or replace it.', ["target_state"]);
  }

  const wishes = Object.fromEntries(WORK_ARGUMENTS.map((name) => [name, planned[name]])) as Pick<Planned, keyof Wishes>;
  if (!isKnown(wishes)) {
    const raidMayRun = !isKnown(planned.raid) || (planned.raid !== null && !sameJson(planned.raid, prior?.raid));
    if (prior && raidMayRun)
      diagnostics.warn("RAID may be rebuilt", "The change is not fully known yet, and may erase the disks.", ["raid"]);
    const raid_revision = raidMayRun || repairing ? unknown : (prior?.raid_revision ?? 0);
    return { ...planned, provision_state: unknown, operations: unknown, raid_revision } satisfies Planned;
  }

  const work = workFor(prior, wishes, memory);
  if (prior) warn(prior, planned, work, diagnostics, memory.imported === true);
  return {
    ...planned,
    provision_state: unknown,
    operations: !prior || repairing || surelyChanged(prior, planned) ? work.operations : unknown,
    raid_revision: (prior?.raid_revision ?? 0) + (work.request.raid ? 1 : 0),
  } satisfies Planned;
}

function impliedDriver({ bmc }: NodeDraft): Planned["driver"] {
  if (!bmc || bmc === unknown || bmc.address === unknown) return unknown;
  return bmcSettings({ address: bmc.address }).driver;
}

/** Warnings only: the apply may find the node undeployed, if its deployment is replaced in the same run. */
function warn(
  prior: NodeState,
  planned: Planned,
  { request, assumed }: Work,
  diagnostics: Diagnostics,
  imported: boolean,
) {
  for (const argument of assumed) {
    const detail = `An import never erases or reflashes a machine, so ${argument} is recorded as it is written, and is not applied. To apply it, replace the node.`;
    diagnostics.warn(`${argument} is taken on trust for the imported node "${prior.name}"`, detail, [argument]);
  }
  const dropped = (Object.keys(prior) as (keyof NodeState)[]).filter(
    (name) => !isBlank(prior[name]) && planned[name] === null,
  );
  if (imported && dropped.length > 0) {
    const detail = `The configuration does not name ${dropped.join(", ")}. Ironic keeps the values, and they are not managed.`;
    diagnostics.warn(`Some settings of the imported node "${prior.name}" are left alone`, detail);
  }

  if (!isDeployed({ provision_state: prior.provision_state ?? "enroll" })) return;
  const refused = (argument: string, what: string, way: string) =>
    diagnostics.warn(`Node "${prior.name}" is deployed, so the apply will refuse ${what}`, way, [argument]);
  const replace =
    "To do it in one apply, replace the node's ironic_deployment too, which erases the system: use -replace";
  if (request.raid)
    refused("raid", "to change its RAID", `${replace}, or give it replace_triggered_by on this node's raid_revision.`);
  else if (request.inspect)
    refused("inspect", "to inspect it", `${replace}. An adopted node is inspected by replacing the node.`);
  else if ((request.bios ?? request.firmware) && !request.allowReboot) {
    refused(
      request.bios ? "bios" : "firmware",
      "to reboot it for new BIOS or firmware values",
      `Set allow_reboot = true. ${replace}.`,
    );
  }
  if (request.state && request.state !== "adopted")
    refused("target_state", `to make it ${request.state}`, `${replace}.`);
  if (prior.resource_class && planned.resource_class !== prior.resource_class && !imported) {
    refused("resource_class", "to change its resource class", `${replace}.`);
  }
}
