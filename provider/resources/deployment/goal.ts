import { addressIn, type Deployment } from "../../../lib/ironic/model";
import type { DeployGoalOptions, UndeployGoal } from "../../../lib/ironic/planner";
import { matches } from "../../../lib/json";
import { ownerOf } from "../systems";
import { type Change, digestsAsInstalled, infoOf } from "./change";
import type { Installed } from "./memory";
import { deploymentOf, FIRST_BOOT_ARGUMENTS, userDataVersion } from "./request";
import { rescueOf } from "./rescue";
import type { DeploymentConfig, DeploymentState } from "./schema";

// How plan and apply both ask the planner for a deployment. `config` is where the write-only values come from.

export function creationOptions(planned: DeploymentState, config?: DeploymentConfig): DeployGoalOptions {
  return { userDataVersion: userDataVersion(planned), rescue: rescueOf(planned, config), install: "once" };
}

export function updateOptions(
  installed: Installed,
  planned: DeploymentState,
  { install }: Change,
  config?: DeploymentConfig,
): DeployGoalOptions {
  const { state, memory } = installed;
  const options = { ...creationOptions(planned, config), owner: ownerOf(memory), install };
  // An import owns no keys yet.
  if (memory.imported) return options;
  const digests = digestsAsInstalled(installed);
  return {
    ...options,
    previous: deploymentAsInstalled(installed),
    hasDrive: FIRST_BOOT_ARGUMENTS.some((name) => digests[name]),
    readdress: install === "never" && !matches(addressIn(infoOf(planned)), addressIn(infoOf(state))),
  };
}

/** With the hints that the provider worked out for it, without which a rebuild might miss its disk. */
export function deploymentAsInstalled({ state, memory: { rootDevice } }: Installed): Deployment {
  const instance_info = rootDevice ? { root_device: rootDevice, ...state.instance_info } : state.instance_info;
  return deploymentOf({ ...state, instance_info });
}

export function undeployGoal({ memory }: Installed): UndeployGoal {
  return { kind: "undeploy", owner: ownerOf(memory) };
}
