import { type Erasure, ERASURES, isDisruptive } from "../../../lib/ironic/planner";
import { counted } from "../command";
import type { Impact, Operation } from "./impacts";
import type { Machine } from "./machines";

/** All that the plan does to one machine. */
interface MachineVerdict extends Machine {
  /** The most that any of its changes erases. */
  erases: Erasure;
  reboots: boolean;
  changes: { address: string; effects: Operation[] }[];
}

/** What `--json` prints. */
export interface Verdict {
  /** How many machines are erased, and how many rebooted. */
  erases: number;
  reboots: number;
  machines: MachineVerdict[];
  refusals: (Machine & { address: string; reason: string })[];
  /** Why the exit status is 1. */
  failures: string[];
}

export function judge(impacts: readonly Impact[], limits: { erases: number; reboots: number }): Verdict {
  // Any other refusal comes before the erase. A missing image is noticed only after it.
  const machines = machinesOf(impacts.filter(({ refusal }) => !refusal || refusal.obstacle === "image"));
  const refusals = impacts.flatMap(({ address, machine, refusal }) =>
    refusal ? [{ ...machine, address, reason: refusal.reason ?? "" }] : [],
  );
  const erases = machines.filter((machine) => machine.erases !== "none").length;
  const reboots = machines.filter((machine) => machine.reboots).length;

  const failures: string[] = [];
  if (erases > limits.erases) {
    failures.push(`The plan erases ${counted(erases, "machine")}, and --max-erases is ${limits.erases}.`);
  }
  if (reboots > limits.reboots) {
    failures.push(`The plan reboots ${counted(reboots, "machine")}, and --max-reboots is ${limits.reboots}.`);
  }
  if (refusals.length > 0) failures.push(`The apply will refuse ${counted(refusals.length, "change")}.`);
  return { erases, reboots, machines, refusals, failures };
}

function machinesOf(impacts: readonly Impact[]): MachineVerdict[] {
  const verdicts = new Map<Machine, MachineVerdict>();
  for (const { address, machine, operations } of impacts) {
    const effects = operations.filter(isDisruptive);
    if (effects.length === 0) continue;
    const verdict = verdicts.get(machine) ?? { ...machine, erases: "none", reboots: false, changes: [] };
    const erasures = [verdict.erases, ...effects.map(({ erases }) => erases)];
    verdict.erases = ERASURES.findLast((erasure) => erasures.includes(erasure)) ?? "none";
    verdict.reboots ||= effects.some(({ reboots }) => reboots);
    verdict.changes.push({ address, effects });
    verdicts.set(machine, verdict);
  }
  return [...verdicts.values()];
}
