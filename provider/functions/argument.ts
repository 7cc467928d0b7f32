import { InvalidInputError, type Path, under } from "../../lib/problem";
import { DiagnosticError } from "../plugin";

/** Runs `work`, and reports its complaints as faults of the parameter, at `path` inside it. */
export function reading<T>(parameter: string, path: Path, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    throw new DiagnosticError(new InvalidInputError(under(path, error.problems)).message, undefined, [parameter]);
  }
}
