import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { buildSync } from "esbuild";
import { SetupError } from "../../server/host";
import ts from "typescript";

const isInLibrary = (path: string) => resolve(path).startsWith(resolve("lib") + sep);

/** Writes what the package exports into dist. */
export function buildLibrary(): void {
  rmSync("dist/lib", { recursive: true, force: true });
  const program = loadProgram();
  for (const source of program.getSourceFiles())
    if (isInLibrary(source.fileName)) refuse(program.emit(source).diagnostics);
  buildConstructs(program);
}

function refuse(diagnostics: readonly ts.Diagnostic[]): void {
  if (diagnostics.length > 0)
    throw new SetupError(
      `The package did not compile:\n${ts.formatDiagnostics(diagnostics, ts.createCompilerHost({}))}`,
    );
}

/** The package's sources. The library and the constructs share one program, so that their types are worked out once. */
function loadProgram(): ts.Program {
  const { config } = ts.readConfigFile("tsconfig.build.json", (path) => ts.sys.readFile(path)) as { config: object };
  const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
  refuse(errors);
  const program = ts.createProgram(fileNames, options);
  refuse(program.getSyntacticDiagnostics());
  return program;
}

function declarationsOf(program: ts.Program, source: ts.SourceFile): string {
  let declarations = "";
  refuse(program.emit(source, (_, text) => void (declarations = text), undefined, true).diagnostics);
  return declarations;
}

const SOURCE = "provider/constructs";

/**
 * Writes dist/cdktf and dist/cdktn. The source is written against cdktf, and cdktn has the same API, so
 * the two differ only in the library that they import.
 */
function buildConstructs(program: ts.Program): void {
  const files = { "index.js": bundled(), ...declarations(program) };
  for (const library of ["cdktf", "cdktn"]) {
    rmSync(join("dist", library), { recursive: true, force: true });
    for (const [name, text] of Object.entries(files)) {
      const path = join("dist", library, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text.replace(/(?<=from |require\(|import\()(["'])cdktf\1/g, `"${library}"`));
    }
  }
}

/** Bundled, because the constructs run the provider's own checks, and the package has no other copy to import. */
function bundled(): string {
  const { outputFiles } = buildSync({
    entryPoints: [join(SOURCE, "index.ts")],
    bundle: true,
    packages: "external",
    platform: "node",
    target: "node20",
    format: "cjs",
    write: false,
    logLevel: "warning",
  });
  return outputFiles.map(({ text }) => text).join("");
}

/** The declarations of `index.ts`, and of every file that those refer to. */
function declarations(program: ts.Program): Record<string, string> {
  const pending = new Set([resolve(SOURCE, "index.ts")]);
  const files: Record<string, string> = {};
  for (const path of pending) {
    const name = relative(SOURCE, path);
    const source = program.getSourceFile(path);
    if (!source || name.startsWith("..")) throw new Error(`The constructs' public types refer to ${path}.`);
    const text = declarationsOf(program, source);
    files[name.replace(/\.ts$/, ".d.ts")] = text;
    for (const { fileName } of ts.preProcessFile(text).importedFiles.filter((one) => one.fileName.startsWith("."))) {
      const base = resolve(dirname(path), fileName);
      pending.add(ts.sys.fileExists(`${base}.ts`) ? `${base}.ts` : join(base, "index.ts"));
    }
  }
  return files;
}
