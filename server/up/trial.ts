import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Ironic } from "../../lib/ironic/ironic";
import { type IronicInstallation, placeFor, SetupError } from "../host";
import { USERNAME } from "./ironic";
import { type Site, withSite } from "./site";
import { TESTED } from "./tested";
import { VIRTUAL_IMAGE, virtualMachineOf } from "./virtual-machines";

const TRIAL_MS = 600_000;

/** Debian unstable changes daily, and we patch Ironic's private names. So another version gets no real server untried. */
export async function requireTested(installation: IronicInstallation): Promise<void> {
  const { version, fingerprint, python } = installation;
  const passed = placeFor("trials", [version, fingerprint, python, TESTED]);
  if (version === TESTED.ironic || existsSync(passed)) return;

  console.error(
    `This release was tested with Ironic ${TESTED.ironic}, so ${version} first deploys a simulated machine.`,
  );
  const dir = mkdtempSync(join(tmpdir(), "ironic-trial-"));
  try {
    await withSite(installation, { dir, address: "127.0.0.1", virtualMachines: 1, unhurried: true }, deployOne);
  } catch (error) {
    throw new SetupError(
      `Ironic ${version} has failed its trial, and was given none of your machines. ${(error as Error).message}\n` +
        `The trial's folder is ${dir}. Set IRONIC_PYTHON to a Python that has Ironic ${TESTED.ironic}, or upgrade ` +
        "terraform-provider-ironic.",
    );
  }
  rmSync(dir, { recursive: true });
  writeFileSync(passed, "");
}

async function deployOne({ folder, url, imagesUrl }: Site): Promise<void> {
  const ironic = new Ironic({
    url,
    auth: { strategy: "http_basic", username: USERNAME, password: folder.record.password },
  });
  const options = { signal: AbortSignal.timeout(TRIAL_MS) };
  const image = `${imagesUrl}/${VIRTUAL_IMAGE}`;
  try {
    const { uuid } = await ironic.enrol({ settings: virtualMachineOf(folder), state: "available" }, options);
    await ironic.deploy(uuid, { image: { url: image, checksum: `${image}.sha256` } }, options);
  } finally {
    await ironic.close();
  }
}
