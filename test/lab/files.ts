import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { serve } from "../../lab/http";

/** Serves FOLDER/http, which holds an image to deploy, firmware, and whatever Ironic publishes for machines to boot. */
export async function startFileServer(folder: string) {
  for (const name of ["http", "tftp", "boot", "tmp"]) mkdirSync(join(folder, name));
  for (const name of ["kernel", "ramdisk", "esp"]) writeFileSync(join(folder, "boot", name), Buffer.alloc(1024, name));
  const image = Buffer.alloc(64 * 1024, "an operating system\n");
  writeFileSync(join(folder, "http", "os.raw"), image);
  for (const name of ["bmc-1", "bios-1", "bios-2"]) writeFileSync(join(folder, "http", name), Buffer.alloc(1024, name));

  const server = await serve(({ path }) =>
    readFile(join(folder, "http", path)).then(
      (body) => ({ status: 200, body, headers: { "content-type": "application/octet-stream" } }),
      () => ({ status: 404 }),
    ),
  );
  const checksum = createHash("sha256").update(image).digest("hex");
  return { ...server, image: { url: `${server.url}/os.raw`, checksum } };
}
