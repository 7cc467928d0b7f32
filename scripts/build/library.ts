import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { build, type Plugin } from "esbuild";
import ts from "typescript";
import { dependencies } from "../../package.json";
import { emit, loadProgram } from "./compiler";
import { buildConstructs } from "./constructs";
import { bundleOptions } from "./executable";

const ENTRY = "provider/program";

const isInLibrary = (path: string) => resolve(path).startsWith(resolve("lib") + sep);

/** Leaves `lib` out of the bundle, so that the errors of `/ironic` are the classes that the provider knows. */
const sharedLibrary: Plugin = {
  name: "shared library",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.\/(.*\/)?lib\// }, ({ path, resolveDir }) => {
      const target = resolve(resolveDir, path);
      if (!isInLibrary(target)) return undefined;
      return { path: relative(dirname(ENTRY), target).replaceAll(sep, "/"), external: true };
    });
  },
};

/** Writes what the package exports into dist. */
export async function buildLibrary(): Promise<void> {
  for (const folder of ["dist/lib", "dist/provider"]) rmSync(folder, { recursive: true, force: true });
  const program = loadProgram();
  for (const source of program.getSourceFiles()) if (isInLibrary(source.fileName)) emit(program, source);

  // gRPC is bundled, so that those who only use the library need not install it.
  await build({
    ...bundleOptions,
    entryPoints: [`${ENTRY}.ts`],
    outfile: `dist/${ENTRY}.js`,
    external: Object.keys(dependencies),
    plugins: [sharedLibrary],
  });
  writeFileSync(`dist/${ENTRY}.d.ts`, ts.transpileDeclaration(readFileSync(`${ENTRY}.ts`, "utf8"), {}).outputText);
  buildConstructs(program);
}
