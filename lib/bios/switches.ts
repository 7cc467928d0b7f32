import { type BiosAttribute, fold, truthOf } from "./attribute";
import type { BiosValue } from "./request";

export const switchNames = ["virtualization", "smt", "sriov"] as const;
export type SwitchName = (typeof switchNames)[number];

/** What vendors call each switch, in order of preference. */
export const vendorNames: Record<SwitchName, string[]> = {
  virtualization: [
    "ProcVirtualization", // Dell, HPE
    "ProcAmdVirtualization", // HPE with AMD
    "cpu_vt_enabled", // Fujitsu
    "Processors_IntelVirtualizationTechnology", // Lenovo
    "Processors_SVMMode",
    "IntelVirtualizationTechnology", // Supermicro and other AMI firmware
    "VMX",
    "EnableVMX",
    "SVMMode",
  ],
  smt: [
    "LogicalProc", // Dell
    "ProcHyperthreading", // HPE
    "ProcSMT",
    "hyper_threading_enabled", // Fujitsu
    "Processors_HyperThreading", // Lenovo
    "Processors_SMTMode",
    "Hyper-Threading", // Supermicro and other AMI firmware
    "Hyper-Threading[ALL]",
    "SMTControl",
    "SMTMode",
  ],
  sriov: [
    "SriovGlobalEnable", // Dell
    "Sriov", // HPE
    "single_root_io_virtualization_support_enabled", // Fujitsu
    "DevicesandIOPorts_SRIOV", // Lenovo
    "SR-IOVSupport", // Supermicro and other AMI firmware
  ],
};

// Supermicro appends a number that differs between boards, as in "SMTControl#0037" or "SMTControl_0037".
const stem = (name: string) => fold(name.replace(/[#_][0-9A-F]{4}$/i, "")).replace(/[^a-z0-9]/g, "");

/** The node's setting for a switch. One that can be written wins. */
export function findSwitch(name: SwitchName, current: readonly BiosAttribute[]): BiosAttribute | undefined {
  const stems = current.map((attribute) => stem(attribute.name));
  const found = vendorNames[name].map(stem).flatMap((wanted) => current.filter((_, i) => stems[i] === wanted));
  return found.find((attribute) => !attribute.read_only) ?? found[0];
}

/** A word for on or off that `typedValue` turns into the node's own. */
export function switchValue({ allowable_values: allowed }: BiosAttribute, on: boolean): BiosValue {
  if (!on) return "Disabled";
  // AMD firmware often offers only "Auto" and "Disabled".
  const auto = allowed?.find((word) => fold(word) === "auto");
  return auto !== undefined && !allowed?.some((word) => truthOf(word)) ? auto : "Enabled";
}
