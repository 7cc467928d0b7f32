import { entry } from "../../json";
import { rootDeviceFromMetal3, type DeviceHints } from "../../raid";
import { bmcAt, type HostEntry } from "../hosts";
import type { Field } from "./field";

export type Credentials = Partial<Record<"username" | "password", string>>;

/** The fields that a host of install-config.yaml has in common with the spec of a BareMetalHost. */
export function machineFields(host: Field, { username, password }: Credentials) {
  const [bmc, mac, hints] = [host.get("bmc"), host.get("bootMACAddress"), host.get("rootDeviceHints")];
  const address = bmc.get("address");
  const bootMode = host.get("bootMode").oneOf("UEFI", "UEFISecureBoot", "legacy");
  const bootMac = mac.text();
  return {
    bmc: {
      ...bmcAt(address.requiredText() ?? "", username, address.place, host.report),
      password,
      verifyCa: bmc.get("disableCertificateVerification").flag() ? false : undefined,
    },
    ports: bootMac ? [{ address: bootMac }] : [],
    settings: {
      boot_mode: bootMode === "legacy" ? "bios" : "uefi",
      secure_boot: bootMode === "UEFISecureBoot" || null,
      root_device: rootDeviceOf(host),
    },
    places: { bmc: address.place, port: mac.place, root_device: hints.place },
  } satisfies Partial<HostEntry>;
}

/** The root device hints of Metal3's profiles. `default` is the OpenShift installer's word for `unknown`. */
const PROFILES: Readonly<Record<string, object>> = {
  default: { deviceName: "/dev/sda" },
  unknown: { deviceName: "/dev/sda" },
  libvirt: { deviceName: "/dev/vda" },
  openstack: { deviceName: "/dev/vdb" },
  dell: { hctl: "0:0:0:0" },
  "dell-raid": { hctl: "0:2:0:0" },
  empty: {},
};

/** A host's own root device hints, or else those of its hardware profile. */
export function rootDeviceOf(host: Field): DeviceHints | undefined {
  const profile = host.get("hardwareProfile");
  const hints = host.get("rootDeviceHints").read(rootDeviceFromMetal3);
  if (hints) return hints;

  const name = profile.text()?.toLowerCase();
  // The system goes to the array, and a profile's disk would be one of its members.
  if (host.has("raid") && host.get("raid").get("softwareRAIDVolumes").items().length > 0) {
    if (name) profile.leaveOut();
    return undefined;
  }
  if (name === undefined) {
    const disk = host.get("bmc").get("address").text()?.startsWith("libvirt") ? "/dev/vda" : "/dev/sda";
    host.note(
      `With neither rootDeviceHints nor hardwareProfile, Metal3 installs on ${disk}. ` +
        "Here Ironic chooses the disk, unless you set root_device.",
    );
    return undefined;
  }
  const known = entry(PROFILES, name);
  if (!known) profile.note(`${profile.name} is none of ${Object.keys(PROFILES).join(", ")}, and is left out.`);
  return rootDeviceFromMetal3(known);
}
