import { type Failure, refused } from "../model";
import type { Action } from "./action";
import { effectsOf, isDisruptive } from "./contract/effects";
import type { Situation } from "./goal";

/** The boot interface that `up` gives an IPMI node when it has no network boot. No other Ironic has that pair. */
export const NO_BOOT = { driver: "ipmi", boot_interface: "fake" } as const;

export const UNBOOTABLE = refused(
  "has no way to boot the agent",
  "Its BMC speaks IPMI, which has no virtual media. Start up with --pxe INTERFACE, and if the node is enrolled already, " +
    'set its "boot_interface" to "ipxe". If the BMC speaks Redfish too, a redfish-virtualmedia:// address needs neither.',
  "bmc",
);

/** Ironic would restart the machine, and wait for an agent that never comes. */
export function refusalIfUnbootable({ node }: Situation, action: Action): Failure | undefined {
  if (action.kind !== "transition" || node.driver !== NO_BOOT.driver || node.boot_interface !== NO_BOOT.boot_interface)
    return undefined;
  const onlyPowersOff = action.transition.target === "deleted" && node.automated_clean === false;
  return !onlyPowersOff && effectsOf(node, action).some(isDisruptive) ? UNBOOTABLE : undefined;
}
