import { stringify } from "lossless-json";
import { MASK, parseJson, type JsonObject } from "../../json";
import {
  allocationReply,
  fingerprint,
  isDeployed,
  isIn,
  nodeReply,
  PluginError,
  portReply,
  type Node,
  type ProvisionState,
} from "../model";
import type { Job, Machine } from "./backend";
import * as z from "zod";

/** Raise it only together with a migration. */
const VERSION = 1;

/** All that the engine knows of a machine, and that its back end need not understand. */
const recordSchema = z.object({
  version: z.literal(VERSION),
  node: nodeReply,
  ports: z.array(portReply),
  allocation: allocationReply.nullable(),
  /** The ID of the latest job that `node` accounts for. */
  job: z.string().nullable(),
  /** Stored just before we start a job. A job that comes without it is somebody else's. */
  announced: z.enum(["install", "wipe"]).optional(),
});
export type MachineRecord = z.infer<typeof recordSchema>;

export function firstRecord(node: Node): MachineRecord {
  return { version: VERSION, node, ports: [], allocation: null, job: null };
}

export function encodeRecord(record: MachineRecord): string {
  return stringify(record) ?? "";
}

/** The machine's record, brought up to date with what has happened to the machine since it was stored. */
export function currentRecord(machine: Machine, text: string): MachineRecord {
  const stored = decodeRecord(machine, text);
  const { job } = machine;
  const begun = job && job.id !== stored.job ? afterStart(stored, job) : stored;
  const ended = job && job.state !== "running" && isIn(begun.node, "deploying", "cleaning");
  return ended ? { ...begun, node: afterEnd(begun.node, job) } : begun;
}

function decodeRecord({ id }: Machine, text: string): MachineRecord {
  try {
    return recordSchema.parse(parseJson(text));
  } catch {
    throw new PluginError(
      `The record of machine ${JSON.stringify(id)} is damaged, or a later release wrote it. ` +
        "The back end must return it exactly as it was stored. If it does, upgrade terraform-provider-ironic.",
    );
  }
}

function afterStart({ announced, ...record }: MachineRecord, job: Job): MachineRecord {
  const { node } = record;
  const ours = announced === job.kind;
  if (!ours && isIn(node, "enroll", "manageable")) return { ...record, job: job.id };
  // The claim and the allocation go with the system that they were for.
  const removesSystem = !ours || (job.kind === "wipe" && isDeployed(node));
  const left = removesSystem ? { ...node, instance_info: {}, protected: false } : node;
  return {
    ...record,
    job: job.id,
    node: movedTo(left, job.kind === "install" ? "deploying" : "cleaning", job.id),
    allocation: removesSystem && isDeployed(node) ? null : record.allocation,
  };
}

function afterEnd(node: Node, { kind, state, error }: Job): Node {
  if (state === "failed") {
    const last_error = error ?? `The back end's ${kind} job failed.`;
    return { ...movedTo(node, kind === "install" ? "deploy failed" : "clean failed"), last_error };
  }
  if (kind === "install") return movedTo(node, "active");
  return movedTo(node, node.retired ? "manageable" : "available");
}

/** The stamp is a digest and no time, so that every reader works out the same one before it is stored. */
export function movedTo(node: Node, provision_state: ProvisionState, job?: string): Node {
  const provision_updated_at = fingerprint([node.provision_updated_at, provision_state, job ?? null]);
  return { ...node, provision_state, provision_updated_at, last_error: null };
}

/** The node as the engine sees it. */
export function nodeOn({ power, job }: Machine, { node, allocation }: MachineRecord): Node {
  const step = job?.state === "running" && job.step;
  return {
    ...node,
    ...(step && { [job.kind === "install" ? "deploy_step" : "clean_step"]: { step } }),
    allocation_uuid: allocation?.uuid ?? null,
    instance_uuid: allocation?.uuid ?? null,
    power_state: power && `power ${power}`,
    reservation: job?.state === "running" ? "back end" : null,
    // This is where ownership looks for what tells one installation from the next.
    driver_internal_info: { agent_cached_deploy_steps_refreshed: job?.id ?? null },
  };
}

const LOCATES_BMC = /_(address|port|system_id|path|protocol|username|verify_ca|priv_level|bridging|channel)$/;

/** A record holds no secret of the BMC, and any key but those that locate it may be one. */
export function withoutSecrets(driverInfo: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(driverInfo).map(([key, value]) => [key, LOCATES_BMC.test(key) ? value : MASK]),
  );
}
