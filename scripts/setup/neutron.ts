import { ensureDebianPackages } from "../../server/host";

/** The Python named by NEUTRON_PYTHON, or else Debian's, with Neutron installed if need be. */
export function ensureNeutron(): string {
  if (process.env.NEUTRON_PYTHON) return process.env.NEUTRON_PYTHON;
  ensureDebianPackages(["python3-neutron"], "Elsewhere, set NEUTRON_PYTHON to a Python that has the neutron package.");
  return "/usr/bin/python3";
}
