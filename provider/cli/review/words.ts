import { nodeLabel } from "../../../lib/ironic/model";
import type { Erasure } from "../../../lib/ironic/planner";
import { counted } from "../command";
import { printable } from "../terminal";
import type { Machine } from "./machines";
import type { Verdict } from "./verdict";

// A verdict for people to read.

const HARM: Record<Erasure, string> = {
  none: "rebooted or stopped",
  root_disk: "root disk erased",
  all_disks: "all disks erased",
};

export function verdictText(verdict: Verdict): string {
  const { machines, refusals, failures } = verdict;
  const machineLines = machines.flatMap((machine) => [
    `${labelOfMachine(machine)}, at worst ${HARM[machine.erases]}:`,
    ...machine.changes.map(
      ({ address, effects }) => `  ${address}: ${effects.map(({ description }) => description).join(", ")}`,
    ),
  ]);
  const refusalLines = refusals.map(
    (refusal) => `Refused: ${refusal.address}: ${labelOfMachine(refusal)} ${refusal.reason}.`,
  );
  const paragraphs = [machineLines, refusalLines, [totalOf(verdict), ...failures]];
  return paragraphs.flatMap((lines) => lines.join("\n") || []).join("\n\n");
}

function labelOfMachine({ name, uuid }: Machine): string {
  return name || uuid ? `Node ${nodeLabel({ name, uuid: uuid ?? "" })}` : "A node that is not known yet";
}

function totalOf({ erases, reboots, machines }: Verdict): string {
  if (machines.length === 0) return "No machine is erased or rebooted.";
  return `At most ${counted(erases, "machine")} erased, and ${reboots} rebooted.`;
}

/** In a code span nothing is markup, a link or a mention. Only a bar would still end the table's cell. */
function code(text: string): string {
  const fence = "`".repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const inside = printable(text).replace(/\\*\|/g, (bar) => `${bar.slice(0, -1).replaceAll("\\", "\\\\")}\\|`);
  return `${fence} ${inside} ${fence}`;
}

export function verdictMarkdown(verdict: Verdict): string {
  const { machines, refusals, failures } = verdict;
  const nameOf = ({ name, uuid }: Machine) => (name || uuid ? code(name ?? uuid ?? "") : "not known yet");
  const rows = [
    ...machines.flatMap((machine) =>
      machine.changes.map(({ address, effects }) => [
        ...[nameOf(machine), HARM[machine.erases], code(address)],
        effects.map(({ description }) => code(description)).join(", "),
      ]),
    ),
    ...refusals.map((refusal) => [nameOf(refusal), "**refused**", code(refusal.address), code(refusal.reason)]),
  ];
  const header = [
    ["Node", "At worst", "Resource", "Steps"],
    ["---", "---", "---", "---"],
  ];
  const table = rows.length > 0 ? [...header, ...rows].map((cells) => `| ${cells.join(" | ")} |`) : [];
  const paragraphs = [[`**${totalOf(verdict)}**`], failures.map((failure) => `- ${failure}`), table];
  return paragraphs.flatMap((lines) => lines.join("\n") || []).join("\n\n");
}
