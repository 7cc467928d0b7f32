export interface Command {
  /** What `--help` prints, from "Usage:" on. */
  readonly help: string;
  /** Gets the arguments after the command's name. The errors of `parseArgs` count as wrong usage. */
  run(args: string[]): Promise<number | void> | number | void;
}

/** Ends a command with this message and status 1. */
export class CommandError extends Error {}

/** Ends a command with this message, a pointer to its help, and status 2. */
export class UsageError extends CommandError {}

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function wholeNumber(flag: string, text: string | undefined, least: number, most: number): number | undefined {
  if (text === undefined) return undefined;
  const number = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
  if (number >= least && number <= most) return number;
  throw new UsageError(`${flag} takes a whole number from ${least} to ${most}, not "${text}".`);
}

/** The options, and the command that follows `--`. */
export function splitAtCommand(args: readonly string[]): { options: string[]; command: string[] } {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  if (end < args.length && !args[end + 1]) throw new UsageError("Name a command after --.");
  return { options: args.slice(0, end), command: args.slice(end + 1) };
}

/** The first `most` names, and how many more there are. */
export function someOf(names: readonly string[], most: number): string {
  const shown = names.slice(0, most).join(", ");
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}
