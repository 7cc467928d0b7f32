import { setTimeout as sleep } from "node:timers/promises";
import type { IronicClient } from "../../../lib/ironic/api";
import { currentStep, IronicError } from "../../../lib/ironic/model";
import { printable, write } from "../terminal";
import type { Fleet } from "./fleet";
import { stepRow } from "./reader";
import { machineTable, summaryLines } from "./words";

const SHORTEST_PAUSE = 1000;
/** The pause is so many times as long as the reading, so that a large fleet's lists take little of Ironic's time. */
const PAUSE_FACTOR = 4;

/** Milliseconds that a command which has ended may be kept waiting. */
const LAST_LOOK = 2000;

export const pauseAfter = (began: number) => Math.max(SHORTEST_PAUSE, (Date.now() - began) * PAUSE_FACTOR);

/** Repeats `look` until the signal. Ironic's errors go to `tell`, since it may only be restarting. */
export async function keepLooking(
  look: () => Promise<unknown>,
  tell: (message: string) => unknown,
  signal: AbortSignal,
) {
  while (!signal.aborted) {
    const began = Date.now();
    try {
      await look();
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof IronicError)) throw error;
      tell(printable(error.message));
    }
    await sleep(pauseAfter(began), undefined, { signal }).catch(() => undefined);
  }
}

/** Prints each machine's steps on standard error, until `work` is over. */
export async function showStepsDuring<T>(client: IronicClient, work: Promise<T>): Promise<T> {
  const over = new AbortController();
  const say = (text: string) => console.error(`[ironic] ${printable(text)}`);
  let shown: Map<string, string> | undefined;
  let trouble: string | undefined;
  const look = async (signal = over.signal) => {
    const rows = await client.nodes.select(stepRow, {}, { signal });
    // A step alternates between a state and its wait, which is no news.
    const lines = new Map(
      rows.map((row) => [row.uuid, `${row.name ?? row.uuid}: ${currentStep(row) ?? row.provision_state}`]),
    );
    for (const [uuid, line] of lines) if (shown && shown.get(uuid) !== line) say(line);
    [shown, trouble] = [lines, undefined];
  };
  const tell = (message: string) => {
    if (!trouble) say(`No steps can be shown: ${message}`);
    trouble = message;
  };
  const [result] = await Promise.all([work.finally(() => over.abort()), keepLooking(look, tell, over.signal)]);
  // Where the machines have ended up.
  if (shown && !trouble) await look(AbortSignal.timeout(LAST_LOOK)).catch(() => undefined);
  return result;
}

/** The fleet in so many lines. The machines that need a look come first, and the others as far as they fit. */
export function fitted(fleet: Fleet, now: number, height: number): string[] {
  const summary = summaryLines(fleet).slice(0, Math.max(3, Math.floor(height / 2)));
  const room = height - summary.length - 1;
  if (fleet.machines.length <= room) return [...machineTable(fleet, now), ...summary];
  const urgency = ({ attention, busy, turn }: Fleet["machines"][number]) => (attention ? 0 : busy || turn ? 1 : 2);
  const machines = fleet.machines.toSorted((a, b) => urgency(a) - urgency(b)).slice(0, Math.max(0, room - 1));
  return [...machineTable({ machines }, now), `and ${fleet.machines.length - machines.length} more`, ...summary];
}

/** The last row stays free for the cursor. */
export const terminalHeight = () => (process.stdout.rows || 24) - 1;

/** Returns what draws lines on the terminal, in place of the last ones. */
export function screen(): (lines: readonly string[]) => Promise<unknown> {
  let clear = "\x1b[2J";
  return (lines) => {
    const text = lines
      .slice(0, terminalHeight())
      .map((line) => `${line.slice(0, (process.stdout.columns || 80) - 1)}\x1b[K\n`);
    const frame = `${clear}\x1b[H${text.join("")}\x1b[J`;
    clear = "";
    return write(frame);
  };
}
