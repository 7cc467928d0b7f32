// An ESLint rule that keeps the folders apart. Imports of types count like any other.
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";

const indexOf = (folder) => join(folder, "index.ts");

/** The folder whose index an import goes past, if there is one. */
function bypassedFolder(importer, specifier) {
  const path = resolve(dirname(importer), specifier);
  const imported = specifier.startsWith(".") && [`${path}.ts`, indexOf(path)].find(existsSync);
  // The index of the generated bindings leaves out the class that the constructs extend.
  if (!imported || imported.includes(`${sep}generated${sep}`)) return undefined;
  for (let folder = dirname(imported); !importer.startsWith(folder + sep); folder = dirname(folder)) {
    if (existsSync(indexOf(folder))) return imported === indexOf(folder) ? undefined : folder;
  }
  return undefined;
}

const throughIndex = {
  create: (context) => ({
    "ImportDeclaration, ExportNamedDeclaration[source], ExportAllDeclaration"({ source }) {
      const folder = bypassedFolder(context.filename, source.value);
      if (folder) context.report({ node: source, message: `Import this from the index of ${relative(".", folder)}.` });
    },
  }),
};

export default { rules: { "through-index": throughIndex } };
