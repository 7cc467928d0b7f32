import { ApiError, AuthError, ConnectionError, SettingsError, VersionError } from "../lib/ironic/api";
import {
  AllocationError,
  type Failure,
  IronicError,
  NameTakenError,
  NodeError,
  PluginError,
} from "../lib/ironic/model";
import { InvalidInputError } from "../lib/problem";
import type { Path, Problem } from "./plugin";

/** The one place where the library's errors become diagnostics. */
export function describeError(error: unknown): Problem | undefined {
  if (error instanceof NodeError) {
    const { summary, detail, code, node } = error;
    if (code === "occupied") return { summary, detail: `${detail}\n\n${importAdvice("ironic_deployment", node)}` };
    return { summary, detail: [detail, wayOut(error)].filter(Boolean).join("\n"), path: argumentOf(error) };
  }
  if (error instanceof NameTakenError) {
    const detail = `${error.message} It was left as it is.\n\n${importAdvice(`ironic_${error.type}`, error.existing)}`;
    return { summary: `The ${error.type} already exists`, detail, path: ["name"] };
  }
  if (error instanceof AllocationError && error.alike[0]) {
    const held = `The same request already holds a node as ${error.alike.map(({ uuid }) => uuid).join(", ")}.`;
    const advice = `A killed run may have left one of those out of the state.\n${importAdvice("ironic_allocation", error.alike[0])}`;
    return { summary: summaryOf(error), detail: `${error.message}\n\n${held} ${advice}` };
  }
  if (error instanceof IronicError) return { summary: summaryOf(error), detail: error.message };
  return error instanceof InvalidInputError ? { summary: "Invalid value", detail: error.message } : undefined;
}

/** The parts of a goal that have an argument: of the same name, or of another. */
const ARGUMENTS = [
  "raid",
  "bios",
  "firmware",
  "inspect",
  "resource_class",
  "image",
  "network",
  "erase_on_destroy",
  "vifs",
  "rescue",
  "drain",
  "bmc",
  "serial",
];
const RENAMED: Readonly<Record<string, string>> = {
  state: "target_state",
  power: "target_power_state",
  password: "bmc",
};

type Cause = Pick<Failure, "field" | "obstacle">;

export function argumentOf({ field = "" }: Cause): Path | undefined {
  const argument = ARGUMENTS.includes(field) ? field : RENAMED[field];
  return argument ? [argument] : undefined;
}

const REPLACE_DEPLOYMENT = "To do it in one apply, replace the node's ironic_deployment too, which erases the system";

/** The library's advice in the words of a configuration, where it takes more than the obvious. */
export function wayOut({ field, obstacle }: Cause): string | undefined {
  if (field === "mode") return 'To detach it, apply on_destroy = "detach" before the destroy.';
  if (obstacle !== "deployed") return undefined;
  if (field === "raid") {
    return `${REPLACE_DEPLOYMENT}: use -replace, or give it replace_triggered_by on this node's raid_revision.`;
  }
  const reboot = field === "bios" || field === "firmware" ? "To allow a reboot, set allow_reboot = true. " : "";
  return `${reboot}${REPLACE_DEPLOYMENT}: use -replace.`;
}

function summaryOf(error: IronicError): string {
  if (error instanceof ConnectionError) return "Cannot reach Ironic";
  if (error instanceof SettingsError) return "The connection settings cannot be used";
  if (error instanceof AuthError) return "Cannot get access to Ironic through Keystone";
  if (error instanceof VersionError) return "Ironic's API version does not fit";
  if (error instanceof PluginError) return "The plugin cannot be used for this";
  if (error instanceof AllocationError) return "No node could be allocated";
  if (!(error instanceof ApiError)) return "The request could not be carried out";
  return error.kind === "unauthorized" ? "Ironic refused the credentials" : "Ironic refused the request";
}

export function importAdvice(type: string, { name, uuid }: { name: string | null; uuid: string }): string {
  const label = (name ?? "this").replace(/[^\w-]/g, "_").replace(/^(?![a-z_])/i, "_");
  // Terraform does not wrap lines that begin with a space.
  const block = ["import {", `  to = ${type}.${label}`, `  id = "${uuid}"`, "}"].map((line) => `  ${line}`);
  return ["If it is yours, add this block, with your resource's address, and apply again:", "", ...block].join("\n");
}
