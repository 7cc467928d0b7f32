import { randomUUID } from "node:crypto";
import { parseBios } from "../../../bios";
import { isObject } from "../../../json";
import { planRaid } from "../../../raid";
import { isApiError, orHidden, type IronicClient } from "../../api";
import {
  bracketed,
  creationBody,
  fingerprint,
  identitiesOfSettings,
  IronicError,
  isDeployed,
  isHalfDeployed,
  isUnderWay,
  JOURNAL,
  macOf,
  macsOf,
  NameTakenError,
  NodeError,
  nodeLabel,
  nodeWith,
  readJournal,
  toRecord,
  type Journal,
  type Node,
  type NodeRecord,
  type NodeSettings,
} from "../../model";
import type { NodeGoal, Observation } from "../../planner";
import type { Following } from "../options";
import type { Site } from "../site";
import type { BmcRegistry } from "./bmc-registry";

/** Where a node's run starts. */
export interface Start {
  observation: Observation;
  goal: NodeGoal;
}

/** What is remembered of a node whose record Ironic has lost. */
export interface LostNode {
  uuid: string;
  provision_state: string;
  journal: Pick<Journal, "raid" | "firmware" | "provideOnDeploy">;
}

/** Which machine the settings describe. No secret goes into it. */
function identify({ fields, driver_info }: NodeRecord): string {
  const address = Object.entries(driver_info).filter(([key]) => /_(address|port|system_id)$/.test(key));
  return fingerprint([fields.name ?? null, fields.driver, Object.fromEntries(address)]);
}

/** Whether the node was created for this name, driver and BMC address. */
export function wasMadeFor(node: Node, { settings }: NodeGoal): boolean {
  return readJournal(node).fingerprint === identify(toRecord(settings));
}

export function isBeingCreated(node: Node): boolean {
  return isUnderWay(node, "enrolment");
}

/** Whether the run that made the node may have died without saving it. */
export function isResumable(node: Node): boolean {
  return isBeingCreated(node) || isHalfDeployed(node);
}

/** The power state that a new node starts in is not one to put a deployed node in. */
export function onExistingNode(node: Node, goal: NodeGoal): NodeGoal {
  return isDeployed(node) ? { ...goal, power: undefined } : goal;
}

/** Throws on whatever can be known to fail without a node. */
export function checkEnrolment({ settings, raid, bios }: NodeGoal): void {
  const { fields, properties } = toRecord(settings);
  if (!fields.driver) throw new IronicError("A node needs a BMC address or a driver.");
  settings?.ports?.forEach(macOf);
  parseBios(bios);
  const rootDevice = isObject(properties.root_device) ? properties.root_device : undefined;
  planRaid(raid, {
    raidInterface: typeof fields.raid_interface === "string" ? fields.raid_interface : undefined,
    rootDevice,
    chooseLater: true,
  });
}

/** Creates the node's record with a claim on it, or finds the one that an interrupted run has claimed. */
export async function enrolNode(site: Site, goal: NodeGoal, following: Following, lost?: LostNode): Promise<Start> {
  const { signal } = following;
  const { client, runs, machines, bmcs } = site;
  checkEnrolment(goal);
  const record = toRecord(goal.settings);
  const [uuid, name] = [lost?.uuid ?? randomUUID(), goal.settings?.name ?? null];
  runs.unsavedIds.begin(uuid);
  try {
    if (goal.state !== "enroll") await refuseSharedBmc(bmcs, uuid, goal, signal);
    const newcomer = await machines.newcomer(goal, { signal });
    const { reading } = newcomer;
    const refusal = (await bmcs.checkMachine(name, reading, signal)) ?? newcomer.survey?.refusal;
    // Asking now leaves no record behind.
    if (refusal) throw new NodeError(nodeWith({ uuid: "", name }), refusal);

    const restored = lost && { ...lost.journal, restored: true as const };
    const journal: Journal = { phase: "creating", fingerprint: identify(record), ...newcomer.journal, ...restored };
    const body = creationBody({
      ...record,
      extra: { ...record.extra, ...newcomer.records, ...JOURNAL.entry(journal) },
    });
    const node = await client.nodes.create({ ...body, ...forBackend(site, goal), uuid }, { signal });
    return { observation: { node, ports: [], hardware: reading }, goal: newcomer.goal };
  } catch (error) {
    bmcs.done(uuid);
    // The run that made a node of this name may be what switched the machine on.
    const mayExist = isApiError(error, "duplicate") || (error instanceof NodeError && error.field === "overwrite");
    const existing = mayExist && !lost && name && (await client.nodes.find(name, { signal }));
    if (!existing) throw await explainMissingDriver(client, error, goal.settings, signal);
    const isOwn = runs.unsavedIds.has(existing.uuid);
    const node =
      wasMadeFor(existing, goal) && (isOwn ? existing : await runs.leftNode(existing, isResumable, following));
    if (!node) throw new NameTakenError("node", existing);
    runs.unsavedIds.begin(node.uuid);
    return { observation: { node }, goal: { ...onExistingNode(node, goal), previous: undefined } };
  }
}

/** Ports come after the node, and a back end may know its machines by nothing else. */
const forBackend = ({ backend }: Site, { settings }: NodeGoal) =>
  backend && { macAddresses: macsOf(settings?.ports ?? []) };

/** The planner would refuse the node its first verb. Asking now leaves no record behind. */
async function refuseSharedBmc(bmcs: BmcRegistry, uuid: string, { settings }: NodeGoal, signal: AbortSignal) {
  const node = { uuid, name: settings?.name ?? null, provision_state: "enroll" } as const;
  const refusal = await bmcs.check(node, { identities: identitiesOfSettings(settings), rivals: "any" }, signal);
  if (refusal) throw new IronicError(`Node ${nodeLabel(node)} ${refusal.reason}.\n${refusal.advice}`);
}

const NO_DRIVER = /^No valid host was found/;
/** Newer Ironic keeps the `idrac` driver, without the interfaces that speak WS-Man. */
const NO_WSMAN = /Could not find the following interface.*: idrac-wsman/;
const VENDOR_DRIVERS = ["idrac", "ibmc", "ilo", "ilo5", "irmc"];

/** Ironic's refusal of a driver says neither what it has nor what to do. Any other error is returned as it is. */
async function explainMissingDriver(
  client: IronicClient,
  error: unknown,
  settings: NodeSettings | undefined,
  signal: AbortSignal,
): Promise<unknown> {
  if (!isApiError(error, "invalid") || !(NO_DRIVER.test(error.fault) || NO_WSMAN.test(error.fault))) return error;
  const { fields, driver_info } = toRecord(settings);
  const driver = fields.driver as string;
  const enabled = (await orHidden(client.drivers({ signal })))?.map(({ name }) => name);
  const redfish = redfishAdvice(driver, driver_info, enabled);

  const lines = [error.message];
  if (enabled) lines.push(`This Ironic has these drivers: ${enabled.join(", ")}.`);
  if (redfish) {
    lines.push(redfish);
  } else if (enabled?.includes(driver)) {
    lines.push("No conductor in the node's conductor_group has it. Choose another group, or start a conductor there.");
  } else {
    lines.push(`Use a driver that it has, or add ${driver} to enabled_hardware_types in ironic.conf.`);
  }
  error.message = lines.join("\n");
  return error;
}

/** The way round a vendor's own protocol, which newer Ironic has dropped. Undefined for any other BMC. */
export function redfishAdvice(
  driver: string,
  driverInfo: Readonly<Record<string, unknown>>,
  enabled: readonly string[] = [],
): string | undefined {
  if (!VENDOR_DRIVERS.includes(driver)) return undefined;
  const hasOwn = driver === "idrac" && enabled.includes("idrac");
  if (hasOwn && "redfish_address" in driverInfo) return undefined;
  const address = Object.entries(driverInfo).find(([key]) => key.endsWith("_address"))?.[1];
  return `If the BMC speaks Redfish, use the address ${hasOwn ? "idrac-redfish" : "redfish"}://${hostOf(address)}.`;
}

function hostOf(address: unknown): string {
  if (typeof address !== "string") return "HOST";
  return address.includes("://") ? (URL.parse(address)?.host ?? "HOST") : bracketed(address);
}
