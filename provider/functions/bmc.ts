import { bmcSettings, perInterface } from "../../lib/ironic/model";
import { dynamic, object, providerFunction, string } from "../plugin";
import { reading } from "./argument";

export const bmc = providerFunction({
  name: "bmc",
  summary: "Turns a BMC address into driver settings.",
  description:
    "Returns the `driver`, `driver_info` and `*_interface` values that a node's `bmc` block would set for this " +
    "address. An interface that the address leaves to the server is null. Credentials are not included.",
  parameters: [
    {
      name: "address",
      type: string(),
      description: "Such as `redfish-virtualmedia://bmc.example/redfish/v1/Systems/1` or `ipmi://192.0.2.1`.",
    },
  ],
  returns: object({ driver: string(), driver_info: dynamic(), ...perInterface(() => string()) }),
  call({ args }) {
    const { driver, driverInfo, interfaces } = reading("address", [], () => bmcSettings(args));
    const implied: Partial<Record<string, string>> = interfaces;
    return {
      driver,
      driver_info: driverInfo,
      ...perInterface((field) => implied[field.replace("_interface", "")] ?? null),
    };
  },
});
