export type Path = (string | number)[];

/** One fault in an input. `path` leads to the value at fault, such as `["volumes", 0, "level"]`. */
export interface Problem {
  path: Path;
  message: string;
}

/** An input that cannot work, with every fault that was found in it. */
export class InvalidInputError extends Error {
  override readonly name = "InvalidInputError";

  constructor(readonly problems: Problem[]) {
    super(problems.map(({ path, message }) => (path.length ? `${formatPath(path)}: ${message}` : message)).join("\n"));
  }
}

export function throwInvalid(path: Path, message: string): never {
  throw new InvalidInputError([{ path, message }]);
}

export function throwIfInvalid(problems: Problem[]): void {
  if (problems.length) throw new InvalidInputError(problems);
}

/** The same problems, as seen from an input that holds theirs at `prefix`. */
export function under(prefix: Path, problems: Problem[]): Problem[] {
  return problems.map(({ path, message }) => ({ path: [...prefix, ...path], message }));
}

/** A value as messages quote it. */
export function show(value: unknown): string {
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  if (typeof value === "function") return "A function";
  try {
    return JSON.stringify(value) ?? "nothing";
  } catch {
    return "A value that JSON cannot hold";
  }
}

/** The result of `work`, or else what `recover` makes of its complaints. */
export function ifInvalid<T, R>(work: () => T, recover: (error: InvalidInputError) => R): T | R {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    return recover(error);
  }
}

export function problemsIn(check: () => unknown): Problem[] {
  const problemsOf = ({ problems }: InvalidInputError) => problems;
  return ifInvalid(() => void check(), problemsOf) ?? [];
}

export function formatPath(path: Readonly<Path>): string {
  const steps = path.map((step) =>
    typeof step === "string" && /^[a-z_][\w-]*$/i.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`,
  );
  return steps.join("").replace(/^\./, "");
}
