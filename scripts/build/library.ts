import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { build, type Plugin } from "esbuild";
import ts from "typescript";
import { dependencies } from "../../package.json";
import { buildConstructs } from "./constructs";
import { bundleOptions } from "./executable";

const ENTRY = "provider/program";

/** Leaves `lib` out of the bundle, so that the errors of `/ironic` are the classes that the provider knows. */
const sharedLibrary: Plugin = {
  name: "shared library",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.\/(.*\/)?lib\// }, ({ path, resolveDir }) => {
      const target = resolve(resolveDir, path);
      if (!target.startsWith(resolve("lib") + sep)) return undefined;
      return { path: relative(dirname(ENTRY), target).replaceAll(sep, "/"), external: true };
    });
  },
};

/** Writes what the package exports into dist. */
export async function buildLibrary(): Promise<void> {
  for (const folder of ["dist/lib", "dist/provider"]) rmSync(folder, { recursive: true, force: true });
  const tsc = require.resolve("typescript/bin/tsc");
  const { status } = spawnSync(process.execPath, [tsc, "--project", "tsconfig.build.json"], { stdio: "inherit" });
  if (status !== 0) throw new Error("The library did not compile: see the errors above.");

  // gRPC is bundled, so that those who only use the library need not install it.
  await build({
    ...bundleOptions,
    entryPoints: [`${ENTRY}.ts`],
    outfile: `dist/${ENTRY}.js`,
    external: Object.keys(dependencies),
    plugins: [sharedLibrary],
  });
  writeFileSync(`dist/${ENTRY}.d.ts`, ts.transpileDeclaration(readFileSync(`${ENTRY}.ts`, "utf8"), {}).outputText);
  buildConstructs();
}
