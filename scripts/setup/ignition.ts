import { join } from "node:path";
import { cached, type Packages, placeFor, unpackPackages } from "../../server/host";

const PACKAGES: Packages = { suite: "bookworm", whole: ["libc6"], alone: ["ignition"] };

/** Debian 12's `ignition-validate`. It is only unpacked in the cache, so that it adds nothing to an initramfs. */
export function ensureIgnitionValidate(): string {
  const tree = cached(placeFor("ignition", PACKAGES), (scratch) => unpackPackages(scratch, PACKAGES));
  return join(tree, "usr/bin/ignition-validate");
}
