import { addressIn } from "../../../lib/ironic/model";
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
  return {
    ...options,
    previous: deploymentOf(state),
    hasDrive: FIRST_BOOT_ARGUMENTS.some((name) => digestsAsInstalled(installed)[name]),
    readdress: install === "never" && !matches(addressIn(infoOf(planned)), addressIn(infoOf(state))),
  };
}

export function undeployGoal({ memory }: Installed): UndeployGoal {
  return { kind: "undeploy", owner: ownerOf(memory) };
}
