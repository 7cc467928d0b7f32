import ts from "typescript";

const host: ts.FormatDiagnosticsHost = {
  getCanonicalFileName: (name) => name,
  getCurrentDirectory: () => process.cwd(),
  getNewLine: () => "\n",
};

function refuse(diagnostics: readonly ts.Diagnostic[]): void {
  if (diagnostics.length > 0)
    throw new Error(`The package did not compile:\n${ts.formatDiagnostics(diagnostics, host)}`);
}

/** The package's sources. The library and the constructs share one program, so that their types are worked out once. */
export function loadProgram(): ts.Program {
  const { config } = ts.readConfigFile("tsconfig.build.json", (path) => ts.sys.readFile(path)) as { config: object };
  const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
  refuse(errors);
  const program = ts.createProgram(fileNames, options);
  refuse(program.getSyntacticDiagnostics());
  return program;
}

/** Writes one file's JavaScript and declarations into dist. */
export function emit(program: ts.Program, source: ts.SourceFile): void {
  refuse(program.emit(source).diagnostics);
}

export function declarationsOf(program: ts.Program, source: ts.SourceFile): string {
  let declarations = "";
  refuse(program.emit(source, (_, text) => void (declarations = text), undefined, true).diagnostics);
  return declarations;
}
