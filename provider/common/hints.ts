import { isObject } from "../../lib/json";
import { InvalidInputError } from "../../lib/problem";
import { type DeviceHints, unstableName, validateHints } from "../../lib/raid";
import { type Diagnostics, isKnown, type Path } from "../plugin";

export function warnOfUnstableName(hints: DeviceHints, path: Path, diagnostics: Diagnostics): void {
  const detail = unstableName(hints);
  if (detail) diagnostics.warn("A disk's name can change between boots", detail, path);
}

/** Checks root device hints once they are known, wherever they are written. */
export function validateRootHints(hints: unknown, path: Path, diagnostics: Diagnostics): void {
  if (!isKnown(hints) || !isObject(hints)) return;
  try {
    validateHints(hints);
    warnOfUnstableName(hints, path, diagnostics);
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    for (const { message } of error.problems) diagnostics.error("Invalid root device hint", message, path);
  }
}
