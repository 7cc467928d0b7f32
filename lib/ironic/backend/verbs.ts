import { isObject, type Json, type JsonObject } from "../../json";
import type { LogicalDisk } from "../../raid";
import type { Step } from "../../step";
import {
  isIn,
  macsOf,
  PluginError,
  withoutRecords,
  type ConfigDrive,
  type Node,
  type ProvisionState,
  type Transition,
  type Verb,
} from "../model";
import { stepName } from "../planner";
import { lacking, type Installation, type Job } from "./backend";
import { idle, type Entry } from "./machines";
import { movedTo } from "./record";
import { busy, wrongState, type Request } from "./route";

// What each provision verb means on a back end.

type VerbRequest = Request<Transition>;

/** The states that each verb starts from. A back end's job cannot be aborted. */
const STARTS: Record<Verb, readonly ProvisionState[]> = {
  manage: ["enroll", "available", "clean failed"],
  inspect: ["manageable"],
  clean: ["manageable"],
  provide: ["manageable"],
  adopt: ["manageable"],
  active: ["available", "deploy failed"],
  rebuild: ["active", "deploy failed"],
  deleted: ["active", "deploy failed"],
  service: ["active"],
  rescue: [],
  unrescue: [],
  abort: [],
};

/** Refuses a machine that the verb cannot start on. */
function ready({ body: { target } }: VerbRequest, entry: Entry): Entry {
  const { node } = idle(entry);
  if (isIn(node, ...STARTS[target])) return entry;
  throw wrongState(`"${target}" is not possible on a machine that is ${node.provision_state}.`);
}

export async function provision(request: VerbRequest): Promise<void> {
  const { machines, ident, body, signal } = request;
  const entry = ready(request, await machines.get(ident, signal));
  switch (body.target) {
    case "manage":
      return move(request, "manageable");
    case "adopt":
      if (entry.machine.installed) return move(request, "active");
      throw new PluginError("The back end says that the machine has no system, so there is nothing to adopt.");
    case "inspect":
      return inspect(request, entry);
    case "clean":
      return runSteps(request, entry, body.clean_steps);
    case "service":
      return runSteps(request, entry, body.service_steps);
    case "provide":
      return entry.node.automated_clean === false ? move(request, "available") : wipe(request, withoutSystem(entry));
    case "deleted":
      if (entry.node.automated_clean === false) throw lacking("automated_clean = false");
      return wipe(request, entry);
    case "active":
    case "rebuild":
      if (body.deploy_steps?.length) throw lacking("deploy steps");
      return install(request, entry, body.configdrive);
    case "rescue":
    case "unrescue":
    case "abort":
  }
}

async function move(request: VerbRequest, state: ProvisionState, fields: Partial<Node> = {}): Promise<void> {
  const edit = (entry: Entry) => ({ node: movedTo({ ...ready(request, entry).record.node, ...fields }, state) });
  await request.machines.change(request.ident, edit, request.signal);
}

/** Ironic cannot know that a new node runs a system. A back end does, and only a deployment may remove one. */
function withoutSystem(entry: Entry): Entry {
  const { installed, job } = entry.machine;
  if (!installed || job?.kind === "wipe") return entry;
  throw new PluginError(
    "The back end says that the machine has a system, which was not touched. Adopt the node, or wipe the machine there.",
  );
}

async function startJob(request: VerbRequest, seen: Entry, kind: Job["kind"], start: () => boolean | Promise<boolean>) {
  const { machines, ident, signal } = request;
  const announce = (entry: Entry) => {
    // The job is made from what was seen, so it must not start once that has changed.
    if (entry.machine.record !== seen.machine.record || entry.record.job !== seen.record.job) throw busy();
    return { announced: kind };
  };
  await machines.change(ident, announce, signal);
  if (!(await start())) throw busy();
  // This stores the job's ID, so that no later job can pass for the one that was announced.
  await machines.change(ident, () => ({}), signal);
}

function wipe(request: VerbRequest, entry: Entry): Promise<void> {
  return startJob(request, entry, "wipe", () => request.machines.backend.wipe(entry.machine.id, request.signal));
}

function install(request: VerbRequest, entry: Entry, drive: ConfigDrive = {}): Promise<void> {
  const installation = installationOf(entry, drive);
  const start = () => request.machines.backend.install(entry.machine.id, installation, request.signal);
  return startJob(request, entry, "install", start);
}

function installationOf({ node, record }: Entry, drive: ConfigDrive): Installation {
  const { instance_info, properties } = node;
  const text = (value: Json | undefined) => (typeof value === "string" ? value : null);
  const url = text(instance_info.image_source);
  if (!url) throw lacking("deployments without an image");
  const rootDevice = instance_info.root_device ?? properties.root_device;
  return {
    image: {
      url,
      checksum: text(instance_info.image_os_hash_value ?? instance_info.image_checksum),
      format: text(instance_info.image_disk_format),
    },
    macAddresses: macsOf(record.ports),
    userData: drive.user_data ?? null,
    metadata: drive.meta_data ?? null,
    networkData: drive.network_data ?? null,
    vendorData: drive.vendor_data ?? null,
    rootDevice: isObject(rootDevice) ? rootDevice : null,
    settings: withoutRecords(instance_info),
  };
}

async function inspect(request: VerbRequest, { machine, node }: Entry): Promise<void> {
  const hardware = await request.machines.backend.inventory?.(machine.id, request.signal);
  if (!hardware) throw lacking("inspection");
  const found = { cpu_arch: hardware.architecture, cpus: hardware.cpus, memory_mb: hardware.memoryMb };
  const properties = { ...node.properties, ...found };
  await move(request, "manageable", { properties, inspection_finished_at: new Date().toISOString() });
}

const BIOS_STEP = "bios.apply_configuration";
/** The agent needs this step between two layouts of software RAID. A back end's `setRaid` stands for it too. */
const isPartOfRaid = (step: Step) => step.interface === "raid" || stepName(step) === "deploy.erase_devices_metadata";

/** Carries out the steps that the planner makes of BIOS settings, of RAID, and of an erase that is owed. */
async function runSteps(request: VerbRequest, entry: Entry, steps: readonly Step[]): Promise<void> {
  if (steps.map(stepName).join() === "deploy.erase_devices") return wipe(request, withoutSystem(entry));
  const other = steps.find((step) => stepName(step) !== BIOS_STEP && !isPartOfRaid(step));
  if (other) throw lacking(`the step ${stepName(other)}`);
  const raidSteps = steps.filter(isPartOfRaid);
  if (raidSteps.length > 0) withoutSystem(entry);

  for (const step of steps) if (stepName(step) === BIOS_STEP) await setBios(request, entry, step);
  const built = raidSteps.length > 0 ? { raid_config: await setRaid(request, entry, raidSteps) } : {};
  await move(request, isIn(entry.node, "active") ? "active" : "manageable", built);
}

async function setBios({ machines: { backend }, signal }: VerbRequest, { machine }: Entry, { args }: Step) {
  if (!backend.setBios) throw lacking("BIOS settings");
  const listed = args?.settings as { name: string; value: string | number | boolean }[];
  const settings = Object.fromEntries(listed.map(({ name, value }) => [name, String(value)]));
  if (!(await backend.setBios(machine.id, settings, signal))) throw busy();
}

/** Returns the node's new `raid_config`. */
async function setRaid(
  { machines: { backend }, signal }: VerbRequest,
  entry: Entry,
  steps: Step[],
): Promise<JsonObject> {
  if (!backend.setRaid) throw lacking("RAID");
  const builds = steps.some((step) => step.interface === "raid" && step.step !== "delete_configuration");
  const logical_disks = (builds && entry.node.target_raid_config.logical_disks) || [];
  if (!(await backend.setRaid(entry.machine.id, logical_disks as unknown as LogicalDisk[], signal))) throw busy();
  return { logical_disks, last_updated: new Date().toISOString() };
}
