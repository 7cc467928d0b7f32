import { redact } from "../lib/ironic/api/redact";
import { inspect } from "./actions/inspect";
import { power } from "./actions/power";
import { clean, service } from "./actions/steps";
import { Connection } from "./connection";
import { biosData } from "./datasources/bios";
import { introspection } from "./datasources/introspection";
import { inventoryData } from "./datasources/inventory";
import { nodeData } from "./datasources/node";
import { nodesData } from "./datasources/nodes";
import { describeError } from "./errors";
import { bmc } from "./functions/bmc";
import { cleanSteps } from "./functions/clean-steps";
import { rootDevice } from "./functions/root-device";
import { provider } from "./plugin";
import { allocation } from "./resources/allocation";
import { deployTemplate } from "./resources/deploy-template";
import { deployment } from "./resources/deployment";
import { legacyResources } from "./resources/legacy";
import { node } from "./resources/node";
import { port } from "./resources/port";
import { portGroup } from "./resources/port-group";
import { runbook } from "./resources/runbook";
import { settingsSchema } from "./settings";

export default provider({
  description: "Enrols, configures and deploys bare metal machines through OpenStack Ironic.",
  schema: settingsSchema,
  configure: (settings, { log }) => new Connection(settings, log),
  describeError,
  redact,
  resources: [node, allocation, deployment, port, portGroup, deployTemplate, runbook, ...legacyResources],
  dataSources: [nodeData, nodesData, inventoryData, biosData, introspection],
  functions: [cleanSteps, rootDevice, bmc],
  actions: [power, inspect, clean, service],
});
