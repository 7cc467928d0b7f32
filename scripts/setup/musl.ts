import { readFileSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { cliPlatform } from "../../provider/cli/install-locations";
import { cached, ensureDebianPackages, placeFor, runQuietly } from "../../server/host";
import { type Platform, runtimeFor } from "../release/runtimes";

const shim = join(__dirname, "musl-shim.c");
const GLIBC_LOADER = process.arch === "arm64" ? "ld-linux-aarch64.so.1" : "ld-linux-x86-64.so.2";

/** Lets Debian build and run the musl executable. Returns the folder of libraries that LD_LIBRARY_PATH must name for it. */
export function ensureMusl(): string {
  // Tests build without the proxy variables, so the runtime is fetched here.
  runtimeFor(`${cliPlatform()}_musl` as Platform);
  ensureDebianPackages(["musl", "gcc", "libstdc++6"]);
  const pathOf = (name: string) => runQuietly("gcc", [`-print-file-name=${name}`]).trim();
  const runtime = ["libstdc++.so.6", "libgcc_s.so.1"].map(pathOf);
  return cached(placeFor("musl", [readFileSync(shim, "utf8"), runtime]), (folder) => {
    for (const library of runtime) symlinkSync(library, join(folder, basename(library)));
    runQuietly("gcc", ["-shared", "-fPIC", "-nostdlib", shim, "-o", join(folder, GLIBC_LOADER)]);
    return folder;
  });
}
