import { rootDeviceFromMetal3 } from "../../../lib/raid";
import type { JsonObject } from "../../plugin";
import { bmcAt, type Host } from "./host";
import type { Report } from "./report";
import type { Field } from "./yaml";

/** The fields that a host of install-config.yaml has in common with the spec of a BareMetalHost. */
export function machineFields(host: Field, username: Host["bmc"]["username"], report: Report) {
  const [bmc, mac, hints] = [host.get("bmc"), host.get("bootMACAddress"), host.get("rootDeviceHints")];
  const address = bmc.get("address");
  const bootMode = host.get("bootMode").oneOf("UEFI", "UEFISecureBoot", "legacy");
  const bootMac = mac.text();
  return {
    bmc: {
      ...bmcAt(address.requiredText() ?? "", username, address.place, report),
      verify_ca: bmc.get("disableCertificateVerification").flag() ? "false" : undefined,
    },
    macs: bootMac ? [bootMac] : [],
    node: {
      boot_mode: bootMode === "legacy" ? "bios" : "uefi",
      secure_boot: bootMode === "UEFISecureBoot" || null,
      root_device: hints.read(rootDeviceFromMetal3) as JsonObject | undefined,
    },
    places: { bmc: address.place, port: mac.place, root_device: hints.place },
  } satisfies Partial<Host>;
}
