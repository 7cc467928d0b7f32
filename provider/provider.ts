import { Connection } from "./connection";
import { describeError } from "./errors";
import { provider } from "./plugin";
import { allocation } from "./resources/allocation";
import { deployment } from "./resources/deployment";
import { node } from "./resources/node";
import { settingsSchema } from "./settings";

export default provider({
  description: "Enrols, configures and deploys bare metal machines through OpenStack Ironic.",
  schema: settingsSchema,
  configure: (settings, { log }) => new Connection(settings, log),
  describeError,
  resources: [node, allocation, deployment],
});
