import { join, relative, sep } from "node:path";
import ts from "typescript";

/** The exports that are reported on. /cdktn is a copy of /cdktf. */
export const SUBPATHS = ["ironic", "raid", "redfish", "bios", "network", "inventory", "conformance", "cdktf"];

/** The CDKTF bindings follow the provider's schema, and have a check of their own. */
const isBinding = (node: ts.Node) => node.getSourceFile().fileName.includes("/cdktf/generated/");

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

/** Describes what a built package promises: the names that it exports, and every declaration of ours that they reach. */
export function apiReport(packageFolder: string, exports: Record<string, unknown>): string {
  const entries = SUBPATHS.map((name) => join(packageFolder, (exports[`./${name}`] as { types: string }).types));
  const options = { module: ts.ModuleKind.Node20, target: ts.ScriptTarget.ES2022, strict: true, types: [] };
  const program = ts.createProgram(entries, { ...options, lib: ["lib.es2022.d.ts"] });
  const checker = program.getTypeChecker();
  const dist = join(packageFolder, "dist");
  const reached = new Map<ts.Node, string>();

  function reach(symbol: ts.Symbol | undefined): void {
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const declaration of target?.declarations ?? []) {
      const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
      const file = statement.getSourceFile();
      if (statement.parent !== file || relative(dist, file.fileName).startsWith("..") || reached.has(statement))
        continue;
      if (isBinding(statement)) continue;
      // The keys of a table are promised; its rows are not.
      if (ts.isTypeAliasDeclaration(statement) && statement.type.getText().startsWith("keyof typeof ")) {
        reached.set(statement, keysOf(statement));
        continue;
      }
      // What a schema infers is promised; the schema is not.
      const inferred = ts.isTypeAliasDeclaration(statement) && /\bz\.(infer|output)</.test(statement.type.getText());
      const text = inferred ? expanded(statement) : printer.printNode(ts.EmitHint.Unspecified, statement, file);
      reached.set(statement, text.replace(/^(export )?(declare )?/, ""));
      if (!inferred) visit(statement);
    }
  }

  function visit(node: ts.Node): void {
    if (ts.isIdentifier(node)) reach(checker.getSymbolAtLocation(node));
    node.forEachChild(visit);
  }

  function keysOf({ name }: ts.TypeAliasDeclaration): string {
    const type = checker.getTypeAtLocation(name);
    const keys = (type.isUnion() ? type.types : [type]).map((key) => `\n    | ${checker.typeToString(key)}`);
    return `type ${name.text} =${keys.sort().join("")};`;
  }

  function expanded({ name }: ts.TypeAliasDeclaration): string {
    const fields = checker.getPropertiesOfType(checker.getTypeAtLocation(name)).map((field) => {
      const type = checker.getTypeOfSymbol(field);
      for (const part of type.isUnion() ? type.types : [type]) reach(part.aliasSymbol ?? part.getSymbol());
      const text = checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);
      return `    ${field.name}${field.flags & ts.SymbolFlags.Optional ? "?" : ""}: ${text};\n`;
    });
    return `type ${name.text} = {\n${fields.sort().join("")}};`;
  }

  const lists = entries.map((entry, index) => {
    const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)!)!);
    symbols.forEach(reach);
    const names = symbols
      .filter(({ declarations }) => !declarations?.some(isBinding))
      .map(({ name }) => `    ${name}\n`)
      .sort();
    return `/${SUBPATHS[index]} exports\n${names.join("")}`;
  });
  // The folder tells equal names apart, and still lets a declaration move between its files.
  const home = (node: ts.Node) =>
    relative(dist, node.getSourceFile().fileName).split(sep).slice(0, -1).slice(0, 2).join("/");
  const declarations = [...reached].map(([node, text]) => `// ${home(node)}\n${text}\n`).sort();
  const heading = '// The public API. "npm run api" writes this. Once released, a line that changes may break users.\n';
  return [heading, ...lists, ...declarations].join("\n");
}
