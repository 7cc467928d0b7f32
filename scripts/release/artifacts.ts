import { createHash } from "node:crypto";
import { createWriteStream, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { name, version } from "../../package.json";
import { bundleProgram, compile } from "../build/executable";
import { bunNotice, NOTICES, packageNotices } from "../build/notices";
import { isMusl, runtimeFor, slotOf, type Platform } from "./runtimes";

const manifest = { version: 1, metadata: { protocol_versions: ["6.0"] } };

/**
 * Writes the files of a release into `folder`, and returns their paths in it. A registry or a mirror has one place for
 * each processor under Linux, so the musl builds are a release of their own, in `musl`. Runs in the project's root.
 */
export async function buildRelease(platforms: Platform[], folder: string): Promise<string[]> {
  const releases = { "": platforms.filter((platform) => !isMusl(platform)), musl: platforms.filter(isMusl) };
  const files: string[] = [];
  for (const [place, members] of Object.entries(releases)) {
    if (members.length === 0) continue;
    const names = await writeRegistryFiles(members, join(folder, place));
    files.push(...names.map((file) => join(place, file)));
  }
  return files;
}

async function writeRegistryFiles(platforms: Platform[], folder: string): Promise<string[]> {
  const scratch = mkdtempSync(join(tmpdir(), "ironic-release-"));
  const named = (ending: string) => `${name}_${version}_${ending}`;
  try {
    const bundled = join(scratch, "bundle.cjs");
    const notices = `${packageNotices(await bundleProgram(bundled))}\n${bunNotice()}`;
    mkdirSync(folder, { recursive: true });

    // Compressing takes longest, and runs in threads.
    const zips = platforms.map(async (platform) => {
      const program = `${name}_v${version}${platform.startsWith("windows") ? ".exe" : ""}`;
      compile(bundled, join(scratch, platform, program), runtimeFor(platform));
      const zip = new ZipFile();
      // A fixed date, so that the checksum follows from the contents alone.
      const plain = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true, mode: 0o100644 };
      zip.addFile(join(scratch, platform, program), program, { ...plain, mode: 0o100755 });
      zip.addFile("LICENSE", "LICENSE", plain);
      zip.addBuffer(Buffer.from(notices), NOTICES, plain);
      zip.end();
      await pipeline(zip.outputStream, createWriteStream(join(folder, named(`${slotOf(platform)}.zip`))));
    });
    await Promise.all(zips);

    writeFileSync(join(folder, named("manifest.json")), `${JSON.stringify(manifest, null, 2)}\n`);
    writeFileSync(join(folder, NOTICES), notices);
    const summed = [...platforms.map((platform) => named(`${slotOf(platform)}.zip`)), named("manifest.json")].sort();
    const sha256 = (file: string) =>
      createHash("sha256")
        .update(readFileSync(join(folder, file)))
        .digest("hex");
    writeFileSync(join(folder, named("SHA256SUMS")), summed.map((file) => `${sha256(file)}  ${file}\n`).join(""));
    return [...summed, named("SHA256SUMS"), NOTICES];
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
