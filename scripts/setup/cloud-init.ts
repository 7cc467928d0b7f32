import { cpSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { cached, type Packages, placeFor, unpackPackages, writeRunner } from "../../server/host";

// cloud-init comes without its dependencies, most of which serve a machine that it boots.
const packagesOf = (suite: string): Packages => ({
  suite,
  whole: ["python3", ...["yaml", "jinja2", "requests", "configobj", "jsonpatch"].map((name) => `python3-${name}`)],
  alone: ["cloud-init"],
});

/** The cloud-init of Debian 12 and of Debian 13. They are only unpacked in the cache, so none of their services runs. */
export function ensureCloudInits() {
  return { bookworm: ensureCloudInit("bookworm"), trixie: ensureCloudInit("trixie") };
}

/** Returns the tree, in which `python` runs `usr/bin/cloud-init`. */
function ensureCloudInit(suite: string): string {
  const packages = packagesOf(suite);
  return cached(placeFor("cloud-init", packages), (scratch) => {
    const unpacked = unpackPackages(scratch, packages);
    // Debian 12 unpacks its loader into /lib, and the runner looks in /usr/lib.
    const lib = join(unpacked, "lib");
    if (lstatSync(lib, { throwIfNoEntry: false })?.isDirectory()) {
      cpSync(lib, join(unpacked, "usr/lib"), { recursive: true, verbatimSymlinks: true });
    }
    writeRunner(unpacked, "python", "usr/bin/python3");
    return unpacked;
  });
}
