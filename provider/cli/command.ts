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
