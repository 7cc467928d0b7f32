// Gets all that the tests in test/metal need, and then runs them in network namespaces that have no route out.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { cached, ensureDebianPackages, placeFor, runVisibly, SetupError, unpackPackages } from "../server/host";
import { ensureBootloader } from "../server/ramdisk/bootloader";
import { ensureIgnitionSystem } from "../test/metal/ignition-system";
import { ensureSystemImage } from "../test/metal/system-image";
import { runScript } from "./setup/project";
import { buildProvider } from "./setup/provider";
import { ensureTools } from "./setup/tools";

const PACKAGES = [
  ["qemu-system-x86", "qemu-utils", "ovmf", "ipxe-qemu"],
  ["gdisk", "mtools", "e2fsprogs"],
  ["iproute2", "dnsmasq-base", "openssh-client"],
  ["ipmitool", "python3-pyghmi"],
].flat();

/** The folder with the signed GRUB of the oldest Debian that we install. */
function ensureOldestGrub(): string {
  const packages = { suite: "bookworm", whole: ["base-files"], alone: ["grub-efi-amd64-signed"] };
  const unpack = (scratch: string) => join(unpackPackages(scratch, packages), "usr/lib/grub/x86_64-efi-signed");
  return cached(placeFor("oldest-grub", packages), unpack);
}

/** An emulated machine keeps one core busy, so the longest file runs beside the others. */
const HALVES = [["/boot.test"], ["--testPathIgnorePatterns=/boot.test"]];

async function jestInNamespace(args: string[], env: NodeJS.ProcessEnv): Promise<boolean> {
  const jest = ["jest", "--config", "test/metal/jest.config.mjs", ...args];
  const inNamespace = ["--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...jest];
  const [status] = (await once(spawn("unshare", inNamespace, { env, stdio: "inherit" }), "exit")) as [number | null];
  return status === 0;
}

async function main(): Promise<number> {
  if (process.getuid?.() !== 0) {
    throw new SetupError("These tests need root, to build a Debian image and to make network devices.");
  }
  ensureDebianPackages(PACKAGES);
  ensureTools();
  const executable = buildProvider();
  if (!runVisibly(executable, "up", "--prepare", "--pxe", "rack")) return 1;
  ensureBootloader(true);
  const systems = {
    METAL_IMAGE: ensureSystemImage(),
    METAL_IGNITION_SYSTEM: ensureIgnitionSystem(),
    METAL_OLDEST_GRUB: ensureOldestGrub(),
  };
  const env = { ...process.env, LAB_ALWAYS_TLS: "1", LAB_EXECUTABLE: executable, ...systems };

  const chosen = process.argv.slice(2);
  const passed = await Promise.all((chosen.length > 0 ? [chosen] : HALVES).map((args) => jestInNamespace(args, env)));
  return passed.every(Boolean) ? 0 : 1;
}

runScript(main);
