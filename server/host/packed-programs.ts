import { existsSync } from "node:fs";
import { basename, delimiter } from "node:path";
import { cached, placeFor } from "./cache";
import { unpackPackages, writeRunner } from "./debian-tree";

/** What `up` would otherwise install with apt. */
const PACKAGES = ["cpio", "dnsmasq-base", "genisoimage", "ipmitool", "qemu-utils"];
const PROGRAMS = ["bin/cpio", "sbin/dnsmasq", "bin/genisoimage", "bin/mkisofs", "bin/ipmitool", "bin/qemu-img"];

/** Puts them into the cache, so that it serves a machine that can install nothing. */
export function packPrograms(): void {
  cached(placeFor("programs", PROGRAMS), (scratch) => {
    const tree = unpackPackages(scratch, { suite: "trixie", whole: PACKAGES });
    for (const path of PROGRAMS) writeRunner(tree, basename(path), `usr/${path}`);
    return tree;
  });
}

/** They come last, so the machine's own are preferred. */
export function usePackedPrograms(): void {
  const place = placeFor("programs", PROGRAMS);
  if (existsSync(place)) process.env.PATH = [process.env.PATH, place].join(delimiter);
}
