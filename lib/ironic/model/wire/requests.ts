import type { Json, JsonObject } from "../../../json";
import type { Step } from "../../../step";

// What Ironic's API is sent.

export type PatchOp = { op: "add"; path: string; value: Json } | { op: "remove"; path: string };

export interface ConfigDrive {
  user_data?: string;
  meta_data?: JsonObject;
  network_data?: JsonObject;
  vendor_data?: JsonObject;
}

export interface DeployStep {
  interface: string;
  step: string;
  args: JsonObject;
  priority: number;
}

/** The body of a provision-state request. A `runbook` is sent in place of the steps, which are that runbook's. */
export type Transition =
  | { target: "manage" | "inspect" | "provide" | "adopt" | "abort" | "deleted" | "unrescue" }
  | { target: "rescue"; rescue_password: string }
  | { target: "clean"; clean_steps: readonly Step[]; runbook?: string }
  | { target: "service"; service_steps: readonly Step[]; runbook?: string }
  | { target: "active" | "rebuild"; configdrive?: ConfigDrive; deploy_steps?: readonly DeployStep[] };

export type PowerTarget = "power on" | "power off" | "rebooting" | "soft power off" | "soft rebooting";

export function isReboot(target: PowerTarget): boolean {
  return target === "rebooting" || target === "soft rebooting";
}

/** The power state that a target leaves a machine in. */
export function powerStateAfter(target: PowerTarget): "power on" | "power off" {
  return target === "power off" || target === "soft power off" ? "power off" : "power on";
}
