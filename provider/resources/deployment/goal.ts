import { addressIn, hostNamesOf, type Deployment, type HostNames } from "../../../lib/ironic/model";
import type { DeployGoalOptions, UndeployGoal } from "../../../lib/ironic/planner";
import { matches } from "../../../lib/json";
import { drainHooks } from "../../common";
import type { Context } from "../../plugin";
import { drainOf } from "../shared/drained";
import { ownerOf } from "../shared/memory";
import { digestsAsInstalled, infoOf, type Change } from "./change";
import type { Installed } from "./installed";
import { deploymentOf, FIRST_BOOT_ARGUMENTS, rescueOf, userDataVersion } from "./request";
import type { DeploymentConfig, DeploymentState } from "./schema";

// How plan and apply both ask the planner for a deployment. `config` is where the write-only values come from.

export function creationOptions(planned: DeploymentState, config?: DeploymentConfig): DeployGoalOptions {
  const drain = planned.drain ? hostNamesOf(deploymentOf(planned)) : undefined;
  const rescue = rescueOf(planned, config);
  return { userDataVersion: userDataVersion(planned), rescue, drain, install: "once", effects: "unchecked" };
}

/** What the system that runs is called. */
export function namesAsInstalled({ state, memory }: Installed): HostNames {
  return memory.runsAs ?? hostNamesOf(deploymentOf(state));
}

/** `planned` has the commands, and the names of the system that comes back. */
export function hooksOf(
  context: Context,
  planned: DeploymentState,
  installed: Installed | undefined,
  keepsSystem = false,
) {
  const next = hostNamesOf(deploymentOf(planned));
  const running = installed ? namesAsInstalled(installed) : next;
  const block = drainOf("deployment", planned.drain, installed?.node);
  return drainHooks(context, block, { drain: running, resume: keepsSystem ? running : next });
}

export function updateOptions(
  installed: Installed,
  planned: DeploymentState,
  { install, pending }: Change,
  config?: DeploymentConfig,
): DeployGoalOptions {
  const { state, memory } = installed;
  const first = creationOptions(planned, config);
  const names = first.drain && pending.length > 0 ? namesAsInstalled(installed) : first.drain;
  const options = { ...first, owner: ownerOf(memory), install, drain: names ?? (state.drain ? null : undefined) };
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
  return { kind: "undeploy", owner: ownerOf(memory), effects: "unchecked" };
}
