import { fromMetal3 as biosFromMetal3 } from "../../../../lib/bios";
import type { JsonObject } from "../../../../lib/json";
import { fromMetal3 as raidFromMetal3, type HardwareVolume, type SoftwareVolume } from "../../../../lib/raid";
import { asTextMap } from "../../../common";
import type { NodeState, RaidBlock } from "../../node";

// From the JSON text of ironic_node_v1 to the blocks of ironic_node.

export function raidBlock(text: string | null): RaidBlock | null {
  const layout = raidFromMetal3(text);
  const empty = { clear: null, hardware_volume: [], software_volume: [] };
  switch (layout?.kind) {
    case undefined:
      return null;
    case "clear":
      return { ...empty, clear: true, only: layout.only };
    case "hardware":
      return { ...empty, hardware_volume: layout.volumes.map(hardwareVolume) };
    case "software":
      return { ...empty, software_volume: layout.volumes.map(softwareVolume) };
  }
}

const volumeOf = ({ name, level, sizeGb, root }: HardwareVolume | SoftwareVolume) => ({
  name: name ?? null,
  level: String(level),
  size_gb: typeof sizeGb === "number" ? sizeGb : null,
  root: root ?? null,
});

const hardwareVolume = (volume: HardwareVolume) => ({
  ...volumeOf(volume),
  controller: volume.controller ?? null,
  physical_disks: volume.physicalDisks?.slice() ?? null,
  number_of_physical_disks: volume.numberOfPhysicalDisks ?? null,
  disk_type: volume.diskType ?? null,
  interface_type: null,
  share_physical_disks: null,
});

const softwareVolume = (volume: SoftwareVolume) => ({
  ...volumeOf(volume),
  physical_disks: volume.physicalDisks?.map((hints) => asTextMap(hints as JsonObject)) ?? null,
});

export function biosBlock(text: string | null): NodeState["bios"] {
  const request = biosFromMetal3(text);
  if (!request) return null;
  const { settings, virtualization = null, smt = null, sriov = null } = request;
  return { virtualization, smt, sriov, settings: settings ? asTextMap(settings) : null, types: null };
}
