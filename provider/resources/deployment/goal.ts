import { deployGoal, type DeployGoalOptions, type UndeployGoal } from "../../../lib/ironic/planner";
import { matches } from "../../../lib/json";
import type { JsonObject } from "../../plugin";
import type { Installed } from "./memory";
import { deploymentOf, type System, userDataVersion } from "./request";
import type { DeploymentState } from "./schema";

/** Whether two configurations install the same, however they are spelt. */
export function sameSystem(a: System, b: System): boolean {
  const essence = (system: System) => {
    const { instanceInfo, configDrive, deploySteps } = deployGoal("", deploymentOf(system), { id: "" });
    const drive = { ...configDrive, user_data: userDataVersion(system) ?? configDrive?.user_data };
    return { instanceInfo, drive, deploySteps } as unknown as JsonObject;
  };
  return matches(essence(b), essence(a));
}

/** How plan and apply both ask the planner for a deployment. `installed` is null at creation. */
export function deployOptions(installed: Installed | null, planned: DeploymentState): DeployGoalOptions {
  const options = { userDataVersion: userDataVersion(planned) };
  if (!installed) return { ...options, install: "once" };

  const { state, memory } = installed;
  // An import never reinstalls, and owns nothing yet.
  if (memory.imported) return { ...options, id: memory.claim, install: "never" };
  const outdated = memory.unfinished?.started || !sameSystem(state, planned);
  return { ...options, id: memory.claim, install: outdated ? "again" : "never", previous: deploymentOf(state) };
}

export function undeployGoal({ memory }: Installed): UndeployGoal {
  return { kind: "undeploy", id: memory.claim };
}
