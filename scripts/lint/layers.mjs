// ESLint rules that keep the folders apart. Imports of types count like any other.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import ts from "typescript";

const indexOf = (folder) => join(folder, "index.ts");

/** The source file that a relative import names. */
function fileOf(importer, specifier) {
  if (!specifier.startsWith(".")) return undefined;
  const path = resolve(dirname(importer), specifier);
  return [`${path}.ts`, indexOf(path)].find(existsSync);
}

/** A rule that calls `check` with the two files of each import, and reports the message that it returns. */
const importRule = (check) => ({
  create: (context) => ({
    "ImportDeclaration, ExportNamedDeclaration[source], ExportAllDeclaration"({ source }) {
      const imported = fileOf(context.filename, source.value);
      const message = imported && check(context.filename, imported);
      if (message) context.report({ node: source, message });
    },
  }),
});

function bypassedIndex(importer, imported) {
  // The index of the generated bindings leaves out the class that the constructs extend.
  if (imported.includes(`${sep}generated${sep}`)) return undefined;
  for (let folder = dirname(imported); !importer.startsWith(folder + sep); folder = dirname(folder)) {
    if (!existsSync(indexOf(folder))) continue;
    return imported === indexOf(folder) ? undefined : `Import this from the index of ${relative(".", folder)}.`;
  }
  return undefined;
}

const knownImports = new Map();

function importsOf(file) {
  if (!knownImports.has(file)) {
    const { importedFiles } = ts.preProcessFile(readFileSync(file, "utf8"));
    const files = importedFiles.flatMap(({ fileName }) => fileOf(file, fileName) ?? []);
    knownImports.set(file, files);
  }
  return knownImports.get(file);
}

function cycle(importer, imported) {
  const routes = new Map([[imported, [imported]]]);
  for (const [file, route] of routes) {
    if (file === importer)
      return `This import leads back here: ${route.map((step) => relative(".", step)).join(" > ")}`;
    for (const next of importsOf(file)) if (!routes.has(next)) routes.set(next, [...route, next]);
  }
  return undefined;
}

export default { rules: { "through-index": importRule(bypassedIndex), "no-cycle": importRule(cycle) } };
