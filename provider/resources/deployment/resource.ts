import { validateRootHints } from "../../common";
import { resource } from "../../connection";
import { isKnown, unknown } from "../../plugin";
import { createDeployment, updateDeployment } from "./apply";
import { deleteDeployment } from "./delete";
import { importDeployment } from "./import";
import { validateMember } from "./membership";
import { validateNetwork, withAddresses } from "./network";
import { planUndeploy } from "./plan";
import { readDeployment } from "./read";
import { deploymentSchema } from "./schema";
import { planUpgradable, upgradeDeployment, withLostKeys } from "./upgrade";

export const deployment = resource({
  name: "ironic_deployment",
  description: "The system installed on a node. It is the only resource that overwrites or undeploys one.",
  schema: deploymentSchema,
  identity: { attribute: "id", description: "UUID of the node that it is installed on." },
  validate({ config, diagnostics }) {
    const { user_data, user_data_wo, user_data_wo_version, instance_info } = config;
    validateMember(config, diagnostics);
    validateNetwork(config, diagnostics);
    if (instance_info !== unknown) validateRootHints(instance_info?.root_device, ["instance_info"], diagnostics);
    if (!isKnown(user_data_wo) || !user_data_wo) return;
    if (isKnown(user_data) && user_data) {
      diagnostics.error("Conflicting arguments", "Set user_data or user_data_wo, not both.", ["user_data_wo"]);
    }
    if (user_data_wo_version === null) {
      const detail = "A write-only value is not compared, so new user data is installed only when the version changes.";
      diagnostics.error("user_data_wo needs user_data_wo_version", detail, ["user_data_wo"]);
    }
  },
  plan: async (args) => withAddresses(await planUpgradable(args)),
  planDestroy: planUndeploy,
  create: createDeployment,
  read: readDeployment,
  update: (args) => updateDeployment({ ...args, prior: withLostKeys(args.prior, args.planned) }),
  delete: deleteDeployment,
  import: importDeployment,
  upgrade: upgradeDeployment,
});
