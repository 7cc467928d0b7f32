import { Connection } from "./connection";
import { introspection } from "./datasources/introspection";
import { nodeData } from "./datasources/node";
import { describeError } from "./errors";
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
  resources: [node, allocation, deployment, port, portGroup, deployTemplate, runbook, ...legacyResources],
  dataSources: [nodeData, introspection],
});
