import { refusalOfFirmware } from "../../../lib/ironic/engine";
import {
  type Failure,
  holdsSystem,
  identitiesOfSettings,
  isSameMachine,
  macOf,
  nodeLabel,
} from "../../../lib/ironic/model";
import type { NodeGoal, Survey } from "../../../lib/ironic/planner";
import { HEALTH_ADVICE, warnOfUnchecked } from "../../common";
import type { Connection } from "../../connection";
import { argumentOf } from "../../errors";
import { DiagnosticError, isKnown, sameJson, type Diagnostics, type PlanArgs } from "../../plugin";
import { nodeGoal, type NodeChange } from "./goal";
import { nodeSettings } from "./request";
import type { NodeSchema, NodeState } from "./schema";

// What a plan learns from the BMC. Terraform repeats each plan and demands the same values, so it only ever becomes an
// error or a warning.

type Args = PlanArgs<NodeSchema, Connection>;

/** The arguments that say how to reach the machine, and which it is. */
const OF_BMC = ["bmc", "driver", "driver_info", "driver_secrets", "driver_secrets_wo_version", "serial"] as const;

export async function surveyMachine(args: Args, change: NodeChange): Promise<void> {
  const { prior, planned, config, connection, signal } = args;
  const secrets = { bmc: config.bmc, driver_secrets_wo: config.driver_secrets_wo };
  const deciding = [...OF_BMC, "name", "port", "overwrite"] as const;
  // Terraform plans again during the apply, when all is known.
  if (connection.pending || !isKnown(secrets) || deciding.some((name) => name !== "driver" && !isKnown(planned[name])))
    return;

  const goal = nodeGoal(change, { ...change.planned, ...secrets } as NodeState);
  if (prior && !concernsMachine(prior, change.planned, goal)) return;
  const { previewer, client } = connection.engine;
  const { name } = prior ?? change.planned;
  refuse(name, prior ? undefined : await previewer.refusalOfBoot(goal, signal));
  const survey = await previewer.survey(prior?.id, goal, signal);
  if (survey) report(args, name, survey);
  refuse(name, await refusalOfFirmware(client, goal.firmware?.map(({ url }) => url) ?? [], signal));
}

function refuse(name: string, refusal: Failure | undefined): void {
  if (!refusal) return;
  const summary = `Node ${nodeLabel({ name, uuid: "" })} ${refusal.reason}`;
  throw new DiagnosticError(summary, refusal.advice, argumentOf(refusal));
}

function concernsMachine(prior: NodeState, planned: NodeState, { raid, firmware, state }: NodeGoal): boolean {
  const leavesEnroll = prior.provision_state === "enroll" && state !== undefined;
  return leavesEnroll || Boolean(raid ?? firmware) || OF_BMC.some((name) => !sameJson(prior[name], planned[name]));
}

const indented = (lines: string[]) => lines.map((line) => `  ${line}`);

function report(args: Args, name: string, survey: Survey): void {
  const { diagnostics } = args;
  const { refusal, isTentative, unchecked, health, deleted, built, spanned } = survey;
  const node = `Node ${nodeLabel({ name, uuid: "" })}`;
  if (!isTentative) refuse(name, refusal);
  if (refusal) {
    const detail = `The apply asks the BMC again, and stops if that is still so.\n${refusal.advice}`;
    return diagnostics.warn(`${node} ${refusal.reason}`, detail, argumentOf(refusal));
  }

  if (unchecked) warnOfUnchecked(args, name, unchecked);
  if (health && health !== "OK") diagnostics.warn(`${node} has the health ${health}`, HEALTH_ADVICE[health]);
  if (deleted.length + built.length > 0) {
    const lines = [
      ...(deleted.length > 0 ? ["The apply deletes, with all data:", ...indented(deleted)] : []),
      ...(built.length > 0 ? ["It builds:", ...indented(built)] : []),
    ];
    const count = deleted.length === 1 ? "1 RAID volume" : `${deleted.length} RAID volumes`;
    diagnostics.warn(
      deleted.length > 0 ? `${node} will lose ${count}` : `${node} gets RAID on these drives`,
      lines.join("\n"),
      ["raid"],
    );
  }
  if (spanned.length > 0) {
    const lines = [
      "A software_volume without physical_disks takes every disk:",
      ...indented(spanned),
      "To choose, give it physical_disks.",
    ];
    diagnostics.warn(`${node} gets software RAID across all ${spanned.length} of its disks`, lines.join("\n"), [
      "raid",
    ]);
  }
}

/** A running system does not follow its node to another machine, and Ironic would go on calling the node active. */
export function warnOfNewChassis({ prior, planned, node }: NodeChange, diagnostics: Diagnostics): void {
  // Without a new serial number, the planner refuses the move.
  if (!prior || !planned.serial || planned.serial === prior.serial || !holdsSystem(node)) return;
  const [before, after] = [prior, planned].map((state) => identitiesOfSettings(nodeSettings(state)));
  const oldMacs = prior.port.map(macOf);
  const allMacsNew =
    oldMacs.length > 0 && planned.port.length > 0 && !planned.port.some((port) => oldMacs.includes(macOf(port)));
  if (!allMacsNew || !before?.length || !after?.length || isSameMachine(before, after)) return;
  diagnostics.warn(
    `Node "${prior.name}" becomes another machine`,
    "It gets a new BMC and all new MAC addresses. Nothing is installed by that, and Ironic will still call it deployed.\n" +
      "If the disks have moved with it, there is nothing more to do. If they have not, apply this change first, and then " +
      "apply again with -replace on its ironic_deployment. Add -replace on the node to build its RAID as well.",
    ["bmc"],
  );
}
