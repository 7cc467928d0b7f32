import { spawnSync } from "node:child_process";
import { onPath, runVisibly, SetupError } from "./programs";

const isInstalled = (name: string) =>
  spawnSync("dpkg-query", ["--show", "--showformat=${db:Status-Status}", name], { encoding: "utf8" }).stdout ===
  "installed";

function apt(...args: string[]): boolean {
  const command = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=120", ...args];
  return process.getuid?.() === 0 ? runVisibly("env", ...command) : runVisibly("sudo", "env", ...command);
}

/** One unreachable source fails the update, yet the other lists may still serve, so its outcome is not told. */
export function updatePackageLists(): void {
  if (onPath("apt-get")) apt("update");
}

/** Installs those of the packages that are missing. `otherwise` is advice for when that cannot be done. */
export function ensureDebianPackages(packages: string[], otherwise = ""): void {
  const missing = packages.filter((name) => !isInstalled(name));
  if (missing.length === 0) return;

  const install = ["install", "--yes", "--no-install-recommends", ...missing];
  updatePackageLists();
  if (onPath("apt-get") && apt(...install)) return;
  throw new SetupError(
    `Could not install ${missing.join(", ")}. On Debian, run as root:\n` +
      `  apt-get update && apt-get ${install.join(" ")}\n${otherwise}`.trimEnd(),
  );
}

/** Installs a package for each program that is not on PATH. The map goes from program to package. */
export function ensurePrograms(programs: Record<string, string>): void {
  const missing = Object.entries(programs).filter(([program]) => !onPath(program));
  ensureDebianPackages(
    missing.map(([, name]) => name),
    `Elsewhere, put ${missing.map(([program]) => program).join(" and ")} on PATH.`,
  );
}
