// Gets all that the tests in test/metal need, and then runs them in a network namespace that has no route out.
import { spawnSync } from "node:child_process";
import { ensureDebianPackages, runVisibly, SetupError } from "../server/host";
import { ensureIgnitionSystem } from "../test/metal/ignition-system";
import { ensureSystemImage } from "../test/metal/system-image";
import { runScript } from "./setup/project";
import { buildProvider } from "./setup/provider";
import { ensureTools } from "./setup/tools";

const PACKAGES = [
  ["qemu-system-x86", "qemu-utils", "ovmf"],
  ["gdisk", "mtools", "e2fsprogs"],
  ["iproute2", "dnsmasq-base"],
  ["ipmitool", "python3-pyghmi"],
].flat();

function main(): number {
  if (process.getuid?.() !== 0) {
    throw new SetupError("These tests need root, to build a Debian image and to make network devices.");
  }
  ensureDebianPackages(PACKAGES);
  ensureTools();
  const executable = buildProvider();
  if (!runVisibly(executable, "up", "--prepare")) return 1;
  const systems = { METAL_IMAGE: ensureSystemImage(), METAL_IGNITION_SYSTEM: ensureIgnitionSystem() };
  const env = { ...process.env, LAB_ALWAYS_TLS: "1", LAB_EXECUTABLE: executable, ...systems };

  const jest = ["jest", "--config", "test/metal/jest.config.mjs", ...process.argv.slice(2)];
  const inNamespace = ["--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...jest];
  return spawnSync("unshare", inNamespace, { env, stdio: "inherit" }).status ?? 1;
}

runScript(main);
