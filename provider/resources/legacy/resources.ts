import { allocationV1 } from "./allocation";
import { nodeV1 } from "./node/resource";
import { portV1 } from "./port";

/** The types of openshift-metal3/ironic. Each translates its values, and calls the handlers of its successor. */
export const legacyResources = [nodeV1, portV1, allocationV1];
