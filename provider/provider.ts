import { redact } from "../lib/ironic/api";
import { actions } from "./actions";
import { connect, providerSchema } from "./connection";
import { biosData, introspection, inventoryData, nodeData, nodesData } from "./datasources";
import { describeError } from "./errors";
import { bmc, cleanSteps, rootDevice } from "./functions";
import { provider } from "./plugin";
import { resources } from "./resources";
import { unsavedIds } from "./unsaved-ids";

export default provider({
  description: "Enrols, configures and deploys bare metal machines through OpenStack Ironic.",
  schema: providerSchema,
  configure: connect,
  shutDown: () => unsavedIds.finish(),
  describeError,
  redact,
  resources,
  dataSources: [nodeData, nodesData, inventoryData, biosData, introspection],
  functions: [cleanSteps, rootDevice, bmc],
  actions,
});
