import { type Problem, show, throwIfInvalid, throwInvalid, under } from "../problem";
import type { Step } from "../step";
import { type DeviceHints, parseHints } from "./hints";
import { type CanonicalHardware, canonicalLayout, type CanonicalLayout, type RaidLayout, sameLayout } from "./layout";
import type { RaidLevel } from "./levels";
import { memberRisk } from "./members";
import { hardwareProblems, softwareProblems } from "./rules";

/** An entry of Ironic's `target_raid_config.logical_disks`. */
export interface LogicalDisk {
  raid_level: RaidLevel;
  size_gb: number | "MAX";
  volume_name?: string;
  is_root_volume?: true;
  controller?: string;
  physical_disks?: string[] | DeviceHints[];
  number_of_physical_disks?: number;
  disk_type?: "hdd" | "ssd";
  interface_type?: "sata" | "sas" | "scsi";
  share_physical_disks?: true;
}

export interface RaidOptions {
  /** The node's own RAID interface, not the `agent` of an earlier plan. Absent: its rules are not checked. */
  raidInterface?: string | undefined;
  /** Someone chose `raidInterface`, so software volumes may not replace it with `agent`. */
  fixedInterface?: boolean | undefined;
  /** The layout last applied, if any. */
  applied?: RaidLayout | undefined;
  /** The node's root device hints, if any. */
  rootDevice?: DeviceHints | undefined;
  /** `chooseDrives` is still to come, so a hardware volume may have neither a size nor disks. */
  chooseLater?: boolean | undefined;
}

/** One cleaning, which can use only one RAID interface. */
export interface RaidRun {
  /** The interface that the node must have during these steps. */
  raidInterface: string | undefined;
  steps: Step[];
}

export interface RaidPlan extends RaidRun {
  /** The target configuration to write before `steps`. Empty where no volumes are wanted. */
  logicalDisks: LogicalDisk[];
  /** A cleaning that comes first, to remove applied volumes of the other kind. */
  before?: RaidRun;
}

// Without arguments, the create step of every driver builds root and other volumes alike.
const create = (): Step => ({ interface: "raid", step: "create_configuration" });
const remove = (): Step => ({ interface: "raid", step: "delete_configuration" });
// Leftover partitions make the agent refuse to build an array.
const removeArrays = (): Step[] => [remove(), { interface: "deploy", step: "erase_devices_metadata" }];

const drivesController = (raidInterface?: string) => raidInterface !== "agent" && raidInterface !== "no-raid";

/** Turns a layout into Ironic's target configuration and clean steps. Throws when the layout cannot work. */
export function planRaid(layout: RaidLayout | undefined, options: RaidOptions = {}): RaidPlan {
  const own = options.raidInterface || undefined;
  if (!layout) return { logicalDisks: [], steps: [], raidInterface: own };

  const wanted = canonicalLayout(layout);
  const hints = parseHints(options.rootDevice);
  const root = hints.conditions.length ? "hinted" : "free";
  throwIfInvalid([
    ...interfaceProblems(wanted, own, options),
    ...(wanted.kind === "hardware" ? hardwareProblems(wanted.volumes, own, options) : []),
    ...(wanted.kind === "software" ? softwareProblems(wanted.volumes, root) : []),
    ...under(["rootDevice"], hints.problems),
  ]);

  const risk = memberRisk(wanted, options.rootDevice);
  if (risk?.certain) throwInvalid(["rootDevice"], risk.message);

  const logicalDisks = wireForm(wanted, root);
  if (!sameLayout(wanted, options.applied)) return { logicalDisks, ...runs(wanted, own, options.applied) };
  return { logicalDisks, steps: [], raidInterface: wanted.kind === "software" ? "agent" : own };
}

function interfaceProblems(wanted: CanonicalLayout, own: string | undefined, options: RaidOptions): Problem[] {
  const problem = (cannot: string, fix: string) => [
    { path: ["raidInterface"], message: `The RAID interface ${show(own)} cannot ${cannot}. ${fix}` },
  ];
  const useController = "Use one that drives the controller, such as redfish or idrac-redfish";
  switch (wanted.kind) {
    case "hardware":
      return drivesController(own) ? [] : problem("build hardware volumes", `${useController}, or software volumes.`);
    case "software":
      if (!options.fixedInterface || !own || own === "agent") return [];
      return problem("build software volumes", 'Use "agent", or leave the interface out.');
    case "clear":
      if (own !== "no-raid" || wanted.only || (options.applied && options.applied.kind !== "hardware")) return [];
      return problem("delete volumes", `${useController}, or agent for software RAID.`);
  }
}

/**
 * Volumes of the other kind are removed only when they were applied from a layout. Any others are not ours to
 * delete: software RAID is often built on hardware volumes that hand single disks through.
 */
function runs(wanted: CanonicalLayout, own: string | undefined, applied?: RaidLayout): Omit<RaidPlan, "logicalDisks"> {
  const arrays = { raidInterface: "agent", steps: removeArrays() };
  const hadArrays = applied?.kind === "software";
  const onController = (...steps: Step[]) => ({ raidInterface: own, steps, ...(hadArrays && { before: arrays }) });

  switch (wanted.kind) {
    case "hardware":
      return onController(remove(), create());
    case "software": {
      const build = { raidInterface: "agent", steps: [...removeArrays(), create()] };
      const hadVolumes = applied?.kind === "hardware" && drivesController(own);
      return hadVolumes ? { ...build, before: { raidInterface: own, steps: [remove()] } } : build;
    }
    case "clear":
      if (wanted.only !== "software" && drivesController(own)) return onController(remove());
      return hadArrays || (own === "agent" && !wanted.only) ? arrays : { raidInterface: own, steps: [] };
  }
}

function wireForm(layout: CanonicalLayout, root: "hinted" | "free"): LogicalDisk[] {
  if (layout.kind === "clear") return [];
  const volumes: (Omit<CanonicalHardware, "physicalDisks"> & { physicalDisks?: LogicalDisk["physical_disks"] })[] =
    layout.volumes;
  const firstIsRoot = root === "free" && !volumes.some((volume) => volume.root);
  return volumes.map((volume, i) => {
    const controller = layout.kind === "software" ? "software" : volume.controller;
    return {
      raid_level: volume.level,
      size_gb: volume.sizeGb ?? "MAX",
      ...(volume.name && { volume_name: volume.name }),
      // Never false: the agent would bar that array and its member disks from being root.
      ...((volume.root ?? (firstIsRoot && i === 0)) && { is_root_volume: true }),
      ...(controller && { controller }),
      ...(volume.physicalDisks && { physical_disks: volume.physicalDisks }),
      ...(volume.numberOfPhysicalDisks && { number_of_physical_disks: volume.numberOfPhysicalDisks }),
      ...(volume.diskType && { disk_type: volume.diskType }),
      ...(volume.interfaceType && { interface_type: volume.interfaceType }),
      ...(volume.sharePhysicalDisks && { share_physical_disks: true }),
    };
  });
}
