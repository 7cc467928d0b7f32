import * as z from "zod";
import { bool, computed, list, number, object, string } from "../plugin";

const count = number(z.number());

export const hardwareFields = {
  cpu: computed(
    object({ architecture: string(), count, model_name: string(), frequency: count, flags: list(string()) }),
    "`architecture`, `count` (threads), `model_name`, `frequency` (MHz) and `flags`.",
  ),
  memory: computed(object({ physical_mb: count, total: count }), "`physical_mb`, and the usable `total` in bytes."),
  disks: computed(
    list(
      object({
        ...{ name: string(), size: count, size_gb: count, rotational: bool(), model: string(), vendor: string() },
        ...{ serial: string(), hctl: string(), by_path: string(), wwn: string() },
        ...{ wwn_with_extension: string(), wwn_vendor_extension: string() },
      }),
    ),
    "Each disk's `name`, `size` in bytes, `size_gb` in whole GiB as hints count it, `rotational`, `model`, `vendor`, " +
      "`serial`, `hctl`, `by_path`, `wwn`, `wwn_with_extension` and `wwn_vendor_extension`.",
  ),
  interfaces: computed(
    list(
      object({
        ...{ name: string(), mac_address: string(), ipv4_address: string(), ipv6_address: string() },
        ...{ has_carrier: bool(), speed_mbps: count, vendor: string(), product: string() },
      }),
    ),
    "Each network interface's `name`, `mac_address`, `ipv4_address`, `ipv6_address`, `has_carrier`, `speed_mbps`, " +
      "`vendor` and `product`.",
  ),
  system_vendor: computed(
    object({ manufacturer: string(), product_name: string(), serial_number: string() }),
    "`manufacturer`, `product_name` and `serial_number`.",
  ),
  hostname: computed(string(), "The host name that the agent had."),
  boot_mode: computed(string(), "The mode in which the agent was booted: `uefi` or `bios`."),
};
