import { rmSync } from "node:fs";
import { resolve, sep } from "node:path";
import { emit, loadProgram } from "./compiler";
import { buildConstructs } from "./constructs";

const isInLibrary = (path: string) => resolve(path).startsWith(resolve("lib") + sep);

/** Writes what the package exports into dist. */
export function buildLibrary(): void {
  rmSync("dist/lib", { recursive: true, force: true });
  const program = loadProgram();
  for (const source of program.getSourceFiles()) if (isInLibrary(source.fileName)) emit(program, source);
  buildConstructs(program);
}
