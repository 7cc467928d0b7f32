import { firmwareSteps, validateBios } from "../../../lib/bios";
import { bmcSettings, isCapabilityText, parseMac } from "../../../lib/ironic/model";
import { isObject } from "../../../lib/json";
import { InvalidInputError } from "../../../lib/problem";
import { planRaid, validateHints } from "../../../lib/raid";
import { type Diagnostics, isKnown, type Path, unknown, type ValidateArgs } from "../../plugin";
import { biosRequest, raidLayout } from "./request";
import type { NodeDraft, NodeSchema } from "./schema";

/** Refuses whatever cannot work and can be seen without a node. An unknown value is checked when it is known. */
export function validateNode({ config, diagnostics }: ValidateArgs<NodeSchema>): void {
  const conflict = (path: Path, detail: string) => diagnostics.error("Conflicting arguments", detail, path);
  const given = (value: unknown) => value !== unknown && Boolean(value);
  const { bmc, raid, bios, firmware, port, properties, root_device } = config;

  if (bmc === null && !config.driver) diagnostics.error("The node has no driver", "Add a bmc block, or set driver.");
  if (bmc && bmc !== unknown) {
    if (given(bmc.password) && given(bmc.password_wo))
      conflict(["bmc", "password_wo"], "Set password or password_wo, not both.");
    if (given(bmc.password_wo) && bmc.password_wo_version === null) {
      const detail =
        "A write-only value is not compared, so a new password is sent only when password_wo_version changes.";
      diagnostics.error("password_wo needs password_wo_version", detail, ["bmc", "password_wo"]);
    }
  }
  if (config.secure_boot === true && config.boot_mode === "bios")
    conflict(["secure_boot"], 'Secure boot needs boot_mode "uefi".');
  if (given(config.maintenance_reason) && !config.maintenance)
    conflict(["maintenance_reason"], "A reason needs maintenance = true.");

  const wantsRaid = isKnown(raid) && raidLayout(raid) !== undefined;
  if (config.adopt === true) {
    if (wantsRaid) conflict(["adopt"], "RAID would erase the machine that adopt keeps running. Remove one of them.");
    if (given(config.target_state) && config.target_state !== "available") {
      conflict(["target_state"], "An adopted node is active. Leave target_state out.");
    }
  }
  const wantsWork = wantsRaid || (isKnown(bios) && biosRequest(bios)) || (isKnown(firmware) && firmware.length > 0);
  if (config.target_state === "enroll" && (wantsWork || config.inspect === true)) {
    conflict(["target_state"], 'RAID, BIOS, firmware and inspection need a verified node. Use "manageable".');
  }

  if (isKnown(properties) && properties) {
    if (given(root_device) && properties.root_device)
      conflict(["root_device"], "Set root_device here or in properties, not both.");
    if (typeof properties.capabilities === "string" && !isCapabilityText(properties.capabilities)) {
      diagnostics.error("Invalid capabilities", 'Write them as "key:value,key:value", or as an object.', [
        "properties",
      ]);
    }
  }

  const macs = (port === unknown ? [] : port).map((item) =>
    item !== unknown && item.address !== unknown ? parseMac(item.address) : undefined,
  );
  macs.forEach((mac, index) => {
    if (mac && macs.indexOf(mac) < index)
      conflict(["port", index, "address"], `Two port blocks have the address ${mac}.`);
  });

  if (isKnown(root_device) && root_device)
    reporting(
      diagnostics,
      "root device hint",
      () => validateHints(root_device),
      () => ["root_device"],
    );
  if (isKnown(bios))
    reporting(
      diagnostics,
      "BIOS setting",
      () => validateBios(biosRequest(bios)),
      (path) => ["bios", ...path],
    );
  if (isKnown(firmware))
    reporting(
      diagnostics,
      "firmware",
      () => firmwareSteps(firmware),
      (path) => ["firmware", ...path],
    );
  if (!diagnostics.failed) validateRaid(config, diagnostics);
}

function validateRaid(config: NodeDraft, diagnostics: Diagnostics): void {
  const { raid, root_device, properties } = config;
  if (!raid || !isKnown(raid)) return;
  const kinds = [raid.hardware_volume.length > 0, raid.software_volume.length > 0, raid.clear].filter(Boolean);
  if (kinds.length > 1) {
    const detail = "Use one of hardware_volume, software_volume and clear. One cleaning can build only one kind.";
    return diagnostics.error(
      "Conflicting arguments",
      detail,
      raid.clear ? ["raid", "clear"] : ["raid", "software_volume", 0, "level"],
    );
  }
  const layout = raidLayout(raid);
  const hints = root_device ?? (isKnown(properties) ? properties?.root_device : undefined);
  const options = {
    raidInterface: raidInterfaceOf(config),
    fixedInterface: Boolean(config.raid_interface),
    rootDevice: isKnown(hints) && isObject(hints) ? hints : undefined,
  };
  reporting(
    diagnostics,
    "RAID layout",
    () => planRaid(layout, options),
    ([head, index, key]) => {
      if (head === "raidInterface") return config.raid_interface ? ["raid_interface"] : ["raid"];
      if (head === "rootDevice") return ["root_device"];
      if (typeof index !== "number") return ["raid"];
      const volume = ["raid", `${layout?.kind}_volume`, index];
      return typeof key === "string"
        ? [...volume, key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)]
        : volume;
    },
  );
}

/** The interface that the configuration chooses, if it does and that is known. */
function raidInterfaceOf({ raid_interface, bmc }: NodeDraft): string | undefined {
  if (raid_interface) return raid_interface === unknown ? undefined : raid_interface;
  if (!bmc || bmc === unknown || bmc.address === unknown) return undefined;
  return bmcSettings({ address: bmc.address }).interfaces.raid;
}

function reporting(diagnostics: Diagnostics, what: string, check: () => unknown, place: (path: Path) => Path): void {
  try {
    check();
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    for (const { path, message } of error.problems) diagnostics.error(`Invalid ${what}`, message, place(path));
  }
}
