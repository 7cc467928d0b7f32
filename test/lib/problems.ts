import { InvalidInputError } from "../../lib/problem";

/** The problems that a call is refused with, as "path: message". None when it succeeds. */
export function problemsOf(call: () => unknown): string[] {
  try {
    call();
    return [];
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    return error.problems.map(({ path, message }) => `${path.join(".")}: ${message}`);
  }
}

export const only = (pattern: RegExp) => [expect.stringMatching(pattern)];
