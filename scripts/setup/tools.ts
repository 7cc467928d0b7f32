import {
  ensureDebianPackages,
  ensureIronic,
  ensureNewestIronic,
  ensurePrograms,
  ensureTrixieIronic,
} from "../../server/host";
import { ensureCli } from "./cli";
import { ensureCloudInits } from "./cloud-init";
import { ensureIgnitionValidate } from "./ignition";

/** What every acceptance test needs. The first time, getting it takes the internet. */
export function ensureTools() {
  ensureIronic();
  // `up` needs the first two, and its tests give it an address with the third.
  ensurePrograms({ "qemu-img": "qemu-utils", ipmitool: "ipmitool", ip: "iproute2" });
  ensureCloudInits();
  ensureIgnitionValidate();
  const clis = {
    tofu: ensureCli("tofu"),
    terraform: ensureCli("terraform"),
    "recent terraform": ensureCli("terraform", "1.14"),
  };
  return { clis, newestPython: ensureNewestIronic(), trixiePython: ensureTrixieIronic() };
}

const SERVICES = { keystone: ["python3-keystone", "python3-keystonemiddleware"], neutron: ["python3-neutron"] };

/** The Python named by KEYSTONE_PYTHON or NEUTRON_PYTHON, or else Debian's, with the service installed if need be. */
export function ensureService(name: keyof typeof SERVICES): string {
  const variable = `${name.toUpperCase()}_PYTHON`;
  const advice = `Elsewhere, set ${variable} to a Python that has the ${name} package.`;
  if (!process.env[variable]) ensureDebianPackages(SERVICES[name], advice);
  return process.env[variable] || "/usr/bin/python3";
}
