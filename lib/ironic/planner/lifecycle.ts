import { type ProvisionState, refused } from "../model";
import { type Action, WAIT } from "./action";
import {
  installAgain,
  installFirst,
  overSystem,
  provideFirst,
  rebuild,
  refuseRebuild,
  refuseUnavailable,
  unrescueFirst,
} from "./deployment/deploy";
import { afterSystem, tearDown } from "./deployment/undeploy";
import type { DeployGoal, NodeGoal, RemoveGoal, Situation, UndeployGoal } from "./goal";
import { configuring } from "./node/configure";
import { afterFailedServicing, refuseServicing, serviceSystem } from "./node/deployed-node";
import { afterFailedAdoption, manageFirst, work } from "./node/idle-node";
import { abortWork, deleteRecord, detach, manageBeforeDeleting, removing } from "./node/remove";

/** What each kind of goal does next with a node in one state. */
interface Handlers {
  node: (situation: Situation<NodeGoal>) => Action;
  deploy: (situation: Situation<DeployGoal>) => Action;
  undeploy: (situation: Situation<UndeployGoal>) => Action;
  remove: (situation: Situation<RemoveGoal>) => Action;
}

const always = (action: Action): Handlers => ({
  node: () => action,
  deploy: () => action,
  undeploy: () => action,
  remove: () => action,
});

const BUSY = always(WAIT);
const HELD = always(refused("is held by one of its steps", 'Send it "unhold" or "abort" first.'));

/** Not in use. Any work on it starts from `manageable`. */
const IDLE: Handlers = {
  node: configuring(manageFirst),
  deploy: refuseUnavailable,
  undeploy: afterSystem,
  remove: removing(manageBeforeDeleting),
};

/** It holds a system, which only a deployment's goal may touch. */
const DEPLOYED: Handlers = {
  node: configuring(refuseServicing),
  deploy: overSystem(refuseRebuild),
  undeploy: tearDown,
  remove: removing(detach),
};

const RESCUED: Handlers = { ...DEPLOYED, deploy: overSystem(unrescueFirst) };

/** Every state has a row, so a state that is added does not compile until somebody has decided what it means. */
export const LIFECYCLE: Record<ProvisionState, Handlers> = {
  enroll: { ...IDLE, deploy: provideFirst("manage"), remove: removing(deleteRecord) },
  verifying: BUSY,
  manageable: { ...IDLE, node: configuring(work), deploy: provideFirst("provide"), remove: removing(deleteRecord) },
  inspecting: BUSY,
  "inspect wait": { ...BUSY, remove: removing(abortWork) },
  "inspect failed": IDLE,
  cleaning: BUSY,
  "clean wait": { ...BUSY, remove: removing(abortWork) },
  "clean hold": HELD,
  "clean failed": IDLE,
  available: { ...IDLE, deploy: installFirst },

  adopting: BUSY,
  "adopt failed": {
    node: configuring(afterFailedAdoption),
    deploy: overSystem(refuseRebuild),
    undeploy: afterSystem,
    remove: removing(deleteRecord),
  },
  deploying: BUSY,
  // Ironic can undeploy a node that waits for its agent, which may never come.
  "wait call-back": { ...BUSY, undeploy: tearDown },
  "deploy hold": HELD,
  "deploy failed": { ...DEPLOYED, deploy: overSystem(installAgain) },
  active: { ...DEPLOYED, node: configuring(serviceSystem), deploy: overSystem(rebuild) },
  deleting: BUSY,
  error: { ...DEPLOYED, deploy: overSystem(rebuild) },

  rescuing: BUSY,
  "rescue wait": BUSY,
  "rescue failed": RESCUED,
  rescue: RESCUED,
  unrescuing: BUSY,
  "unrescue failed": RESCUED,

  servicing: BUSY,
  "service wait": BUSY,
  "service hold": HELD,
  "service failed": { ...DEPLOYED, node: configuring(afterFailedServicing) },
};
