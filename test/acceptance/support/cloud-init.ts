import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { parse } from "yaml";

type Cards = Record<string, string>;

/** The files, by name, that the cloud-init in `tree` makes of network data for a renderer. It only converts files. */
export async function convert(tree: string, renderer: string, networkData: unknown, cards: Cards) {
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
      `--output-kind=${renderer}`,
      `--directory=${folder}`,
      ...Object.entries(cards).map(([name, mac]) => `--mac=${name},${mac}`),
    ]);
    const entries = readdirSync(join(folder, "etc"), { recursive: true, withFileTypes: true });
    const files = entries.filter((entry) => entry.isFile());
    return Object.fromEntries(
      files.map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name), "utf8")]),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function netplanOf(tree: string, networkData: unknown, cards: Cards) {
  return parse((await convert(tree, "netplan", networkData, cards))["50-cloud-init.yaml"]).network;
}
