import { ifInvalid, InvalidInputError, type Path, under } from "../../lib/problem";
import { DiagnosticError } from "../plugin";

/** Runs `work`, and reports its complaints as faults of the parameter, at `path` inside it. */
export function reading<T>(parameter: string, path: Path, work: () => T): T {
  return ifInvalid(work, ({ problems }) => {
    throw new DiagnosticError(new InvalidInputError(under(path, problems)).message, undefined, [parameter]);
  });
}
