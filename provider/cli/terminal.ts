import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";

/** Others' text on one line, with nothing that a terminal would obey or that would reorder the line. */
export const printable = (text: string) => text.replace(/\s/g, " ").replace(/[\p{Cc}\p{Cf}]/gu, "\ufffd");

export const printableLines = (text: string) => text.split(/\r?\n/).map(printable).join("\n");

/** JSON leaves some of those characters as they are, so they are escaped here. */
export function jsonText(value: unknown, indent?: number): string {
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(/(?!\n)[\p{Cc}\p{Cf}]/gu, (found) =>
    found.split("").map(escape).join(""),
  );
}

/** Returns once standard output has taken the text. The process could otherwise end before a pipe has all of it. */
export const write = (text: string) => new Promise((written) => process.stdout.write(text, written));

/** A paragraph of a command's help. */
export const wrapped = (text: string) => text.replace(/(.{1,116})(?:\s+|$)/g, "$1\n").trimEnd();

/** The lines of a table, whose first row is its header. A column without a value is left out. */
export function table(rows: readonly (readonly (string | null | undefined)[])[]): string[] {
  const [header = [], ...body] = rows.map((row) => row.map((cell) => printable(cell ?? "")));
  const columns = [...header.keys()]
    .filter((index) => body.some((row) => row[index]))
    .map((index) => ({
      index,
      width: [header, ...body].reduce((most, row) => Math.max(most, row[index]?.length ?? 0), 0),
    }));
  return [header, ...body].map((row) =>
    columns
      .map(({ index, width }) => (row[index] || "-").padEnd(width))
      .join("  ")
      .trimEnd(),
  );
}

/** Asks on standard error, which leaves standard output to a pipe. Undefined if nobody is there to answer. */
export async function ask(question: string, { secret = false } = {}): Promise<string | undefined> {
  if (!process.stdin.isTTY) return undefined;
  const output = secret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const lines = createInterface({ input: process.stdin, output, terminal: true });
  if (secret) process.stderr.write(question);
  // Ctrl-C and Ctrl-D close it, and are no answer.
  const closed = new Promise<undefined>((resolve) => lines.on("close", () => resolve(undefined)));
  const answer = await Promise.race([lines.question(question).catch(() => undefined), closed]);
  lines.close();
  if (secret || answer === undefined) process.stderr.write("\n");
  return answer;
}

export async function confirm(question: string): Promise<boolean> {
  return /^y(es)?$/i.test((await ask(`${question} [y/N] `))?.trim() ?? "");
}

/** Tells how far a long job is: in place on a terminal, and elsewhere in a line now and then. */
export function progress(text: (done: number) => string) {
  const { isTTY } = process.stderr;
  let done = 0;
  const timer = setInterval(
    () => process.stderr.write(isTTY ? `\r\x1b[K${text(done)}` : `${text(done)}\n`),
    isTTY ? 200 : 2000,
  );
  return {
    step: () => void done++,
    end: () => {
      clearInterval(timer);
      if (isTTY) process.stderr.write("\r\x1b[K");
    },
  };
}
