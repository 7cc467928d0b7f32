import { resource } from "../../connection";
import { createDeployment, updateDeployment } from "./apply/apply";
import { deleteDeployment } from "./apply/delete";
import { withAddresses } from "./network";
import { planUndeploy } from "./plan/plan";
import { importDeployment, readDeployment } from "./read";
import { deploymentSchema } from "./schema";
import { planUpgradable, reopenDeployment, upgradeDeployment, withLostKeys } from "./upgrade";
import { validateDeployment } from "./validate";

export const deployment = resource({
  name: "ironic_deployment",
  description: "The system installed on a node. It is the only resource that overwrites or undeploys one.",
  schema: deploymentSchema,
  identity: "UUID of the node that it is installed on.",
  validate: validateDeployment,
  plan: async (args) => withAddresses(await planUpgradable(args)),
  planDestroy: planUndeploy,
  create: createDeployment,
  read: readDeployment,
  update: (args) => updateDeployment({ ...args, prior: withLostKeys(args.prior, args.planned) }),
  delete: deleteDeployment,
  import: importDeployment,
  reopen: reopenDeployment,
  upgrade: upgradeDeployment,
});
