import { validateBios } from "../../bios";
import { isObject } from "../../json";
import { planRaid } from "../../raid";
import { type IronicClient, isApiError } from "../api";
import {
  creationBody,
  fingerprint,
  IronicError,
  isHalfDeployed,
  type Journal,
  macOf,
  NameTakenError,
  type Node,
  type NodeRecord,
  readJournal,
  RECORD_KEY,
  RECORD_VERSION,
  toRecord,
} from "../model";
import type { NodeGoal } from "../planner";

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
export async function enrolNode(client: IronicClient, goal: NodeGoal, signal?: AbortSignal): Promise<Enrolment> {
  const record = toRecord(goal.settings);
  check(goal, record);
  const claim = { version: RECORD_VERSION, phase: "creating", fingerprint: identify(record) } satisfies Journal;
  const body = creationBody({ ...record, extra: { ...record.extra, [RECORD_KEY]: claim } });
  try {
    return { node: await client.nodes.create(body, { signal }), resumed: false };
  } catch (error) {
    const name = goal.settings?.name;
    const node = isApiError(error, "duplicate") && name && (await client.nodes.find(name, { signal }));
    if (!node) throw error;
    const journal = readJournal(node);
    const unfinished = journal.phase === "creating" || isHalfDeployed(node);
    if (!unfinished || journal.fingerprint !== claim.fingerprint) throw new NameTakenError("node", node);
    return { node, resumed: true };
  }
}
