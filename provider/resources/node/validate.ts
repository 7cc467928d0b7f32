import { firmwareImages, parseBios } from "../../../lib/bios";
import { bmcSettings, isCapabilityText, parseMac } from "../../../lib/ironic/model";
import { isBlank, withoutBlanks } from "../../../lib/json";
import { problemsIn, show } from "../../../lib/problem";
import { memberRisk, planRaid } from "../../../lib/raid";
import { placeInBlock, raidLayout, validateRootHints, warnOfUnstableName } from "../../common";
import {
  isKnown,
  unknown,
  type Diagnostics,
  type Fields,
  type Path,
  type Unknown,
  type ValidateArgs,
} from "../../plugin";
import { biosRequest } from "./request";
import { rootHintsOf } from "./root-device";
import type { NodeDraft, NodeSchema } from "./schema";

const CHECKS = [
  validateBmc,
  validateSecrets,
  validateRecord,
  validateTarget,
  validateOverwrite,
  validateRemoval,
  validatePorts,
  validateHardware,
];

/** Refuses whatever cannot work and can be seen without a node. An unknown value is checked when it is known. */
export function validateNode({ config, diagnostics }: ValidateArgs<NodeSchema>): void {
  for (const check of CHECKS) check(config, diagnostics);
  if (!diagnostics.failed) validateRaid(config, diagnostics);
}

const isGiven = (value: unknown) => value !== unknown && Boolean(value);

function conflict(diagnostics: Diagnostics, path: Path, detail: string): void {
  diagnostics.error("Conflicting arguments", detail, path);
}

function validateBmc({ bmc, driver }: NodeDraft, diagnostics: Diagnostics): void {
  if (bmc === null && !driver) diagnostics.error("The node has no driver", "Add a bmc block, or set driver.");
  if (!bmc || bmc === unknown || !isGiven(bmc.password_wo)) return;
  const path = ["bmc", "password_wo"];
  if (isGiven(bmc.password)) conflict(diagnostics, path, "Set password or password_wo, not both.");
  if (bmc.password_wo_version === null) {
    const detail =
      "A write-only value is not compared, so a new password is sent only when password_wo_version changes.";
    diagnostics.error("password_wo needs password_wo_version", detail, path);
  }
}

function validateSecrets(config: NodeDraft, diagnostics: Diagnostics): void {
  if (isGiven(config.driver_secrets_wo) && config.driver_secrets_wo_version === null) {
    const detail = "A write-only value is not compared, so new secrets are sent only when the version changes.";
    diagnostics.error("driver_secrets_wo needs driver_secrets_wo_version", detail, ["driver_secrets_wo"]);
  }
  const given = new Set(keysOf(config.driver_info));
  for (const name of ["driver_secrets", "driver_secrets_wo"] as const) {
    for (const key of keysOf(config[name])) {
      if (given.has(key)) conflict(diagnostics, [name], `${show(key)} is set twice. Keep it in ${name} alone.`);
      given.add(key);
    }
  }
}

function keysOf(map: Fields | Unknown | null): string[] {
  return map === unknown ? [] : Object.keys(withoutBlanks(map ?? {}));
}

const SECRET_KEY = /(passw(or)?d|passphrase|secret|token|community|_(auth|priv|kg|hex_kg)_key)$/i;

/** The old provider's `driver_info` is a map of text, which does not need this. */
export function warnOfLoggedSecrets({ config, diagnostics }: ValidateArgs<NodeSchema>): void {
  const secrets = keysOf(config.driver_info).filter((key) => SECRET_KEY.test(key));
  if (secrets.length === 0) return;
  diagnostics.warn(
    "A secret in driver_info can reach the CLI's log",
    `With TF_LOG=DEBUG the CLI may log the whole of driver_info in clear. Move ${secrets.join(", ")} to the bmc block ` +
      "or to driver_secrets.",
    ["driver_info"],
  );
}

function validateRecord(config: NodeDraft, diagnostics: Diagnostics): void {
  const { properties } = config;
  if (config.secure_boot === true && config.boot_mode === "bios") {
    conflict(diagnostics, ["secure_boot"], 'Secure boot needs boot_mode "uefi".');
  }
  if (
    typeof config.fast_track === "boolean" &&
    isKnown(config.driver_info) &&
    !isBlank(config.driver_info?.fast_track)
  ) {
    conflict(diagnostics, ["fast_track"], "driver_info sets fast_track too. Remove it there.");
  }
  if (isGiven(config.maintenance_reason) && !config.maintenance) {
    conflict(diagnostics, ["maintenance_reason"], "A reason needs maintenance = true.");
  }
  if (isGiven(config.retired_reason) && !config.retired) {
    conflict(diagnostics, ["retired_reason"], "A reason needs retired = true.");
  }
  if (!isKnown(properties) || !properties) return;
  if (isGiven(config.root_device) && properties.root_device) {
    conflict(diagnostics, ["root_device"], "Set root_device here or in properties, not both.");
  }
  if (typeof properties.capabilities === "string" && !isCapabilityText(properties.capabilities)) {
    diagnostics.error("Invalid capabilities", 'Write them as "key:value,key:value", or as an object.', ["properties"]);
  }
}

function validateOverwrite({ adopt, overwrite }: NodeDraft, diagnostics: Diagnostics): void {
  if (adopt !== true || overwrite !== true) return;
  conflict(diagnostics, ["overwrite"], "adopt keeps the running system, and overwrite erases it. Remove one of them.");
}

function validateTarget({ raid, bios, firmware, inspect, adopt, target_state }: NodeDraft, diagnostics: Diagnostics) {
  const wantsRaid = isKnown(raid) && raidLayout(raid) !== undefined;
  const wantsBios = isKnown(bios) && biosRequest(bios) !== undefined;
  const wantsFirmware = isKnown(firmware) && firmware.length > 0;
  if (adopt === true && wantsRaid) {
    conflict(diagnostics, ["adopt"], "RAID would erase the machine that adopt keeps running. Remove one of them.");
  }
  if (adopt === true && isGiven(target_state) && target_state !== "available") {
    conflict(diagnostics, ["target_state"], "An adopted node is active. Leave target_state out.");
  }
  if (target_state === "enroll" && (wantsRaid || wantsBios || wantsFirmware || inspect === true)) {
    conflict(
      diagnostics,
      ["target_state"],
      'RAID, BIOS, firmware and inspection need a verified node. Use "manageable".',
    );
  }
}

function validateRemoval({ erase_on_destroy, on_destroy }: NodeDraft, diagnostics: Diagnostics): void {
  if (!isGiven(erase_on_destroy) || on_destroy !== "detach") return;
  conflict(diagnostics, ["erase_on_destroy"], 'on_destroy = "detach" leaves the machine as it is. Remove one of them.');
}

function validatePorts({ port }: NodeDraft, diagnostics: Diagnostics): void {
  const macs = (port === unknown ? [] : port).map((item) =>
    item !== unknown && item.address !== unknown ? parseMac(item.address) : undefined,
  );
  macs.forEach((mac, index) => {
    if (!mac || macs.indexOf(mac) === index) return;
    conflict(diagnostics, ["port", index, "address"], `Two port blocks have the address ${mac}.`);
  });
}

function validateHardware({ root_device, properties, bios, firmware }: NodeDraft, diagnostics: Diagnostics): void {
  const inside = (argument: string) => (path: Path) => [argument, ...path];
  validateRootHints(root_device, ["root_device"], diagnostics);
  if (properties !== unknown) validateRootHints(properties?.root_device, ["properties"], diagnostics);
  if (isKnown(bios)) reporting(diagnostics, "BIOS setting", () => parseBios(biosRequest(bios)), inside("bios"));
  if (isKnown(firmware)) reporting(diagnostics, "firmware", () => firmwareImages(firmware), inside("firmware"));
}

function validateRaid(config: NodeDraft, diagnostics: Diagnostics): void {
  const { raid } = config;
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
  for (const [index, { physical_disks }] of raid.software_volume.entries()) {
    const named = physical_disks?.find((hints) => hints.name);
    if (named) warnOfUnstableName(named, ["raid", "software_volume", index, "physical_disks"], diagnostics);
  }
  const layout = raidLayout(raid);
  const options = {
    raidInterface: raidInterfaceOf(config),
    fixedInterface: Boolean(config.raid_interface),
    chooseLater: true,
  };
  // Hints that select a member are left to the plan, which knows whether the node has them already.
  const hints = rootHintsOf(config);
  const check = () =>
    planRaid(layout, { ...options, rootDevice: memberRisk(layout, hints)?.certain ? undefined : hints });
  reporting(diagnostics, "RAID layout", check, (path) => {
    const [head, index] = path;
    if (head === "raidInterface") return config.raid_interface ? ["raid_interface"] : ["raid"];
    if (head === "rootDevice") return ["root_device"];
    return typeof index === "number" ? ["raid", ...placeInBlock(layout, path).slice(0, 3)] : ["raid"];
  });
}

/** The interface that the configuration chooses, if it does and that is known. */
function raidInterfaceOf({ raid_interface, bmc }: NodeDraft): string | undefined {
  if (raid_interface) return raid_interface === unknown ? undefined : raid_interface;
  if (!bmc || bmc === unknown || bmc.address === unknown) return undefined;
  return bmcSettings({ address: bmc.address }).interfaces.raid;
}

function reporting(diagnostics: Diagnostics, what: string, check: () => unknown, place: (path: Path) => Path): void {
  for (const { path, message } of problemsIn(check)) diagnostics.error(`Invalid ${what}`, message, place(path));
}
