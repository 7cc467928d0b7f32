import { rootDeviceFromMetal3 } from "../../lib/raid";
import { map, providerFunction, string } from "../plugin";
import { reading } from "./argument";

export const rootDevice = providerFunction({
  name: "root_device",
  summary: "Turns Metal3's root device hints into Ironic's.",
  description:
    "Takes the `rootDeviceHints` of a Metal3 host, and returns hints for a node's `root_device`. " +
    'So `{ minSizeGigabytes = 100 }` gives `{ size = ">= 100" }`. Null, or no hint, gives an empty map.',
  // A map of text takes any object of hints, and unlike a dynamic parameter it takes a bare null in every CLI.
  parameters: [{ name: "hints", type: map(string()), description: "Under Metal3's names.", nullable: true }],
  returns: map(string()),
  call({ args: { hints } }) {
    const flag = /^(true|false)$/i.exec(hints?.rotational ?? "")?.[0].toLowerCase();
    const typed = { ...hints, ...(flag && { rotational: flag === "true" }) };
    const converted = reading("hints", [], () => rootDeviceFromMetal3(typed)) ?? {};
    return Object.fromEntries(Object.entries(converted).map(([hint, value]) => [hint, String(value)]));
  },
});
