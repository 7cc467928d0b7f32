import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { parse } from "yaml";

/** The netplan configuration that the cloud-init in `tree` makes of network data. It only converts files. */
export async function netplanOf(tree: string, networkData: unknown, cards: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), "net-convert-"));
  try {
    const input = join(folder, "network_data.json");
    writeFileSync(input, JSON.stringify(networkData));
    await promisify(execFile)(join(tree, "python"), [
      join(tree, "usr/bin/cloud-init"),
      "devel",
      "net-convert",
      "--kind=network_data.json",
      `--network-data=${input}`,
      "--distro=debian",
      "--output-kind=netplan",
      `--directory=${folder}`,
      ...Object.entries(cards).map(([name, mac]) => `--mac=${name},${mac}`),
    ]);
    return parse(readFileSync(join(folder, "etc/netplan/50-cloud-init.yaml"), "utf8")).network;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
