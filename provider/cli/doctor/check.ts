import type { Json } from "../../../lib/json";

export const CHECKS = [
  "settings",
  "reachability",
  "tls",
  "api_version",
  "credentials",
  "scope",
  "conductors",
  "drivers",
  "bmc",
  "hardware",
  "node",
  "plugin",
] as const;
export type CheckName = (typeof CHECKS)[number];

export type Finding = {
  message: string;
  /** Further lines, for people. */
  details?: string[];
  /** The same facts, for programs. */
  data?: Json;
} & ({ status: "ok" | "skipped" } | { status: "warning" | "failed"; fix: string });

export type Findings = Partial<Record<CheckName, Finding>>;

export const ok = (message: string, rest?: Pick<Finding, "details" | "data">): Finding => ({
  status: "ok",
  message,
  ...rest,
});
export const warning = (message: string, fix: string): Finding => ({ status: "warning", message, fix });
export const failed = (message: string, fix: string): Finding => ({ status: "failed", message, fix });
export const skipped = (message: string): Finding => ({ status: "skipped", message });
