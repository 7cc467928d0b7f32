import { deployGoal, type DeployGoal } from "../../../lib/ironic/planner";
import { type JsonObject, matches } from "../../../lib/json";
import { erases, UPDATE } from "../../common";
import type { DeploymentMemory } from "./memory";
import { deploymentOf, type System, userDataVersion } from "./request";
import type { DeploymentState } from "./schema";

export interface Work {
  /** Apply asks for exactly this, so it can do no more to the machine than `operations` says. */
  install: DeployGoal["install"];
  operations: string[];
}

const goalOf = (node: string, system: System) =>
  deployGoal(node, deploymentOf(system), { id: "", userDataVersion: userDataVersion(system) });

/** Whether two configurations install the same, however they are spelt. */
export function sameSystem(a: System, b: System): boolean {
  const essence = (system: System) => {
    const { instanceInfo, configDrive, deploySteps } = goalOf("", system);
    const drive = { ...configDrive, user_data: userDataVersion(system) ?? configDrive?.user_data };
    return { instanceInfo, drive, deploySteps } as unknown as JsonObject;
  };
  return matches(essence(b), essence(a));
}

/** What an update in place does. Pure, so that plan and apply agree. */
export function workFor(
  prior: DeploymentState,
  system: System,
  { imported, unfinished }: Partial<DeploymentMemory>,
): Work {
  if (imported) return { install: "never", operations: [UPDATE] };
  if (unfinished?.started && prior.provision_state === "deploy failed")
    return { install: "once", operations: [erases("deploy")] };
  if (unfinished?.started && unfinished.fingerprint === goalOf(prior.id, system).fingerprint) {
    return { install: "once", operations: ["finish deploying"] };
  }
  if (unfinished?.started || !sameSystem(prior, system)) return { install: "again", operations: [erases("rebuild")] };
  return { install: "never", operations: [UPDATE] };
}
