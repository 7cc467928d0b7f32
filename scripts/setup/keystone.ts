import { ensureDebianPackages } from "../../server/host";

/** The Python named by KEYSTONE_PYTHON, or else Debian's, with Keystone installed if need be. */
export function ensureKeystone(): string {
  if (process.env.KEYSTONE_PYTHON) return process.env.KEYSTONE_PYTHON;
  ensureDebianPackages(
    ["python3-keystone", "python3-keystonemiddleware"],
    "Elsewhere, set KEYSTONE_PYTHON to a Python that has the keystone package.",
  );
  return "/usr/bin/python3";
}
