import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { cliPlatform, loaderOf } from "../../provider/cli/install-locations";
import { cached } from "../../server/host";
import type { Runtime } from "../build/executable";

/** Each platform, and the package in which Bun's makers publish its runtime. The CLIs know no `_musl`. */
export const PLATFORMS = {
  linux_amd64: "@oven/bun-linux-x64",
  linux_arm64: "@oven/bun-linux-aarch64",
  linux_amd64_musl: "@oven/bun-linux-x64-musl",
  linux_arm64_musl: "@oven/bun-linux-aarch64-musl",
  darwin_amd64: "@oven/bun-darwin-x64",
  darwin_arm64: "@oven/bun-darwin-aarch64",
  windows_amd64: "@oven/bun-windows-x64",
};
export type Platform = keyof typeof PLATFORMS;

export const isMusl = (platform: Platform) => platform.endsWith("_musl");

/** The platform as the CLIs name it. */
export const slotOf = (platform: Platform) => platform.replace(/_musl$/, "");

function ownPlatform(): string {
  return loaderOf(process.execPath)?.includes("musl") ? `${cliPlatform()}_musl` : cliPlatform();
}

interface Lock {
  packages: Record<string, { version: string; integrity: string } | undefined>;
}

/** The Bun executable to build on for a platform, fetched once into .cache. None for this one, whose Bun is installed. */
export function runtimeFor(platform: Platform): Runtime | undefined {
  if (platform === ownPlatform()) return undefined;
  const name = PLATFORMS[platform];
  const locked = (JSON.parse(readFileSync("package-lock.json", "utf8")) as Lock).packages[`node_modules/${name}`];
  if (!locked) throw new Error(`package-lock.json lacks ${name}. Install bun again, with its optional packages.`);
  const file = platform.startsWith("windows") ? "bun.exe" : "bun";
  const path = resolve(".cache", "bun", `${platform}-${locked.version}`, file);
  mkdirSync(dirname(path), { recursive: true });
  cached(path, (cwd) => {
    const report = execFileSync("npm", ["pack", "--json", `${name}@${locked.version}`], { cwd, encoding: "utf8" });
    const [{ filename, integrity }] = JSON.parse(report) as [{ filename: string; integrity: string }];
    if (integrity !== locked.integrity) throw new Error(`${name} does not have the checksum in package-lock.json.`);
    execFileSync("tar", ["-xzf", filename, `package/bin/${file}`], { cwd });
    return join(cwd, "package", "bin", file);
  });
  return { path, target: name.replace("@oven/", "").replace("aarch64", "arm64") };
}
