import { ensureIronic, ensureNewestIronic, ensurePrograms } from "../../server/host";
import { ensureCli } from "./cli";
import { ensureCloudInits } from "./cloud-init";

/** What every acceptance test needs. The first time, getting it takes the internet. */
export function ensureTools() {
  ensureIronic();
  // `up` needs the first off loopback, and its tests give it an address with the second.
  ensurePrograms({ "qemu-img": "qemu-utils", ip: "iproute2" });
  ensureCloudInits();
  const clis = {
    tofu: ensureCli("tofu"),
    terraform: ensureCli("terraform"),
    "recent terraform": ensureCli("terraform", "1.14"),
  };
  return { clis, newestPython: ensureNewestIronic() };
}
