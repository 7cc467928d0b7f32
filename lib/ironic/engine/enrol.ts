import { randomUUID } from "node:crypto";
import { validateBios } from "../../bios";
import { isObject } from "../../json";
import { planRaid } from "../../raid";
import { type IronicClient, isApiError } from "../api";
import {
  creationBody,
  fingerprint,
  identitiesOfSettings,
  IronicError,
  isHalfDeployed,
  type Journal,
  macOf,
  NameTakenError,
  type Node,
  nodeLabel,
  type NodeRecord,
  readJournal,
  RECORD_KEY,
  RECORD_VERSION,
  toRecord,
} from "../model";
import type { NodeGoal } from "../planner";
import type { BmcRegistry } from "./bmc-registry";
import type { Resumption } from "./resumption";

export interface Enrolment {
  node: Node;
  /** An earlier run made the record, and did not finish. */
  resumed: boolean;
}

/** Which machine the settings describe. No secret goes into it. */
function identify({ fields, driver_info }: NodeRecord): string {
  const address = Object.entries(driver_info).filter(([key]) => /_(address|port|system_id)$/.test(key));
  return fingerprint([fields.name ?? null, fields.driver, Object.fromEntries(address)]);
}

/** Throws on whatever can be known to fail without a node. */
function check({ settings, raid, bios }: NodeGoal, { fields, properties }: NodeRecord): void {
  if (!fields.driver) throw new IronicError("A node needs a BMC address or a driver.");
  settings?.ports?.forEach(macOf);
  validateBios(bios);
  planRaid(raid, {
    raidInterface: typeof fields.raid_interface === "string" ? fields.raid_interface : undefined,
    rootDevice: isObject(properties.root_device) ? properties.root_device : undefined,
  });
}

/** Creates the node's record with a claim on it, or finds the one that an interrupted run has claimed. */
export async function enrolNode(
  client: IronicClient,
  resumption: Resumption,
  bmcs: BmcRegistry,
  goal: NodeGoal,
  signal: AbortSignal,
): Promise<Enrolment> {
  const record = toRecord(goal.settings);
  check(goal, record);
  const claim = { version: RECORD_VERSION, phase: "creating", fingerprint: identify(record) } satisfies Journal;
  const body = creationBody({ ...record, extra: { ...record.extra, [RECORD_KEY]: claim } });
  const uuid = randomUUID();
  resumption.leftovers.begin(uuid);
  try {
    if (goal.state !== "enroll") await refuseSharedBmc(bmcs, uuid, goal, signal);
    return { node: await client.nodes.create({ ...body, uuid }, { signal }), resumed: false };
  } catch (error) {
    bmcs.done(uuid);
    const name = goal.settings?.name;
    const existing = isApiError(error, "duplicate") && name && (await client.nodes.find(name, { signal }));
    if (!existing) throw error;
    const sameMachine = readJournal(existing).fingerprint === claim.fingerprint;
    const node = sameMachine && (await leftNode(resumption, existing, signal));
    if (!node) throw new NameTakenError("node", existing);
    resumption.leftovers.begin(node.uuid);
    return { node, resumed: true };
  }
}

/** The planner would refuse the node its first verb. Asking now leaves no record behind. */
async function refuseSharedBmc(
  bmcs: BmcRegistry,
  uuid: string,
  { settings }: NodeGoal,
  signal: AbortSignal,
): Promise<void> {
  const node = { uuid, name: settings?.name ?? null, provision_state: "enroll" };
  const refusal = await bmcs.check(node, { identities: identitiesOfSettings(settings), rivals: "any" }, signal);
  if (refusal) throw new IronicError(`Node ${nodeLabel(node)} ${refusal.reason}.\n${refusal.advice}`);
}

/** The node, if the run that made it has died without saving it. */
async function leftNode(resumption: Resumption, node: Node, signal: AbortSignal): Promise<Node | undefined> {
  if (resumption.leftovers.has(node.uuid)) return node;
  return resumption.abandonedNode(
    node,
    (seen) => readJournal(seen).phase === "creating" || isHalfDeployed(seen),
    signal,
  );
}
