import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export interface ConfigDrive {
  userData?: string;
  metaData?: unknown;
  networkData?: unknown;
  vendorData?: unknown;
}

/** As Ironic hands it to the agent: a gzipped ISO in base64, or the JSON form that the client sent. */
export type PackedConfigDrive = string | Record<string, unknown>;

export function unpackConfigDrive(packed: PackedConfigDrive): ConfigDrive {
  if (typeof packed !== "string") {
    const { user_data: user, meta_data: metaData, network_data: networkData, vendor_data: vendorData } = packed;
    return { userData: typeof user === "string" ? user : JSON.stringify(user), metaData, networkData, vendorData };
  }
  const folder = mkdtempSync(join(tmpdir(), "config-drive-"));
  try {
    const iso = join(folder, "drive.iso");
    writeFileSync(iso, gunzipSync(Buffer.from(packed, "base64")));
    const text = (name: string) =>
      execFileSync("isoinfo", ["-R", "-i", iso, "-x", `/openstack/latest/${name}`], {
        encoding: "utf8",
        maxBuffer: Infinity,
      }) || undefined;
    const json = (name: string): unknown => JSON.parse(text(name) ?? "null") ?? undefined;
    return {
      userData: text("user_data"),
      metaData: json("meta_data.json"),
      networkData: json("network_data.json"),
      vendorData: json("vendor_data2.json"),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
