import { type BiosAttribute, choicesOf, fold, truthOf } from "./attribute";
import type { BiosValue } from "./request";

export const switchNames = ["virtualization", "smt", "sriov"] as const;
export type SwitchName = (typeof switchNames)[number];

/** What vendors call each switch, in order of preference. Add only a name that a real list or the vendor shows. */
export const vendorNames: Record<SwitchName, string[]> = {
  virtualization: [
    "ProcVirtualization", // Dell, HPE
    "ProcAmdVirtualization", // HPE with AMD, where it has a switch
    "cpu_vt_enabled", // Fujitsu
    "Processors_IntelVirtualizationTechnology", // Lenovo
    "Processors_SVMMode",
    "IntelVirtualizationTechnology", // Supermicro and other AMI firmware
    "SVMMode",
    "ProcessorVmxEnable", // NVIDIA DGX
  ],
  smt: [
    "LogicalProc", // Dell
    "ProcHyperthreading", // HPE
    "ProcSMT",
    "hyper_threading_enabled", // Fujitsu
    "Processors_HyperThreading", // Lenovo
    "Processors_SMTMode",
    "Hyper-Threading[ALL]", // Supermicro and other AMI firmware
    "SMTControl",
  ],
  sriov: [
    "SriovGlobalEnable", // Dell
    "Sriov", // HPE
    "single_root_io_virtualization_support_enabled", // Fujitsu
    "DevicesandIOPorts_SRIOV", // Lenovo
    "SR-IOVSupport", // Supermicro, NVIDIA DGX and other AMI firmware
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

/** Some of HPE's AMD servers list only the virtualization of I/O, and have no switch for that of the CPU. */
export function lacksSwitch(name: SwitchName, current: readonly BiosAttribute[]): boolean {
  return name === "virtualization" && current.some((attribute) => attribute.name === "ProcAmdIoVt");
}

/** A word for on or off that `typedValue` turns into the node's own. */
export function switchValue(attribute: BiosAttribute, on: boolean): BiosValue {
  if (!on) return "Disabled";
  // AMD firmware often offers only "Auto" and "Disabled".
  const allowed = choicesOf(attribute);
  const auto = allowed.find((word) => fold(word) === "auto");
  return auto !== undefined && !allowed.some((word) => truthOf(word)) ? auto : "Enabled";
}
